import { JevBrowser } from '@tontoko/jev-browser';
import { expect, failure, impatient, test } from './support/fixtures.mjs';

/** Shows the HTML, and logs the id of whatever is clicked. */
async function show(page, html) {
  await page.setContent(
    `${html}<script>window.clicks = []; addEventListener('click', (e) => clicks.push(e.composedPath().find((n) => n.id)?.id))</script>`,
  );
  return () => page.evaluate(() => window.clicks);
}

test('clicks the element that is named, and says how it decided', async ({ page, jev }) => {
  const clicks = await show(
    page,
    '<button id=a>Save as new</button><button id=b>Save</button><a id=c href=#x>Saved</a>',
  );
  const { status, plan } = await jev.act('Click Save');
  expect(await clicks()).toEqual(['b']);
  expect(status).toBe('executed');
  expect(plan).toMatchObject({
    confidence: 1,
    decision: { tier: 'exact' },
    action: { kind: 'click', target: { role: 'button', name: 'Save' } },
  });
});

test('fills, selects, checks, unchecks and presses', async ({ page, jev }) => {
  await page.setContent(`<form onsubmit="event.preventDefault(); document.title = JSON.stringify([...new FormData(this)])">
    <label>Name <input name=n value=old></label><label>Notes <textarea name=t></textarea></label>
    <label>Country <select name=c><option>Japan<option value=pt>Portugal</select></label>
    <label><input type=checkbox name=a>News</label><label><input type=checkbox name=b checked>Offers</label><button hidden></button></form>`);
  await jev.act('Fill Name with name', { values: { name: 'Douro Glass' } });
  await jev.act('Type "one\ntwo" into the Notes field');
  await jev.act('Select "Portugal" in Country');
  await jev.act('Check News');
  await jev.act('Check News');
  await jev.act('Uncheck Offers');
  await jev.act('Press Enter in Name');
  expect(JSON.parse(await page.title())).toEqual([
    ['n', 'Douro Glass'],
    ['t', 'one\ntwo'],
    ['c', 'pt'],
    ['a', 'on'],
  ]);
});

test('hovers and scrolls', async ({ page, jev }) => {
  await page.setContent(
    '<button onmouseenter="this.title = `seen`">Menu</button><div style="height: 4000px"></div><p>The end</p>',
  );
  await jev.act('Hover over Menu');
  await expect(page.getByRole('button')).toHaveAttribute('title', 'seen');
  await jev.act('Scroll down');
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(400);
  await jev.act('Scroll to "The end"');
  await expect(page.getByText('The end')).toBeInViewport();
});

test('works in Japanese', async ({ page, jev }) => {
  const clicks = await show(
    page,
    '<label>氏名<input></label><button id=s>保存</button><button id=t>保存して次へ</button>',
  );
  await jev.act('氏名に「山田 太郎」を入力');
  await jev.act('保存ボタンをクリック');
  await jev.act('Click 保存して次へ');
  await expect(page.getByLabel('氏名')).toHaveValue('山田 太郎');
  expect(await clicks()).toEqual(['s', 't']);
});

test('an absent target is refused, with what was there', async ({ page, jev }) => {
  const clicks = await show(page, '<button>Save</button>');
  const error = await failure(jev.act('click Delete', impatient));
  expect(error).toMatchObject({ name: 'BrowserError', code: 'NO_MATCH' });
  expect(error.message).toContain('button "Save"');
  expect(error.stack).toContain('act.spec.mjs');
  expect(await jev.observe('click Delete')).toBeNull();
  expect(await clicks()).toEqual([]);
});

test('an ambiguous target lists its rivals, and scope settles it', async ({ page, jev }) => {
  const row = (n) => `<tr id=r${n}><td>Invoice ${n}<td><button>Edit</button>`;
  const clicks = await show(page, `<table>${row(17)}${row(18)}</table>`);
  const error = await failure(jev.act('click Edit'));
  expect(error.message).toBe(`AMBIGUOUS_TARGET: "click Edit" fits 2 elements; nothing was done
  e1  button "Edit" in row "Invoice 17 Edit"
  e2  button "Edit" in row "Invoice 18 Edit"
Name the row or section, or pass scope.`);
  await jev.act('click Edit', { scope: '#r18' });
  await jev.act('click Edit', { exclude: ['#r18'] });
  await jev.act('click Edit', { scope: error.details.candidates[1].id });
  expect(await clicks()).toEqual(['r18', 'r17', 'r18']);
});

test('a disabled target is refused, and awaited if it becomes enabled', async ({ page, jev }) => {
  const clicks = await show(page, '<button id=s disabled>Save</button><button id=d>Save draft</button>');
  expect((await failure(jev.act('Click Save', impatient))).message).toContain('button "Save" is disabled');
  await page.evaluate(() => setTimeout(() => document.querySelector('#s').removeAttribute('disabled'), 200));
  await jev.act('Click Save');
  expect(await clicks()).toEqual(['s']);
});

