// Extraction of a long table, against Playwright's AI snapshot of the same page.
import assert from 'node:assert/strict';
import { JevBrowser } from '@tontoko/jev-browser';
import { z } from 'zod';
import { compare, launch } from '../harness.mjs';
import { servePages } from '../pages.mjs';

const orders = z.array(
  z.object({ id: z.string().describe('Order number'), client: z.string(), state: z.string(), total: z.number() }),
);

export default async function extraction() {
  const [site, browser] = await Promise.all([servePages(), launch()]);
  const page = await browser.newPage();
  const jev = new JevBrowser({ page });
  const extracting = (options) => ({
    run: () => jev.extract('Read the orders', orders, options),
    check: ({ data, evidence }) => {
      assert.deepEqual([data.length, Object.keys(evidence).length], [5000, 20000]);
      assert.deepEqual(data[7], { id: 'ORD-7', client: 'Customer 433', state: 'Paid', total: 17.5 });
    },
  });
  try {
    await page.goto(`${site.url}/table`);
    await compare(
      'extract, 5,000 rows of 4 fields',
      {
        found: extracting(),
        recordsScope: extracting({ recordsScope: 'tbody tr' }),
        playwright: () => page.ariaSnapshot({ mode: 'ai' }),
      },
      { rounds: 5, warmups: 1 },
    );
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
