import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { chooseByCli, run } from '../examples/decision-cycle/run.mjs';
import { expect } from './support/fixtures.mjs';
import { test } from './support/provider.mjs';
import { choosing, startSystemOne } from './support/system-one.mjs';

const failing = ({ checks }) => Object.keys(checks).filter((name) => !checks[name]);

/** Runs the example through the real command, against an endpoint that picks by these patterns in turn. */
async function runWith(page, patterns, prepare = () => {}) {
  const provider = await startSystemOne({ answer: (question) => choosing(patterns.shift())(question) });
  prepare(provider);
  const report = await run(page, (request) => chooseByCli(request, ['--engine', 'hosted', '--base-url', provider.url]));
  await provider.close();
  expect(provider.requests.map(({ raw }) => raw).join()).not.toContain('@');
  return report;
}

test('the example is verified with no key', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    'examples/decision-cycle/run.mjs',
    '--engine',
    'embedded',
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'verified', copied: '€1,476.00' });
});

for (const [name, patterns, failed] of [
  ['a wrong field', [/Delivery/, /Amount due/], ['payableEmailFilled', 'deliveryContactUntouched']],
  ['a subtotal', [/payable/, /Subtotal/], ['amountDueCopied']],
  ['a premature "done"', [/^done/], ['payableEmailFilled', 'amountDueCopied']],
]) {
  test(`the oracle catches ${name}`, async ({ page }) => {
    const report = await runWith(page, patterns);
    expect([report.status, report.exitCode, failing(report)]).toEqual(['failed', 2, failed]);
  });
}

test('an answer about a stale page is dropped', async ({ page }) => {
  const report = await runWith(page, [/payable/, /payable/, /Amount due/], (provider) => {
    const { answer } = provider;
    provider.answer = async (question) => {
      if (provider.requests.length === 1) await page.evaluate(() => document.forms[0].append(document.forms[0][0]));
      return answer(question);
    };
  });
  expect(report.history.map(({ selected_id, outcome }) => `${selected_id} ${outcome}`).slice(0, 2)).toEqual([
    'fill:1 void: the page changed',
    'fill:0 chosen',
  ]);
  expect(report.exitCode).toBe(0);
});

test('a malformed answer leads to no action', async ({ page }) => {
  const nonsense = { body: { answers: { next_action: { choice: 'submit', confidence: 1 } } } };
  const report = await runWith(page, [], (provider) => provider.script.push(nonsense, nonsense, nonsense));
  expect(report).toMatchObject({ status: 'review', exitCode: 2, checks: { deliveryContactUntouched: true } });
  expect(report.history[0].outcome).toBe('Jev unavailable (malformed)');
  const unoffered = await run(page, () => ({ schema: 'jev.action_choice_v1', selected_id: 'submit' }));
  expect(unoffered).toMatchObject({ status: 'error', exitCode: 1 });
});