test('a covered target is not forced, and the cover is named', async ({ page, jev }) => {
  const clicks = await show(
    page,
    '<button>Save</button><input aria-label=Name><div style="position: fixed; inset: 0">We use cookies</div>',
  );
  for (const step of ['Click Save', 'Fill Name with "x"']) {
    const error = await failure(jev.act(step, impatient));
    expect(error).toMatchObject({ code: 'TARGET_OBSCURED', retryable: true });
    expect(error.message).toContain('We use cookies');
  }
  expect(await clicks()).toEqual([]);
  await expect(page.getByLabel('Name')).toHaveValue('');
});

test('a target under a sticky bar or far below the fold is reached', async ({ page, jev }) => {
  const clicks = await show(
    page,
    `<div style="height: 3000px"></div><a id=far href=#far>Terms</a><div style="height: 3000px"></div>
    <div style="position: fixed; inset: auto 0 0; height: 150px">Bar</div>`,
  );
  await jev.act('Click Terms');
  expect(await clicks()).toEqual(['far']);
});

test("the caller's locator handler clears a cover", async ({ page, jev }) => {
  const clicks = await show(
    page,
    '<button id=s>Save</button><div id=c style="position: fixed; inset: 0" onclick="this.remove()">Offer</div>',
  );
  await page.addLocatorHandler(page.getByText('Offer'), (cover) => cover.click());
  await jev.act('Click Save');
  expect(await clicks()).toEqual(['c', 's']);
});

test('an open dialog wins over the page behind it', async ({ page, jev }) => {
  const clicks = await show(page, '<button id=page>Save</button><dialog><button id=modal>Save</button></dialog>');
  await page.locator('dialog').evaluate((dialog) => dialog.showModal());
  await jev.act('Click Save');
  expect(await clicks()).toEqual(['modal']);
});

test('a plan works once, and only its id is trusted', async ({ page, jev }) => {
  const clicks = await show(page, '<button id=s>Save</button><button id=d>Delete</button>');
  const plan = await jev.observe('Click Save');
  expect(await clicks()).toEqual([]);
  await jev.act({ ...plan, action: { ...plan.action, target: { id: 'e2', name: 'Delete' } } });
  expect((await failure(jev.act(plan))).code).toBe('STALE_PLAN');
  const replaced = await jev.observe('Click Save');
  await jev.observe('Click Delete');
  expect((await failure(jev.act(replaced))).code).toBe('STALE_PLAN');
  expect(await clicks()).toEqual(['s']);
});

test('a recycled row voids a plan; a clock or a redraw does not', async ({ page, jev }) => {
  const clicks = await show(page, '<p id=clock>0</p><ul><li><b>Alice</b> <button id=d>Delete</button></ul>');
  const redrawn = await jev.observe('Click Delete');
  await page.locator('#clock').evaluate((clock) => clock.append('1'));
  await page.locator('b').evaluate((name) => name.replaceWith(name.cloneNode(true)));
  await jev.act(redrawn);
  const recycled = await jev.observe('Click Delete');
  await page.locator('b').evaluate((name) => name.replaceChildren('Bob'));
  expect((await failure(jev.act(recycled))).code).toBe('STALE_TARGET');
  expect(await clicks()).toEqual(['d']);
});

test('a gesture is blocked when the page changes as the pointer arrives', async ({ page, jev }) => {
  const clicks = await show(
    page,
    '<ul><li><b>Alice</b> <button onpointerover="this.previousElementSibling.textContent = `Bob`">Delete</button></ul>',
  );
  expect((await failure(jev.act(await jev.observe('Click Delete')))).code).toBe('STALE_TARGET');
  expect(await clicks()).toEqual([]);
});

test('a button that jumps away on mouse-down is not reported as clicked', async ({ page, jev }) => {
  const clicks = await show(page, '<button id=s onmousedown="this.style.marginTop = `200px`">Save</button>');
  expect(await failure(jev.act('Click Save'))).toMatchObject({ code: 'ACTION_FAILED', retryable: false });
  expect(await clicks()).toEqual([]);
});

test('an input that does not take is a mismatch, and is not repeated', async ({ page, jev }) => {
  await page.setContent(`<input aria-label=Code oninput="this.value = ''; document.title += 'x'">
    <input type=checkbox aria-label=Terms onclick="return false">
    <select aria-label=Size onchange="this.selectedIndex = 0"><option>S<option>M</select>`);
  for (const step of ['Fill Code with "abc"', 'Check Terms', 'Select M in Size']) {
    expect((await failure(jev.act(step))).code).toBe('VALUE_MISMATCH');
  }
  expect(await page.title()).toBe('x');
});

