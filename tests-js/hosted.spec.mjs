// Steps decided by the hosted judge or a custom engine, and providers that misbehave.
import { JevDecisionEngine } from '@tontoko/jev-browser';
import { expect, failure, impatient } from './support/fixtures.mjs';
import { clicked, KEY, show, test } from './support/provider.mjs';
import { choosing, reply } from './support/system-one.mjs';

const DRAFT = '<h1>Draft</h1><p>Prose about nothing in particular</p><button>Save</button> <button>Preview</button>';
const STEP = 'Keep what I wrote';

test('a reworded step takes one request, and the result says who decided', async ({ page, provider, hosted }) => {
  await show(page, DRAFT);
  provider.answer = choosing(/Save/);
  const { plan } = await hosted().act(STEP);
  expect(await clicked(page)).toEqual(['Save']);
  expect(plan.decision).toMatchObject({
    tier: 'hosted',
    model: 'jev-1.14.0',
    usage: { requests: 1, questions: 1, serialDecisionDepth: 1, inputTokens: expect.any(Number) },
  });
  const [{ raw, body }] = provider.requests;
  expect(Object.keys(body.questions.click_target.criteria)).toEqual(['c1', 'c2', '__ambiguous__', '__none__']);
  expect(raw).not.toContain('Prose');
});

test("a literal step, and any step under 'embedded', sends nothing", async ({ page, provider, hosted }) => {
  await show(page, DRAFT);
  await hosted().act('Click Save');
  expect(await hosted({ engine: 'embedded' }).observe('Frobnicate the quux')).toBeNull();
  expect(provider.requests).toEqual([]);
});

test("under 'auto' what the embedded judge cannot settle goes on", async ({ page, provider, hosted }) => {
  await show(page, DRAFT);
  provider.answer = choosing(/Save/);
  expect((await hosted({ engine: 'auto' }).act('Entwurf sichern')).plan.decision.tier).toBe('hosted');
});

test('operations and targets are asked together, and only the branch taken counts', async ({
  page,
  provider,
  hosted,
}) => {
  await show(page, '<label><input type=checkbox> Weekly digest</label> <button>Annual report</button>');
  provider.answer = (_, { id }) =>
    ({ operation: 'check', check_target: 'c1' })[id] ?? { choice: 'c1', confidence: 0.1 };
  const { plan } = await hosted().act('Choose the periodic mail');
  expect(Object.keys(provider.requests[0].body.questions)).toEqual([
    'operation',
    'check_target',
    'click_target',
    'uncheck_target',
  ]);
  expect(plan).toMatchObject({ confidence: 0.97, decision: { usage: { requests: 1 } } });
  await expect(page.getByRole('checkbox')).toBeChecked();
});

test('a weak answer, "none" and "ambiguous" do nothing', async ({ page, provider, hosted }) => {
  await show(page, DRAFT);
  for (const [answer, code] of [
    [{ choice: 'c1', confidence: 0.5 }, 'NO_MATCH'],
    ['__none__', 'NO_MATCH'],
    ['__ambiguous__', 'AMBIGUOUS_TARGET'],
  ]) {
    provider.answer = () => answer;
    expect((await failure(hosted().act(STEP, impatient))).code).toBe(code);
    expect(provider.requests.splice(0)).toHaveLength(1);
  }
  expect(await clicked(page)).toEqual([]);
});

test('a pick between options that read alike is a guess', async ({ page, provider, hosted }) => {
  await show(page, '<button>Save</button> <button>Save</button>');
  provider.answer = choosing(/Save/);
  expect((await failure(hosted().act(STEP, impatient))).code).toBe('AMBIGUOUS_TARGET');
  expect(await clicked(page)).toEqual([]);
});

test('"none" widens once by region, and no request passes 8 KB', async ({ page, provider, hosted }) => {
  const buttons = (shelf) => Array.from({ length: 25 }, (_, i) => `<button>倉庫の品目 ${shelf}-${i}</button>`).join('');
  await show(
    page,
    Array.from({ length: 16 }, (_, i) => `<section><h2>Shelf ${i}</h2>${buttons(i)}</section>`).join(''),
  );
  const jev = hosted();
  const { requests } = await jev.observe('Fetch the heirloom', { showRequest: true });
  const shelf = [12, 7, 3].find((number) => !JSON.stringify(requests).includes(` ${number}-20`));
  provider.answer = choosing(new RegExp(` ${shelf}-20`), new RegExp(`^r.*Shelf ${shelf}\\b`));
  const { plan } = await jev.act('Fetch the heirloom');
  expect(await clicked(page)).toEqual([`倉庫の品目 ${shelf}-20`]);
  expect(plan.decision.usage).toMatchObject({ requests: 3, serialDecisionDepth: 3 });

  provider.answer = choosing(/^r1 /);
  expect(await jev.observe('Fetch the moon')).toBeNull();
  expect(provider.requests).toHaveLength(6);
  for (const { raw } of provider.requests) expect(Buffer.byteLength(raw)).toBeLessThanOrEqual(8000);
});

