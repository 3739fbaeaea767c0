// Native inputs through the SDK, against Playwright's locators on the same Page.
import assert from 'node:assert/strict';
import { JevBrowser } from '@tontoko/jev-browser';
import { compare, launch } from '../harness.mjs';
import { servePages } from '../pages.mjs';

export default async function native() {
  const [site, browser] = await Promise.all([servePages(), launch()]);
  const page = await browser.newPage();
  const jev = new JevBrowser({ page });
  const refOf = async (text) => (await jev.find(text)).matches[0].ref;
  const checked = (runs, check) =>
    Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, { run, check }]));
  try {
    await page.goto(`${site.url}/form`);
    const save = await refOf('Save');
    let [saves, count] = [0, 0];
    const saved = async () => assert.equal(await page.evaluate(() => window.saves), ++saves);
    const clicks = {
      ref: () => jev.native({ command: 'click', target: save }),
      selector: () => jev.native({ command: 'click', target: 'button:not([type])' }),
      playwright: () => page.locator('button:not([type])').click(),
    };
    await compare('click', checked(clicks, saved), { rounds: 61 });

    const { elements } = await jev.snapshot();
    const refs = elements.filter(({ fillable }) => fillable).map(({ id }) => id);
    const filled = async (at) => assert.equal(await page.locator(`#f${at}`).inputValue(), `Text ${count}`);
    const fills = {
      ref: () => jev.native({ command: 'type', target: refs[0], text: `Text ${++count}` }),
      selector: () => jev.native({ command: 'type', target: '#f0', text: `Text ${++count}` }),
      playwright: () => page.locator('#f0').fill(`Text ${++count}`),
    };
    await compare(
      'type',
      checked(fills, () => filled(0)),
      { rounds: 61 },
    );

    const forms = {
      async ref() {
        const value = `Text ${++count}`;
        await jev.native({ command: 'fill_form', fields: refs.slice(0, 10).map((target) => ({ target, value })) });
        await clicks.ref();
      },
      async playwright() {
        count++;
        for (let at = 0; at < 10; at++) await page.locator(`#f${at}`).fill(`Text ${count}`);
        await clicks.playwright();
      },
    };
    await compare(
      'ten fields and submit',
      checked(forms, () => filled(9).then(saved)),
      { rounds: 21 },
    );

    await page.goto(`${site.url}/table`);
    const edit = /ref=(e\d+)/.exec((await jev.find('ORD-4321')).matches[0].controls[0])[1];
    const edits = {
      ref: () => jev.native({ command: 'click', target: edit }),
      playwright: () => page.locator('tr:nth-child(4322) button').click(),
    };
    const edited = async () => {
      assert.equal(await page.title(), '4321');
      await page.evaluate(() => Object.assign(document, { title: '' }).title);
    };
    await compare('click, 5,000 rows', checked(edits, edited), { rounds: 11 });
    const searches = {
      find: async () => (await jev.find('ORD-4321')).total,
      playwright: () => page.getByText('ORD-4321').count(),
    };
    await compare(
      'find a text, 5,000 rows',
      checked(searches, (found) => assert.equal(found, 1)),
      { rounds: 7 },
    );
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
