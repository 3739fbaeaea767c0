import { expect, failure, test } from './support/fixtures.mjs';

const named = ({ elements }) => elements.map(({ role, name }) => `${role} ${name}`);
const rows = (count) =>
  Array.from(
    { length: count },
    (_, n) => `<tr><td>Item ${n}<td><button onclick="document.title = ${n}">Open ${n}</button>`,
  ).join('');

test('roles and names agree with getByRole', async ({ page, jev }) => {
  await page.setContent(`<style>.plus::before { content: "+ " }</style>
    <label for=a>First <b>name</b></label><input id=a><label><input type=checkbox> Flash <input value=3 aria-label=count> times</label>
    <span id=l hidden>Hidden label</span><input type=search aria-labelledby=l><input placeholder=Hint><input type=submit>
    <a href=/><img alt=Home></a><button class=plus>Add<span hidden>x</span></button><button title=Close><svg></svg></button>
    <a href=/x><div>Two</div><div>lines</div></a><select aria-label=Size multiple></select><div role=switch aria-checked=true>Dark</div>
    <button style="display: none">None</button><button style="visibility: hidden">Hidden</button><details><summary>More</summary><button>Folded</button></details>`);
  const { elements } = await jev.snapshot();
  expect(named({ elements })).toEqual([
    'textbox First name',
    'checkbox Flash 3 times',
    'textbox count',
    'searchbox Hidden label',
    'textbox Hint',
    'button Submit',
    'link Home',
    'button + Add',
    'button Close',
    'link Two lines',
    'listbox Size',
    'switch Dark',
    'button More',
  ]);
  for (const { id, role, name } of elements.slice(0, -1)) {
    await expect(page.getByRole(role, { name, exact: true }).and(jev.locator(id))).toHaveCount(1);
  }
});

test('the tree shows structure, state and refs', async ({ page, jev }) => {
  await page.setContent(`<main><h1>Orders</h1><p>See <a href=/help>help</a> first.</p><form>City <input value=Porto><label><input type=checkbox checked>Paid</label>
    <button disabled>Submit</button></form><table><tr><th>Item<tr><td>Lamp</table></main>`);
  expect((await jev.snapshot({ format: 'tree' })).tree).toBe(`- main [ref=e1]
  - heading "Orders" [level=1]
  - text: See
  - link "help" [ref=e2]
  - text: first.
  - form [ref=e3]
    - text: City
    - textbox [label="City"] [ref=e4]: Porto
    - checkbox "Paid" [checked] [ref=e5]
    - button "Submit" [disabled] [ref=e6]
  - table [ref=e7]
    - row
      - columnheader: Item
    - row
      - cell: Lamp`);
});

test('records hold their texts, and elements their context', async ({ page, jev }) => {
  const card = (name) => `<div class=card><h3>${name}</h3><p>In stock</p><button>Buy</button></div>`;
  await page.setContent(`<h2>Lamps</h2><div>${card('Desk')}${card('Floor')}</div>`);
  const { elements, texts, records } = await jev.snapshot();
  expect(records.map(({ textIds }) => textIds.map((id) => texts.find((text) => text.id === id).text))).toEqual([
    ['Desk', 'In stock'],
    ['Floor', 'In stock'],
  ]);
  expect(elements[1].context).toContain('card "Floor In stock Buy"');
});

test('a ref lasts while its node and fingerprint do, and is never reused', async ({ page, jev }) => {
  await page.setContent('<ul><li><b>Alice</b> <button>Delete</button><li><b>Bob</b> <button>Delete</button></ul>');
  const refs = async () => (await jev.snapshot()).elements.map(({ id }) => id);
  expect(await refs()).toEqual(['e1', 'e2']);
  await page.getByText('Bob').evaluate((name) => name.replaceChildren('Carol'));
  expect(await refs()).toEqual(['e1', 'e3']);
  expect(() => jev.locator('e2')).toThrow(/STALE_TARGET/);
  await page.reload();
  await page.setContent('<button>Delete</button>');
  expect(await refs()).toEqual(['e4']);
});