test('long names and rows shorten the list, not the limit', async ({ page, provider, hosted }) => {
  const long = '"長い\\'.repeat(100);
  const rows = Array.from({ length: 200 }, (_, i) => `<tr><td>${i} ${long}<td><button>${long}</button>`).join('');
  await show(page, `<h1>${long}</h1><table>${rows}</table>`);
  provider.answer = choosing(/^r1 /);
  expect(await hosted().observe(`Fetch ${`${'so'.repeat(17)} `.repeat(50)}heirloom`)).toBeNull();
  expect(provider.requests).toHaveLength(3);
  for (const { raw } of provider.requests) expect(Buffer.byteLength(raw)).toBeLessThanOrEqual(8000);
});

test('values, their echoes and quoted text stay here', async ({ page, provider, hosted }) => {
  const echo = `document.querySelector('h1').textContent = 'Hello ' + this.value.toUpperCase()`;
  await show(page, `<h1>Hello</h1><label>Alias <input oninput="${echo}"></label><label>Motto <input></label>`);
  const jev = hosted();
  provider.answer = choosing(/Alias/);
  await jev.act('Type handle into the pseudonym box', { values: { handle: 'canary-7731' } });
  provider.answer = choosing(/Motto/);
  await jev.act('Type "ad astra 99" into the slogan box');
  await expect(page.getByLabel('Motto')).toHaveValue('ad astra 99');
  const sent = provider.requests.map(({ raw }) => raw).join();
  expect(sent).toContain('Hello {handle}');
  expect(sent).not.toMatch(/canary|astra/i);
});

test('showRequest gives exactly what is then sent, and does nothing', async ({ page, provider, hosted }) => {
  await show(page, DRAFT);
  const jev = hosted({ allowHosts: ['127.0.0.1'] });
  const { requests } = await jev.act(STEP, { showRequest: true });
  expect(await jev.act('Click Save', { showRequest: true })).toEqual({ requests: [] });
  expect([provider.requests, await clicked(page)]).toEqual([[], []]);
  expect(JSON.stringify(requests)).not.toContain(KEY);

  await jev.observe(STEP);
  const [{ raw, path, headers }] = provider.requests;
  expect(requests).toEqual([{ url: provider.url + path, headers: expect.anything(), body: expect.anything() }]);
  expect(JSON.stringify(requests[0].body)).toBe(raw);
  const { host: _host, 'content-length': _length, ...own } = headers;
  expect(requests[0].headers).toEqual({ ...own, authorization: 'Bearer {apiKey}' });
});

