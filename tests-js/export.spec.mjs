import fs from 'node:fs';
import { JevBrowser } from '@tontoko/jev-browser';
import { expect, failure } from './support/fixtures.mjs';
import { test } from './support/project.mjs';

const AsyncFunction = (async () => {}).constructor;

/** Notes what each event reached, by the nearest `data-is`. */
const LISTENER = `<script>
  top.seen ??= [];
  for (const type of ['click', 'dblclick', 'contextmenu', 'change']) addEventListener(type, (event) => {
    const element = event.composedPath().find((node) => node.dataset?.is);
    if (element) top.seen.push(type + ' ' + element.dataset.is);
  }, true);
</script>`;

const outcome = (page) =>
  page.evaluate(() => {
    document.activeElement.blur();
    const fields = [...document.querySelectorAll('input, select, textarea, [contenteditable]')];
    const states = fields.map((field) => [field.value ?? field.textContent, field.checked]);
    return { reached: [...new Set(seen.splice(0).map((line) => line.split(' ')[1]))], states };
  });

const rows = (...names) =>
  `<table><tr><th>Invoice<th>Action</tr>${names.map((name, at) => `<tr><td>${name}<td><button data-is=${at}>Edit</button>`).join('')}</table>`;
const HOSTILE = `It's "\${x}" \\ \`'); throw 1; //`;

