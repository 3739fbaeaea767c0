// Snapshots and literal steps through the SDK, against Playwright on the same Page.
import assert from 'node:assert/strict';
import { JevBrowser } from '@tontoko/jev-browser';
import { compare, launch } from '../harness.mjs';
import { servePages } from '../pages.mjs';

export default async function steps() {
  const [site, browser] = await Promise.all([servePages(), launch()]);
  const page = await browser.newPage();
  const jev = new JevBrowser({ page });
  const whole = (format) => ({
    run: () => jev.snapshot({ format, maxBytes: Number.POSITIVE_INFINITY }),
    check: (snapshot) => assert.equal(snapshot.truncated, false),
  });
  try {
    for (const [name, url, rounds] of [
      ['form', `${site.url}/form`, 101],
      ['large real page', site.large, 11],
      ['5,000 rows', `${site.url}/table`, 7],
    ]) {
      await page.goto(url);
      const playwright = () => page.ariaSnapshot({ mode: 'ai' });
      await compare(
        `snapshot, ${name}`,
        { json: whole('json'), tree: whole('tree'), bounded: () => jev.snapshot(), playwright },
        { rounds, warmups: rounds > 50 ? 20 : 2 },
      );
    }

    await page.goto(`${site.url}/form`);
    let saves = 0;
    const saving = (run) => ({
      run,
      check: async () => assert.equal(await page.evaluate(() => window.saves), ++saves),
    });
    await compare(
      "act('Click Save'), form",
      {
        jev: saving(() => jev.act('Click Save')),
        playwright: saving(() => page.getByRole('button', { name: 'Save' }).click()),
      },
      { rounds: 61 },
    );

    let count = 0;
    const filling = (fill) => ({
      run: () => fill(`Porto ${++count}`),
      check: async () => assert.equal(await page.getByLabel('City').inputValue(), `Porto ${count}`),
    });
    await compare(
      "act('Fill City with city'), form",
      {
        jev: filling((city) => jev.act('Fill City with city', { values: { city } })),
        playwright: filling((city) => page.getByRole('textbox', { name: 'City' }).fill(city)),
      },
      { rounds: 61 },
    );

    await page.goto(site.large);
    const searching = (fill) => ({
      run: () => fill(`word${++count}`),
      check: async () => assert.equal(await page.locator('[name=q]:visible').first().inputValue(), `word${count}`),
    });
    await compare(
      "act('Fill Quick search…'), large real page",
      {
        jev: searching((word) => jev.act(`Fill Quick search with "${word}"`, { scope: '.related:has(~ .document)' })),
        playwright: searching((word) => page.getByRole('textbox', { name: 'Quick search' }).first().fill(word)),
      },
      { rounds: 11 },
    );
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
