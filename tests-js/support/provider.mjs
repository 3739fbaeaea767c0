import { JevBrowser } from '@tontoko/jev-browser';
import { test as base, expect } from './fixtures.mjs';
import { startSystemOne } from './system-one.mjs';

export const KEY = 'loopback-key-4f1c';

export const test = base.extend({
  /** A loopback endpoint. A request that breaks the contract fails the test, unless the test takes the blame. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  provider: async ({}, use) => {
    const provider = await startSystemOne({ key: KEY });
    await use(provider);
    await provider.close();
    expect(provider.violations).toEqual([]);
  },
  /** Makes a JevBrowser that asks the loopback endpoint and no other judge. */
  hosted: async ({ page, provider }, use) => {
    const made = [];
    await use((options) => {
      made.push(new JevBrowser({ page, engine: 'hosted', baseURL: provider.url, apiKey: KEY, ...options }));
      return made.at(-1);
    });
    for (const jev of made) await jev.close();
  },
});

/** Shows `html`, and notes the `id` or text of whatever is clicked in it. */
export async function show(page, html) {
  await page.setContent(html);
  await page.evaluate(() => {
    window.clicked = [];
    document.body.onclick = ({ target }) => void window.clicked.push(target.id || target.textContent);
  });
}

export const clicked = (page) => page.evaluate(() => window.clicked);