const CASES = {
  'a button': [
    '<button data-is=a>Save</button><button>Save all</button>',
    'Click Save',
    "await page.getByRole('button', { name: 'Save', exact: true }).click();",
  ],
  'a field': [
    '<label>Email <input data-is=a></label>',
    'Fill Email with email',
    "await page.getByRole('textbox', { name: 'Email', exact: true }).fill(values.email);",
    { email: 'ada@example.com' },
  ],
  'a number': [
    '<label>Age <input type=number data-is=a></label>',
    'Fill Age with age',
    'String(values.age)',
    { age: 41 },
  ],
  'a password with a hidden twin': [
    '<label hidden>Secret <input type=password></label><label>Secret <input type=password data-is=a></label>',
    'Fill Secret with key',
    "getByLabel('Secret'",
    { key: 'hunter2-hunter2' },
  ],
  'a row whose name starts another': [
    rows('Invoice 17', 'Invoice 1', 'Invoice 18'),
    ['Click Edit', 'tr:nth-child(3)'],
    "await page.getByRole('row').filter({ has: page.getByRole('cell', { name: 'Invoice 1', exact: true }) }).getByRole('button', { name: 'Edit', exact: true }).click();",
  ],
  'the only row': [rows('Invoice 17'), 'Click Edit', "name: 'Invoice 17'"],
  'a row that shows a value': [
    rows('Ada Byron', 'Alan Turing'),
    ['Click Edit', 'tr:nth-child(2)'],
    'name: values.who',
    { who: 'Ada Byron' },
  ],
  'a row that respells a value': [
    rows('555-123-4567', '555-765-4321'),
    ['Click Edit', 'tr:nth-child(2)'],
    'nth-child',
    { phone: '5551234567' },
  ],
  'equal rows in two tables': [
    `<section><h2>Paid</h2>${rows('A', 'B').replaceAll('data-is', 'id')}</section><section id=due><h2>Due</h2>${rows('A', 'B')}</section>`,
    ['Click Edit', '#due tr:nth-child(3)'],
    "name: 'Due'",
  ],
  'a card': [
    '<div class=card><h3>Lamp</h3><p>9</p><button>Buy</button></div><div class=card id=it><h3>Desk</h3><p>9</p><button data-is=a>Buy</button></div>',
    ['Click Buy', '#it'],
    "locator('div.card').filter({ has: page.getByRole('heading', { name: 'Desk'",
  ],
  'a fieldset': [
    '<fieldset><legend>Billing</legend><label>City <input></label></fieldset><fieldset id=it><legend>Shipping</legend><label>City <input data-is=a></label></fieldset>',
    ['Fill City with "Porto"', '#it'],
    /getByRole\('group', \{ name: 'Shipping'.*fill\('Porto'\)/,
  ],
  'twins that nothing tells apart': [
    '<button>Go</button><span id=it><button data-is=a>Go</button></span>',
    ['Click Go', '#it'],
    "locator('span#it')",
  ],
  'a rival in an excluded part': [
    '<nav><button>Go</button></nav><button data-is=a>Go</button>',
    ['Click Go', undefined, ['nav']],
    'nth-child',
  ],
  'text that looks like code': [`<button data-is=a>Run ${HOSTILE}</button>`, `Click “Run ${HOSTILE}”`, "It\\'s"],
  'an element with no role': [
    '<span hidden>More</span><span onclick="" data-is=a>More</span>',
    'Click More',
    "getByText('More'",
  ],
  'a summary': ['<details><summary data-is=a>Advanced</summary>x</details>', 'Click Advanced', "getByText('Advanced'"],
  'a field with only a text beside it': [
    '<div>Town</div><input name=town data-is=a>',
    'Fill Town with "Porto"',
    'input[name="town"]',
  ],
  'a select': [
    '<label>Size <select data-is=a><option>S<option value=m>Medium</select></label>',
    'Select Medium in Size',
    "selectOption({ label: 'Medium' })",
  ],
  'a select by a value': [
    '<label>Size <select data-is=a><option>S<option value=m>Medium</select></label>',
    'Select size in Size',
    'label: values.size',
    { size: 'Medium' },
  ],
  'a checkbox': [
    '<label><input type=checkbox data-is=a> Remember me</label>',
    'Check Remember me',
    /checkbox.*\.check\(\)/,
  ],
  'a ticked checkbox': ['<label><input type=checkbox checked> Remember me</label>', 'Check Remember me', '.check()'],
  'a restyled checkbox': [
    '<input type=checkbox id=c hidden data-is=a><label for=c>Dark mode</label>',
    'Check Dark mode',
    "getByText('Dark mode'",
  ],
  'a frame': [
    `<button>Pay</button><iframe title=Card srcdoc="${LISTENER}<button data-is=a>Pay now</button>"></iframe>`,
    'Click Pay now',
    '.contentFrame().getByRole(',
  ],
  'a shadow root': [
    '<div id=h></div><script>h.attachShadow({ mode: "open" }).innerHTML = "<button data-is=a>Go</button>"</script>',
    'Click Go',
    'getByRole(',
  ],
  'a double click': ['<button data-is=a>Open</button>', 'Double-click Open', '.dblclick()'],
  'a right click': ['<button data-is=a>Open</button>', 'Right-click Open', "click({ button: 'right' })"],
  'a key': ['<button autofocus data-is=a>Open</button>', 'Press Enter', "press('Enter')"],
};

for (const [name, [html, step, expected, values]] of Object.entries(CASES)) {
  test(`plan.code repeats a step on ${name}`, async ({ page, jev, site }) => {
    const [instruction, scope, exclude] = [step].flat();
    site.routes['/'] = LISTENER + html;
    await page.goto(site.url);
    const planned = await jev.observe(instruction, { values, scope, exclude });
    const { plan } = await jev.act(planned);
    const done = await outcome(page);
    expect(plan.code)[typeof expected === 'string' ? 'toContain' : 'toMatch'](expected);
    expect(plan.code).toContain(planned.code);
    for (const value of Object.values(values ?? {})) expect(plan.code).not.toContain(String(value));

    await page.goto(site.url);
    await new AsyncFunction('page', 'values', plan.code)(page, values);
    expect(await outcome(page)).toEqual(done);
  });
}

test('the code of a widget goes through what took each click', async ({ page, jev, site }) => {
  site.routes['/'] = `<div style="position: relative; width: 200px; cursor: pointer" onclick="list.hidden = false">
      <input role=combobox aria-label=Country aria-controls=list readonly id=field>
      <span class=placeholder style="position: absolute; inset: 0"></span></div>
    <ul role=listbox id=list hidden onclick="field.value = event.target.textContent; this.hidden = true">
      <li role=option>Japan<li role=option>Spain</ul>`;
  await page.goto(site.url);
  const { plan } = await jev.act('Select country in Country', { values: { country: 'spain' } });
  expect(plan.code).not.toMatch(/spain/i);

  await page.reload();
  await new AsyncFunction('page', 'values', plan.code)(page, { country: 'japan' });
  await expect(page.getByRole('combobox')).toHaveValue('Japan');
});

test('a value that was rewritten for its field is a variable of its own', async ({ page, jev }) => {
  await page.setContent('<label>Born <input type=date></label>');
  const { plan } = await jev.act('Fill Born with day', { values: { day: '5 March 1990' } });
  expect(plan.code).toContain('.fill(values.dayAsEntered);');
});

test('tabs, choosers, history and assertions are exported', async ({ page, site }) => {
  const jev = new JevBrowser({ page, captureDialogs: true });
  site.routes['/'] = '<title>Home</title><a href=/files target=_blank>Files</a>';
  site.routes['/files'] = `<title>Files</title><input type=file id=file hidden onchange="out.append(files[0].name)">
    <button onclick="file.click()">Pick</button><p id=out></p><label><input type=checkbox> Keep</label>`;
  await jev.goto(site.url);
  await jev.act('Click Files');
  const native = (command, args) => jev.native({ command, ...args });
  await native('tabs', { action: 'select', index: 1 });
  await native('reload');
  await native('click', { target: 'button' });
  await native('file_upload', { paths: ['LICENSE'] });
  await native('wait_for', { text: 'LICENSE' });
  const { id } = (await jev.snapshot()).elements.find(({ name }) => name === 'Keep');
  await native('check', { ref: id });
  await native('assert', { ref: id, property: 'checked' });
  await native('tabs', { action: 'close' });
  await native('assert', { property: 'title', expected: 'Home' });
  const { code } = await jev.export();
  await jev.close();
  expect(code).toContain("getByRole('checkbox', { name: 'Keep', exact: true }).check();");
  expect(code.match(/await expect/g), code).toHaveLength(2);

  const run = (_title, body) => body({ page });
  await new AsyncFunction('test', 'expect', code.replace(/^import .*\s+/, 'await '))(run, expect);
});

test('the code of a run repeats it, through a new tab and a dialog', async ({ page, jev, site }) => {
  const posted = [];
  site.routes['/'] = '<h1>Contacts</h1><a href=/new target=_blank>New contact</a>';
  site.routes['/new'] = `<h1>New contact</h1><form action=/saved onsubmit="return confirm('Save the contact?')">
    <label>Email <input name=email></label><label>City <input name=city></label><button>Save</button></form>`;
  site.routes['/saved'] = (request, response) => {
    posted.push(request.url);
    response.setHeader('content-type', 'text/html').end('<p role=status>Contact saved</p>');
  };
  const values = { email: 'ada@example.com', address: { city: 'Porto' } };
  await page.goto(site.url);
  const { code } = await jev.run('Add a new contact and save it', { values });
  await jev.close();
  expect(code).toContain('.fill(values.address.city);');

  await new AsyncFunction('page', 'values', code)(page, { ...values, address: { city: 'Leeds' } });
  await expect
    .poll(() => posted)
    .toEqual(['Porto', 'Leeds'].map((city) => `/saved?email=ada%40example.com&city=${city}`));
});

test('a password that was written out is still a variable', async ({ page, jev }) => {
  await page.setContent('<label>Password <input type=password></label>');
  const { plan } = await jev.act('Fill Password with "hunter2"');
  expect(plan.code).toMatch(/\.fill\(values\.password\);$/);
});

test('a session that did nothing says so', async ({ jev }) => {
  expect((await failure(jev.export())).message).toContain('nothing to export');
});

test('an exported session passes without this package', async ({ jev, site, newProject }) => {
  const posted = [];
  site.routes['/'] = `<form action=/sent onsubmit="return confirm('Send?')">
    <label>Email <input name=email></label><label>Copy to <input name=copy></label>
    <label>Plan <select name=plan><option>Free<option>Team</select></label>
    <label><input type=checkbox name=terms> I agree</label><button>Send</button></form>`;
  site.routes['/sent'] = (request, response) => {
    posted.push(request.url);
    response.setHeader('content-type', 'text/html').end('<a href="/">Start again</a>');
  };
  await jev.goto(site.url);
  await jev.act('Fill Email with email', { values: { email: 'ada@example.com' } });
  await jev.act('Fill Copy to with email', { values: { email: 'alan@example.com' } });
  await jev.act('Select Team in Plan');
  await jev.act('Check I agree');
  await jev.act('Click Send');
  await jev.act('Accept the dialog');
  await jev.act('Click Start again');

  const { code, variables, path } = await jev.export({ title: HOSTILE, filename: 'sent.spec.ts' });
  expect(variables).toEqual(['VALUE_EMAIL', 'VALUE_EMAIL_2']);
  expect(code).not.toMatch(/example\.com|jev/);
  expect(fs.readFileSync(path, 'utf8')).toBe(code);

  const project = newProject().write({ 'sent.spec.ts': code });
  const run = await project.test([], { VALUE_EMAIL: 'ada@example.com', VALUE_EMAIL_2: 'alan@example.com' });
  expect(run.tests, run.output).toMatchObject([{ title: HOSTILE, status: 'passed' }]);
  expect(posted).toEqual(Array(2).fill('/sent?email=ada%40example.com&copy=alan%40example.com&plan=Team&terms=on'));
});