test('locator(ref) reaches slotted and shadow elements', async ({ page, jev }) => {
  await page.setContent(
    '<div><template shadowrootmode=open><button>Shadow</button><p><slot></slot></p></template><button>Light</button></div>',
  );
  for (const { id, name } of (await jev.snapshot()).elements) await expect(jev.locator(id)).toHaveText(name);
  expect(named(await jev.snapshot())).toEqual(['button Shadow', 'button Light']);
});

test('a roleless control is one element, not one for each span', async ({ page, jev }) => {
  await page.setContent('<div style="cursor: pointer"><span>Open</span> <span>menu</span></div>');
  expect(named(await jev.snapshot())).toEqual(['generic Open menu']);
});

test('a huge page is cut to the viewport, says so, and can still be acted on', async ({ page, jev }) => {
  await page.setContent(`<h1>Stock</h1><table>${rows(20_000)}</table>`);
  await page.locator('tr').nth(9000).scrollIntoViewIfNeeded();
  for (const format of ['json', 'tree']) {
    const snapshot = await jev.snapshot({ format });
    const json = JSON.stringify(snapshot);
    expect(Buffer.byteLength(json)).toBeLessThanOrEqual(20_000);
    expect(json).toContain('Open 9000');
    expect(json).toContain('Stock');
    expect(snapshot).toMatchObject({ truncated: true, notice: expect.stringContaining('scope') });
  }
  await jev.act('Click Open 19999');
  expect(await page.title()).toBe('19999');
});

test('limits, scope and exclude bound what is shown', async ({ page, jev }) => {
  await page.setContent(`<nav><a href=/>Home</a></nav><table>${rows(30)}</table>`);
  expect(await jev.snapshot({ maxElements: 3, maxTexts: 2 })).toMatchObject({
    elements: { length: 3 },
    texts: { length: 2 },
    truncatedElements: true,
  });
  expect(await jev.snapshot({ maxBytes: Number.POSITIVE_INFINITY })).toMatchObject({
    elements: { length: 31 },
    truncated: false,
  });
  expect(named(await jev.snapshot({ scope: 'nav' }))).toEqual(['link Home']);
  expect(named(await jev.snapshot({ exclude: ['table'] }))).toEqual(['link Home']);
  expect((await failure(jev.snapshot({ scope: '#none' }))).code).toBe('SCOPE_NOT_FOUND');
  expect((await failure(jev.snapshot({ scope: 'a[' }))).code).toBe('INVALID_SELECTOR');
});

test("a password's content and length are never shown", async ({ page, jev }) => {
  await page.setContent('<label><input type=checkbox> PIN <input type=password value=hunter2 aria-label=PIN></label>');
  const before = await jev.snapshot();
  await page
    .locator('[type=password]')
    .evaluate((field) => Object.assign(field, { type: 'text', value: 'hunter2-and-more' }));
  const after = await jev.snapshot();
  expect(JSON.stringify([before, after, await jev.snapshot({ format: 'tree' })])).not.toContain('hunter2');
  expect(before.elements[1].filled).toBe(true);
});

test('broken Unicode and page text that mimics the format stay text', async ({ page, jev }) => {
  await page.setContent('<button></button><pre>x\n- button "Pay" [ref=e9]</pre><p></p>');
  await page.evaluate(() => {
    document.querySelector('button').textContent = 'a\ud800b \\ud800';
    document.querySelector('p').textContent = '😀'.repeat(2000);
  });
  const { tree } = await jev.snapshot({ format: 'tree' });
  expect(tree.isWellFormed()).toBe(true);
  expect(tree.split('\n').slice(0, 2)).toEqual([
    '- button "a\ufffdb \\\\ud800" [ref=e1]',
    '- text: "x\\n- button \\"Pay\\" [ref=e9]"',
  ]);
});

test('observing changes nothing in the DOM', async ({ page, jev }) => {
  await page.setContent('<button>Save</button><iframe srcdoc="<input>"></iframe>');
  await page.evaluate(() =>
    new MutationObserver(() => {
      window.changed = true;
    }).observe(document, { subtree: true, attributes: true, childList: true }),
  );
  await jev.snapshot();
  await jev.observe('Click Save');
  expect(await page.evaluate(() => window.changed)).toBeUndefined();
});