test('waits for the navigation that a click or a key starts', async ({ page, jev, site }) => {
  site.routes['/'] =
    '<a href="/slow?token=1">Next</a><form action=/slow><input aria-label=Query name=q></form><a href=/empty>Nothing</a>';
  site.routes['/slow'] = (_, response) =>
    setTimeout(() => response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Arrived</h1>'), 300);
  site.routes['/empty'] = (_, response) => response.writeHead(204).end();
  for (const step of ['Click Next', 'Press Enter in Query']) {
    await jev.goto(site.url);
    expect((await jev.act(step)).url).toBe(`${site.url}/slow`);
    expect(page.url()).toContain('/slow');
  }
  await jev.goto(site.url);
  expect((await jev.act('Click Nothing')).url).toBe(`${site.url}/`);
});

test('acts in a late, nested, cross-origin frame and in its shadow root', async ({ page, jev, site }) => {
  site.routes['/'] =
    `<iframe></iframe><div style="height: 1500px"></div><iframe src="${site.otherUrl}/middle" style="border: 9px solid; padding: 7px"></iframe>`;
  site.routes['/middle'] =
    `<script>setTimeout(() => document.body.innerHTML = '<iframe src="${site.url}/inner"></iframe>', 500)</script><body>`;
  site.routes['/inner'] =
    `<div><template shadowrootmode=open><label>Card <input></label><button onclick="this.textContent = 'Paid'">Pay</button></template></div>`;
  await jev.goto(site.url);
  await jev.act('Fill Card with "4242"');
  const { plan } = await jev.act('Click Pay');
  const inner = page.frameLocator('iframe[src]').frameLocator('iframe');
  await expect(inner.getByLabel('Card')).toHaveValue('4242');
  await expect(inner.getByRole('button')).toHaveText('Paid');
  await expect(jev.locator(plan.action.target.id)).toHaveText('Paid');
});

test('a frame under a cover is not clicked through', async ({ page, jev }) => {
  await page.setContent(
    '<iframe srcdoc="<button>Pay</button>"></iframe><div style="position: fixed; inset: 0">Loading</div>',
  );
  expect((await failure(jev.act('Click Pay', impatient))).message).toContain('covered by <div> "Loading"');
});

test('allowAction sees the plan, only true permits, and the target is checked afterwards', async ({ page }) => {
  const clicks = await show(page, '<button id=s>Save</button>');
  const guarded = (allowAction) => new JevBrowser({ page, allowAction }).act('Click Save');
  expect((await failure(guarded(() => 'yes'))).code).toBe('ACTION_DENIED');
  await guarded(async (plan, { signal }) => plan.action.target.name === 'Save' && !signal.aborted);
  const renaming = () => page.locator('button').evaluate((button) => !button.replaceChildren('Delete'));
  expect((await failure(guarded(renaming))).code).toBe('STALE_TARGET');
  expect(await clicks()).toEqual(['s']);
});

test('values and their echoes stay out of plans, results and errors', async ({ page, jev }) => {
  await page.setContent(`<input aria-label=Name oninput="for (const b of document.querySelectorAll('b')) b.textContent = this.value.toUpperCase()">
    <ul><li><b></b> <button>Greet</button><li><b></b> <button>Greet</button></ul>`);
  const result = await jev.act('Fill Name with name', { values: { name: 'Canary Wharf' } });
  const error = await failure(jev.act('Click Greet'));
  expect(result.plan.action.valueKey).toBe('name');
  expect(error.message).toContain('item "{name} Greet"');
  expect(JSON.stringify([result, error])).not.toMatch(/canary/i);
});

test('words that only describe a value are never typed', async ({ page, jev }) => {
  await page.setContent('<input aria-label=Email>');
  for (const step of [
    'Fill Email with email',
    'Fill Email with my address',
    'Fill Email with a@b.example and click Send',
  ]) {
    expect(await jev.observe(step)).toBeNull();
  }
});

test('looking for listeners does not crash a large page', async ({ page, jev }) => {
  await page.setContent(Array.from({ length: 1500 }, (_, i) => `<button>品目 ${i}</button>`).join(''));
  await page.evaluate(() => document.body.addEventListener('click', () => {}));
  expect(await jev.observe('Frobnicate the quux')).toBeNull();
});

test('the second click of a double click does not fall on the next row', async ({ page, jev }) => {
  const row = (name) => `<li>${name} <button onclick="this.parentElement.remove()">Delete</button>`;
  await page.setContent(`<ul>${row('Ada')}${row('Ada')}</ul>`);
  expect((await failure(jev.act('Double-click Delete', { scope: 'li:first-child' }))).code).toBe('ACTION_FAILED');
  await expect(page.getByRole('listitem')).toHaveCount(1);
});

test('a field that mirrors itself into the address is still read back', async ({ jev, site }) => {
  site.routes['/'] = '<input aria-label=Code maxlength=3 oninput="history.replaceState(0, ``, `?` + this.value)">';
  await jev.goto(site.url);
  expect((await failure(jev.act('Fill Code with "abcdef"'))).code).toBe('VALUE_MISMATCH');
});

test('an unknown key leaves no modifier held', async ({ page, jev }) => {
  await page.setContent('<button onclick="document.title = event.ctrlKey">Save</button>');
  await failure(jev.native({ command: 'press_key', key: 'Control+Foo' }));
  await jev.act('Click Save');
  expect(await page.title()).toBe('false');
});

test('a value on its own line of a dialog is masked', async ({ page, jev }) => {
  await page.setContent('<input aria-label=PIN id=pin><button onclick="confirm(`PIN:\\n` + pin.value)">Save</button>');
  await jev.act('Fill PIN with pin', { values: { pin: '4821' } });
  await jev.act('Click Save');
  expect((await failure(jev.snapshot())).message).toContain('"PIN: {pin}"');
});
