// Semantic assertions through the SDK, and what the entailment model costs a test worker.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { JevBrowser } from '@tontoko/jev-browser';
import { compare, launch, report } from '../harness.mjs';

async function withOrderPage(work) {
  const browser = await launch();
  const page = await browser.newPage();
  const jev = new JevBrowser({ page });
  await page.setContent('<h1>Order</h1><dl><dt>Total<dd>$45.00<dt>Status<dd id=status></dl>');
  const status = page.locator('#status');
  let order = 1000;
  // Each round has a new order number, so that no inference comes from the cache.
  const asserting = (actual, shown, expected, source) => ({
    before: () => status.evaluate((cell, text) => cell.replaceChildren(text), `Order ${++order} ${shown}`),
    run: () => jev.assertSemantic({ actual, expected: `Order ${order} ${expected}` }),
    check: (result) => assert.equal(result.source, source),
  });
  try {
    return await work(asserting, { locator: status });
  } finally {
    await jev.close();
    await browser.close();
  }
}

/** Runs in a process of its own, so that nothing else has been loaded. */
async function coldStart(asserting, locator) {
  const { before, run } = asserting(locator, 'dispatched', 'has shipped');
  await before();
  const [without, started] = [process.memoryUsage.rss(), performance.now()];
  await run();
  const firstMs = performance.now() - started;
  for (let round = 0; round < 10; round++) await before().then(run);
  return { firstMs, without, loaded: process.memoryUsage.rss(), peak: process.resourceUsage().maxRSS * 1024 };
}

export default async function assertions() {
  await withOrderPage(async (asserting, locator) => {
    await compare('assert, equal text', { jev: asserting(locator, 'DISPATCHED', 'dispatched', 'deterministic') });
    await compare('assert, reworded, warm', {
      locator: asserting(locator, 'dispatched', 'has shipped', 'semantic'),
      description: asserting({ description: 'the status' }, 'dispatched', 'has shipped', 'semantic'),
    });
    await compare('assert, reworded past the vocabulary, warm', {
      jev: asserting(locator, 'was annulled', 'was cancelled', 'semantic'),
    });
  });
  const cold = JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url)], { encoding: 'utf8' }));
  report('assert, reworded, first in a process', { jev: cold.firstMs });
  report('resident memory', { loaded: cold.loaded / 1e6, peak: cold.peak / 1e6, before: cold.without / 1e6 }, 'MB');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(JSON.stringify(await withOrderPage(coldStart)));
