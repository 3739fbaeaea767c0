import { execFileSync } from 'node:child_process';
import { JevBrowser } from '@tontoko/jev-browser';
import { expect, failure, impatient, test } from './support/fixtures.mjs';
import { choosing, reply } from './support/system-one.mjs';

const person = ([
  key,
  name,
  town,
]) => `<tr><td><input type=checkbox id=tick-${key}><td><a id=open-${key} href=/${key}>${name}</a><td>${town}
  <td><button id=edit-${key}>Edit</button> <button id=x-${key}><i class="fa fa-trash" style="padding:8px"></i></button>`;
const address = (key, title) => `<h2>${title}</h2><p><label>City <input id=${key}></label></p>`;
const PEOPLE = [
  ['a', 'Ann Reed', 'Oslo'],
  ['b', 'Ann Silva', 'Porto'],
  ['c', 'Carl Moss', 'Kyoto'],
];
const PAGE = `<nav><button id=in>Sign in</button> <a id=help href=/help>Help centre</a></nav><h1>Members</h1>
  <table><tr><th><th>Name<th>Town<th></tr>${PEOPLE.map(person).join('')}</table>
  ${address('one', 'Billing address')}${address('two', 'Shipping address')}
  <h2>Options</h2><p><label>Family name <input id=family></label></p>
  <p><label>Country <select id=country><option>France<option>United Kingdom</select></label></p>
  <p><label><input type=checkbox id=digest checked> Weekly digest</label></p>
  <p><button id=duplex>Two-sided printing</button> <button id=order>Place order</button> <button disabled>Download</button></p>`;

/** What a step would do: its operation, its element's id, and any option. */
async function planned(jev, instruction, values) {
  const plan = await jev.observe(instruction, { values }).catch((error) => expect(error.code).toMatch(/^AMBIGUOUS/));
  if (!plan) return null;
  const { kind, target, option } = plan.action;
  return [kind, await jev.locator(target.id).getAttribute('id'), option?.label].filter(Boolean).join(' ');
}

async function check(page, jev, steps, values) {
  await page.setContent(PAGE);
  const found = {};
  for (const instruction of Object.keys(steps)) found[instruction] = await planned(jev, instruction, values);
  expect(found).toEqual(steps);
}

test('finds a target by its row or section', ({ page, jev }) =>
  check(page, jev, {
    "Click Edit in Carl's row": 'click edit-c',
    'Delete Ann Silva': 'click x-b',
    'Edit the member from Oslo': 'click edit-a',
    'Tick the checkbox for Carl Moss': 'check tick-c',
    'Type "Bath" into City under Shipping address': 'fill two',
  }));

test('finds a row by a value that the caller passes', ({ page, jev }) =>
  check(page, jev, { 'Click Edit for who': null, 'Click Edit for member': 'click edit-b' }, { member: 'Ann Silva' }));

test('counts records and twins', ({ page, jev }) =>
  check(page, jev, {
    'Edit the second member': 'click edit-b',
    'Click the last Edit button': 'click edit-c',
    'Open the first member': 'click open-a',
    'Open the first member in the list': 'click open-a',
    'Edit the fourth member': null,
  }));

test('chooses the operation and the option of a reworded step', ({ page, jev }) =>
  check(page, jev, {
    'Log me in': 'click in',
    'Stop the weekly digest': 'uncheck digest',
    'Set Country to the UK': 'select country United Kingdom',
    'Print on both sides': 'click duplex',
  }));

test('types the value that a reworded step gives', async ({ page, jev }) => {
  await page.setContent(PAGE);
  await jev.act('Use mine as the surname', { values: { mine: 'Lind', other: 'Berg' } });
  await expect(page.locator('#family')).toHaveValue('Lind');
  await jev.act('My last name is Okafor');
  await expect(page.locator('#family')).toHaveValue('Okafor');
});

test('declines opposites, strangers, twins and prohibitions', ({ page, jev }) =>
  check(page, jev, {
    'Sign out': null,
    'Delete Zoe Park': null,
    'Delete Ann Moss': null,
    'Edit Ann': null,
    'Block Carl Moss': null,
    "Don't place the order": null,
    'Click "Place bid"': null,
    'Download it': null,
    'Open the help and then click Sign in': null,
  }));

test('lists the twins that a step does not tell apart', async ({ page, jev }) => {
  await page.setContent(PAGE);
  const error = await failure(jev.act('Click Edit for Ann', impatient));
  expect(error.code).toBe('AMBIGUOUS_TARGET');
  expect(error.details.candidates.map(({ context }) => /Ann \w+/.exec(context)[0]).sort()).toEqual([
    'Ann Reed',
    'Ann Silva',
  ]);
});

test('finds a row in Japanese', async ({ page, jev }) => {
  const row = (name, key) => `<tr><td>${name}<td><button id=e${key}>編集</button><button id=d${key}>削除</button>`;
  await page.setContent(`<table>${['田中', '中村'].map(row).join('')}</table>`);
  expect(await planned(jev, '中村の行の削除をクリック')).toBe('click d1');
  expect(await planned(jev, '中山の行の削除をクリック')).toBeNull();
});

test('never offers a vetoed element to another judge', async ({ page }) => {
  await page.setContent(PAGE);
  const requests = [];
  const decide = (request) => {
    requests.push(JSON.stringify(request));
    return reply(request, choosing());
  };
  const jev = new JevBrowser({ page, engine: { decide } });
  await jev.observe('Sign out');
  await jev.close();
  expect(requests[0]).toContain('Help centre');
  expect(requests.join()).not.toContain('Sign in');
});

test('without the model, settles what words can and names what is missing', async ({ page: _ }, { outputDir }) => {
  const script = `import { JevBrowser } from '@tontoko/jev-browser';
    import { chromium } from 'playwright-core';
    import { launchOptions } from './tests-js/support/browser.mjs';
    const jev = await JevBrowser.launch({ launchOptions: launchOptions(chromium) });
    await jev.page.setContent(${JSON.stringify(PAGE)});
    const { decision } = await jev.observe('Delete Ann Silva');
    const { message } = await jev.act('I care about the trees', { timeoutMs: 3000 }).catch((error) => error);
    console.log(JSON.stringify({ decision, message }));
    await jev.close();`;
  const env = { ...process.env, HF_HUB_OFFLINE: '1', JEV_MODEL_DIR: outputDir };
  const { decision, message } = JSON.parse(
    execFileSync(process.execPath, ['--input-type=module', '--eval', script], { env }),
  );
  expect(decision).toEqual({ tier: 'embedded', elapsedMs: expect.any(Number) });
  expect(message).toContain('jev-browser install models');
});
