import fs from 'node:fs';
import path from 'node:path';
import { JevBrowser } from '@tontoko/jev-browser';
import { expect, failure, impatient, test } from './support/fixtures.mjs';

const refOf = async (jev, text) => (await jev.find(text)).matches[0].ref;
const codeOf = async (call) => (await failure(call)).code;

test('click takes a ref, CSS, XPath or a Playwright selector', async ({ jev, page }) => {
  await page.setContent(`<button id=go onclick="this.textContent = 'Go ' + ++this.value" value=0>Go</button>`);
  const ref = await refOf(jev, 'Go');
  expect(await jev.native({ command: 'click', ref })).toMatchObject({ status: 'executed' });
  for (const target of ['#go', '//button', 'role=button', 'text=Go']) await jev.native({ command: 'click', target });
  await expect(page.locator('#go')).toHaveText('Go 5');
});

test('click passes its button, count and modifiers, and hover hovers', async ({ jev, page }) => {
  await page.setContent(`<p id=log></p><button onmouseenter="log.append('in ')" ondblclick="log.append('twice ')"
    oncontextmenu="log.append('right ')" onclick="event.shiftKey && log.append('shift ')">Go</button>`);
  await jev.native({ command: 'hover', target: 'button' });
  for (const how of [{ doubleClick: true }, { button: 'right' }, { modifiers: ['Shift'] }]) {
    await jev.native({ command: 'click', target: 'button', ...how });
  }
  await expect(page.locator('#log')).toHaveText('in twice right shift');
});

test('a ref of a recycled row or of an earlier page does nothing', async ({ jev, page, site }) => {
  site.routes['/'] =
    `<ul><li><b>Ann</b> <button onclick="document.title = 'hit'">Delete</button><li><b>Bob</b> <button>Keep</button></ul>`;
  await jev.goto(site.url);
  let ref = await refOf(jev, 'Delete');
  await page.evaluate(() => document.querySelector('b').replaceChildren('Cyd'));
  expect(await codeOf(jev.native({ command: 'click', ref }))).toBe('STALE_TARGET');
  expect(await page.title()).toBe('');
  ref = await refOf(jev, 'Delete');
  await jev.native({ command: 'reload' });
  expect(await codeOf(jev.native({ command: 'click', target: ref }))).toBe('STALE_TARGET');
  expect(await page.title()).toBe('');
});

test('a selector waits for its element, and must name exactly one that can be reached', async ({ jev, page }) => {
  await page.setContent(`<button>A</button><button>B</button><a hidden href=#>C</a><p style="position: relative"><s>Old</s>
    <span style="position: absolute; inset: 0">Banner</span></p>
    <script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<i onclick="this.remove()">Late</i>'), 300)</script>`);
  await jev.native({ command: 'click', target: 'i' });
  await expect(page.locator('i')).toHaveCount(0);
  const refusals = {
    button: 'AMBIGUOUS_TARGET',
    u: 'NO_MATCH',
    a: 'NO_MATCH',
    s: 'TARGET_OBSCURED',
    '##': 'INVALID_SELECTOR',
  };
  for (const [target, code] of Object.entries(refusals)) {
    expect(await codeOf(jev.native({ command: 'click', target }, impatient)), target).toBe(code);
  }
});

test('bad arguments are refused', async ({ jev }) => {
  for (const request of [
    { command: 'fly' },
    {},
    { command: 'click' },
    { command: 'click', target: 'a', force: true },
    { command: 'click', target: 'a', ref: 'e1' },
    { command: 'select_option', target: 'a' },
    { command: 'fill_form', fields: [{ target: 'a', value: 'b', valeu: 'c' }] },
    { command: 'mouse', action: 'click', x: 1 },
    { command: 'wait_for' },
    { command: 'wait_for', time: 301 },
    { command: 'assert', target: 'a', property: 'text' },
    { command: 'resize', width: 0, height: 10 },
    { command: 'find', regex: '(' },
  ]) {
    expect(await codeOf(jev.native(request)), JSON.stringify(request)).toBe('INVALID_ARGUMENT');
  }
  expect(await codeOf(jev.native({ command: 'navigate', url: 'about:version' }))).toBe('INVALID_URL');
});

