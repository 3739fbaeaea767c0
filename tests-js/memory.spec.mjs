import { execFileSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { launchOptions } from './support/browser.mjs';
import { expect, test } from './support/fixtures.mjs';

// In a process of its own, where garbage can be collected on demand and no test report grows.
const SESSION = `const { JevBrowser } = await import('@tontoko/jev-browser');
  const jev = await JevBrowser.launch({ launchOptions: { args: ${JSON.stringify(launchOptions(chromium).args)} } });
  const { page } = jev;
  await page.setContent(\`<input aria-label=Name><ul id=list></ul>
    <button onclick="list.innerHTML = ('<li>Row ' + Math.random() + ' <a href=#>Open</a>').repeat(10)">Redraw</button>\`);
  const cdp = await page.context().newCDPSession(page);
  const samples = [];
  for (let round = 1; round <= 1250; round++) {
    await jev.act('Click Redraw');
    await jev.snapshot();
    await jev.act('Fill Name with name', { values: { name: 'Person ' + round } });
    // Two fills a round, so the browser's undo history, which keeps 1,000, is full before the first sample.
    await jev.act(await jev.observe('Fill Name with "nobody"'));
    if (round !== 625 && round !== 1250) continue;
    gc();
    await cdp.send('HeapProfiler.collectGarbage');
    const { heapUsed, rss } = process.memoryUsage();
    samples.push({ heapUsed, rss, page: (await cdp.send('Runtime.getHeapUsage')).usedSize, nodes: (await cdp.send('Memory.getDOMCounters')).nodes });
  }
  await jev.close();
  console.log(JSON.stringify(samples));`;

test('memory stays flat over 5,000 operations, in Node and in the page', () => {
  test.setTimeout(600_000);
  const printed = execFileSync(process.execPath, ['--expose-gc', '--input-type=module', '-e', SESSION], {
    encoding: 'utf8',
  });
  const [half, whole] = JSON.parse(printed);
  const MB = 2 ** 20;
  expect(whole.heapUsed - half.heapUsed, printed).toBeLessThan(2 * MB);
  expect(whole.rss - half.rss, printed).toBeLessThan(30 * MB);
  expect(whole.page - half.page, printed).toBeLessThan(MB / 2);
  expect(whole.nodes - half.nodes, printed).toBeLessThan(200);
});