test.describe('a provider that misbehaves', () => {
  const answering = (answer) => ({ body: { answers: { click_target: answer } } });
  const thrice = (fault) => [fault, fault, fault];
  for (const [name, script, code, retryable] of [
    ['resets', thrice('reset'), 'PROVIDER_ERROR', true],
    ['throttles', thrice({ status: 429, headers: { 'retry-after-ms': '1' } }), 'PROVIDER_ERROR', true],
    ['asks for a wait past the deadline', [{ status: 429, headers: { 'retry-after': '59' } }], 'PROVIDER_ERROR', true],
    ['answers with a web page', [{ body: '<html>Sign in to the Wi-Fi</html>' }], 'INVALID_DECISION', false],
    ['answers without end', [{ body: `"${'x'.repeat(5 << 20)}"` }], 'INVALID_DECISION', false],
    ['answers null', [{ body: 'null' }], 'INVALID_DECISION', false],
    ['answers nothing', [answering(undefined)], 'INVALID_DECISION', false],
    ['picks what was not offered', [answering({ choice: 'c9', confidence: 1 })], 'INVALID_DECISION', false],
    ['is more than certain', [answering({ choice: 'c1', confidence: 7 })], 'INVALID_DECISION', false],
  ]) {
    test(name, async ({ page, provider, hosted }) => {
      await show(page, DRAFT);
      Object.assign(provider, { script: [...script], answer: choosing(/Save/) });
      const jev = hosted();
      expect(await failure(jev.act(STEP))).toMatchObject({ code, retryable });
      expect([provider.requests.length, await clicked(page)]).toEqual([script.length, []]);
      await jev.act(STEP);
      expect(await clicked(page)).toEqual(['Save']);
    });
  }

  test('stalls: the deadline holds, and so does close', async ({ page, provider, hosted }) => {
    await show(page, DRAFT);
    const jev = hosted();
    provider.script.push('stall-body', () => void jev.close());
    expect((await failure(jev.act(STEP, impatient))).code).toBe('TIMEOUT');
    expect((await failure(jev.act(STEP))).code).toBe('CANCELLED');
    await Promise.all(provider.requests.map(({ closed }) => closed));
    expect(await clicked(page)).toEqual([]);
  });

  test('recovers: the effect happens once', async ({ page, provider, hosted }) => {
    await show(page, DRAFT);
    Object.assign(provider, { script: ['reset-body', { status: 529 }], answer: choosing(/Save/) });
    await hosted().act(STEP);
    expect(await clicked(page)).toEqual(['Save']);
  });

  test('answers after the row was recycled: the new record is not touched', async ({ page, provider, hosted }) => {
    const row = (name) => `<tr><td id=${name}>${name}<td><button>Remove</button>`;
    await show(page, `<table>${row('Ann')}${row('Bob')}</table>`);
    provider.answer = async (question) => {
      await page.evaluate(() => document.querySelector('#Bob').replaceChildren('Cy'));
      return choosing(/Bob/)(question);
    };
    expect((await failure(hosted().act('Show Bob the door', impatient))).code).toBe('NO_MATCH');
    expect(await clicked(page)).toEqual([]);
  });
});

test.describe('a custom engine', () => {
  test('replaces both judges, and needs no probabilities', async ({ page, provider, hosted }) => {
    await show(page, DRAFT);
    const calls = [];
    const engine = {
      decide(request, options) {
        calls.push({ request, options });
        return { answers: { click_target: { choice: 'c2', confidence: 0.9 } }, model: 'mine' };
      },
    };
    const jev = hosted({ engine });
    const shown = await jev.act(STEP, { showRequest: true });
    expect((await jev.act(STEP)).plan.decision).toMatchObject({ tier: 'custom', model: 'mine' });
    expect(calls).toEqual([{ request: shown.requests[0].body, options: { signal: expect.anything(), maxRetries: 2 } }]);
    expect([provider.requests, await clicked(page)]).toEqual([[], ['Preview']]);
  });

  test('may wrap JevDecisionEngine, whose errors keep their meaning', async ({ page, provider, hosted }) => {
    await show(page, DRAFT);
    const stock = new JevDecisionEngine({ baseURL: provider.url, apiKey: KEY });
    const jev = hosted({
      engine: { decide: (request, { signal }) => stock.decide(request, { signal, maxRetries: 0 }) },
    });
    Object.assign(provider, { script: [{ status: 503 }], answer: choosing(/Save/) });
    const error = await failure(jev.act(STEP));
    expect(error).toMatchObject({
      retryable: true,
      message: expect.stringMatching(/^PROVIDER_ERROR: http.* answered 503/),
    });
    await jev.act(STEP);
    expect(await clicked(page)).toEqual(['Save']);
  });

  test('that throws, hangs or answers nonsense does nothing', async ({ page, hosted }) => {
    await show(page, DRAFT);
    const fails = (decide) => failure(hosted({ engine: { decide } }).act(STEP, impatient));
    const thrown = new Error('body with sk-private');
    const error = await fails(() => Promise.reject(thrown));
    expect([error.code, error.cause]).toEqual(['PROVIDER_ERROR', thrown]);
    expect(JSON.stringify(error)).not.toContain('private');
    expect((await fails(() => undefined)).code).toBe('INVALID_DECISION');
    expect((await fails((request) => reply(request, () => 'button.save'))).code).toBe('INVALID_DECISION');
    let given;
    const hang = (_, { signal }) => new Promise(() => (given = signal));
    expect([(await fails(hang)).code, given.aborted]).toEqual(['TIMEOUT', true]);
    expect(await clicked(page)).toEqual([]);
  });
});

test('a bad setting is reported when a provider is first needed', async ({ page, hosted }) => {
  await show(page, DRAFT);
  const jev = hosted({ baseURL: 'not an address' });
  await jev.act('Click Save');
  expect(await failure(jev.act(STEP))).toMatchObject({ code: 'CONFIG', message: expect.stringContaining('baseURL') });
  expect(() => hosted({ engine: 'remote' })).toThrow(/CONFIG.*engine/);
});