test('type replaces, goes key by key, submits and is read back', async ({ jev, page }) => {
  await page.setContent(`<form onsubmit="document.title = q.value; return false">
    <label for=q>Query</label><input id=q value=old onkeyup="this.dataset.keys = (this.dataset.keys ?? '') + event.key"></form>
    <input id=short maxlength=2><input id=day type=date><input id=fixed readonly><button>Go</button>`);
  await jev.native({ command: 'type', target: '#q', text: 'ab', slowly: true });
  await expect(page.locator('#q')).toHaveAttribute('data-keys', 'ab');
  await jev.native({ command: 'type', target: 'label', text: '新しい 🙂', submit: true });
  await expect(page).toHaveTitle('新しい 🙂');
  await jev.native({ command: 'press_key', key: 'Control+a', target: '#q' });
  await jev.native({ command: 'press_key', key: 'Backspace' });
  await expect(page.locator('#q')).toHaveValue('');
  await jev.native({ command: 'type', target: '#day', text: '2031-02-03' });
  await expect(page.locator('#day')).toHaveValue('2031-02-03');
  const refusals = { '#short': 'VALUE_MISMATCH', '#fixed': 'UNSUPPORTED_INPUT', button: 'UNSUPPORTED_INPUT' };
  for (const [target, code] of Object.entries(refusals)) {
    expect(await codeOf(jev.native({ command: 'type', target, text: 'long' })), target).toBe(code);
  }
});

test('check sets a state, and clicks nothing that has none', async ({ jev, page }) => {
  await page.setContent(`<label><input type=checkbox> Agree</label><button onclick="this.remove()">Go</button>`);
  for (const checked of [undefined, true, false]) {
    await jev.native({ command: 'check', target: 'text=Agree', checked });
    await expect(page.getByRole('checkbox')).toBeChecked({ checked: checked ?? true });
  }
  expect(await codeOf(jev.native({ command: 'check', target: 'button' }))).toBe('UNSUPPORTED_INPUT');
  await expect(page.getByRole('button')).toBeVisible();
});

test('select_option goes by value, label or index, and replaces the choice', async ({ jev, page }) => {
  await page.setContent(
    '<select multiple><option value=b>a<option value=a>b<option value=c>Cyan<option disabled>Off</select>',
  );
  for (const [how, values] of [
    [{ values: ['a'], by: 'value' }, ['a']],
    [{ values: ['a'], by: 'label' }, ['b']],
    [{ values: ['c'] }, ['c']],
    [{ indices: [2, 0] }, ['b', 'c']],
    [{ values: [] }, []],
  ]) {
    await jev.native({ command: 'select_option', target: 'select', ...how });
    await expect(page.locator('select')).toHaveValues(values);
  }
  const choose = (value) =>
    failure(jev.native({ command: 'select_option', target: 'select', values: [value] }, impatient));
  expect((await choose('Red')).message).toMatch(/NO_MATCH[\s\S]*"Cyan"/);
  expect((await choose('Off')).message).toMatch(/is disabled/);
});

test('fill_form finds every field first, and waits for dependent options', async ({ jev, page }) => {
  await page.setContent(`<input id=who><input id=news type=checkbox><input id=large type=radio><input id=volume type=range>
    <select id=land onchange="setTimeout(() => town.add(new Option('Porto')), 200)"><option><option>Portugal</select>
    <select id=town><option></select>`);
  const fields = [
    { target: '#who', name: 'Name', type: 'textbox', value: 'Ann' },
    { target: '#news', type: 'checkbox', value: 'true' },
    { target: '#large', value: true },
    { target: '#volume', type: 'slider', value: 30 },
    { target: '#land', type: 'combobox', value: 'Portugal' },
    { target: '#town', value: 'Porto' },
  ];
  const values = () => page.$$eval('[id]', (all) => all.map((field) => field.checked || field.value));
  const before = await values();
  const broken = [...fields, { target: '#none', name: 'Fax', value: '1' }];
  const error = await failure(jev.native({ command: 'fill_form', fields: broken }, { timeoutMs: 3000 }));
  expect(error.message).toContain('fields[6] ("Fax"); 0 of 7 were filled');
  expect(await values()).toEqual(before);
  expect((await jev.native({ command: 'fill_form', fields })).count).toBe(6);
  expect(await values()).toEqual(['Ann', true, true, '30', 'Portugal', 'Porto']);
});

test('drag drops, and the mouse goes where it is told', async ({ jev, page }) => {
  await page.setContent(`<p id=card draggable=true>Card</p>
    <p id=zone ondragover="return false" ondrop="textContent = 'Dropped'" style="padding: 30px">Zone</p>
    <script>onclick = (event) => { document.title = [event.x, event.y] }</script>`);
  await jev.native({ command: 'drag', startTarget: '#card', endTarget: '#zone' });
  await expect(page.locator('#zone')).toHaveText('Dropped');
  await jev.native({ command: 'mouse', action: 'click', x: 300, y: 200 });
  await expect(page).toHaveTitle('300,200');
});

test('scroll moves the page or a pane, and says when it cannot', async ({ jev, page }) => {
  await page.setContent(`<div style="height: 100px; overflow: auto"><p style="height: 900px">Pane</p></div>
    <p style="height: 3000px"></p><h2>End</h2>`);
  const places = () => page.evaluate(() => [scrollY, document.querySelector('div').scrollTop]);
  await jev.native({ command: 'scroll' });
  await jev.native({ command: 'scroll', y: -150 });
  await jev.native({ command: 'scroll', y: 70, target: 'text=Pane' });
  expect(await places()).toEqual([250, 70]);
  await jev.native({ command: 'scroll', target: 'h2' });
  await expect(page.locator('h2')).toBeInViewport();
  await jev.native({ command: 'scroll', y: 9000 });
  expect((await jev.native({ command: 'scroll' })).moved).toBe(false);
});

test('a selector reaches into the frame that is named', async ({ jev, page, site }) => {
  Object.assign(site.routes, {
    '/': `<iframe name=pay src="${site.otherUrl}/in?k=1"></iframe>`,
    '/in': '<title>In</title><input>',
  });
  await page.goto(site.url);
  const { frames } = await jev.native({ command: 'frames' });
  expect(frames[1]).toEqual({ index: 1, name: 'pay', url: `${site.otherUrl}/in`, title: 'In' });
  await jev.native({ command: 'type', target: 'input', frame: 1, text: 'here' });
  await jev.native({ command: 'assert', target: 'input', frame: 1, property: 'value', expected: 'here' });
  await expect(page.frameLocator('iframe').locator('input')).toHaveValue('here');
});

test('file_upload gives files inside fileRoots to an input, a button or the open chooser', async ({ page }, info) => {
  const [root, outside] = [info.outputPath('root'), info.outputPath('outside.txt')];
  const [a, b, link] = ['a.txt', 'b.txt', 'link.txt'].map((name) => path.join(root, name));
  fs.mkdirSync(root);
  for (const file of [a, b, outside]) fs.writeFileSync(file, 'text');
  fs.symlinkSync(outside, link);
  await page.setContent(`<div hidden><input id=files type=file multiple onchange="document.title = [...this.files].map((file) => file.name)"></div>
    <button onclick="files.click()">Choose</button>`);
  const jev = new JevBrowser({ page, fileRoots: [root], captureDialogs: true });
  const upload = (paths, target) => jev.native({ command: 'file_upload', paths, target });
  expect(await codeOf(upload([a]))).toBe('NO_FILE_CHOOSER');
  for (const file of [outside, link]) expect(await codeOf(upload([file], '#files'))).toBe('FILE_ACCESS_DENIED');
  expect(await upload([a, b], '#files')).toMatchObject({ status: 'executed', count: 2 });
  await expect(page).toHaveTitle('a.txt,b.txt');
  await jev.native({ command: 'click', target: 'button' });
  await upload([b]);
  await expect(page).toHaveTitle('b.txt');
  await upload([a], 'button');
  await expect(page).toHaveTitle('a.txt');
  expect(await codeOf(upload([b]))).toBe('NO_FILE_CHOOSER');
  await jev.close();
});

test('a dialog is reported by the command that opened it, and answered', async ({ jev, page }) => {
  await page.setContent(`<button onclick="document.title = prompt('Name?')">Ask</button>`);
  const result = await jev.native({ command: 'click', target: 'button' });
  expect(result).toMatchObject({ status: 'dialog', dialog: { type: 'prompt', message: 'Name?' } });
  expect(await codeOf(jev.native({ command: 'click', target: 'button' }))).toBe('DIALOG_PENDING');
  await jev.native({ command: 'handle_dialog', accept: true, promptText: 'Ann' });
  await expect(page).toHaveTitle('Ann');
  expect(await codeOf(jev.native({ command: 'handle_dialog', accept: true }))).toBe('NO_DIALOG');
});

test('allowCommand sees each command, only true permits, and the target is checked afterwards', async ({ page }) => {
  await page.setContent(`<button onclick="document.title = 'hit'">Save</button>`);
  const asked = [];
  let answer = () => true;
  const jev = new JevBrowser({ page, allowCommand: (command) => asked.push(command) && answer() });
  const ref = await refOf(jev, 'Save');
  answer = () => 'yes';
  expect(await codeOf(jev.native({ command: 'click', ref, element: 'Save' }))).toBe('ACTION_DENIED');
  expect(asked.at(-1)).toEqual({ command: 'click', ref, element: 'Save' });
  answer = () => page.evaluate(() => !document.querySelector('button').replaceChildren('Delete'));
  expect(await codeOf(jev.native({ command: 'click', ref }))).toBe('STALE_TARGET');
  expect(await page.title()).toBe('');
  await jev.close();
});
