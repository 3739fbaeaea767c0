// Observes every page of the cases once, through the package's own driver, and writes one line of JSON for each.
// Usage: node observe.mjs OUTPUT [FOLDER...]. Each folder is a further set of cases, which is scored but never fitted on.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { probeSource } from '../../scripts/probe.mjs';
import { EVALS, launch, open, readCases } from '../cases.mjs';
import { HELD_OUT } from '../sites.mjs';
import { drawnPages } from './pages.mjs';

const [output, ...folders] = process.argv.slice(2);
mkdirSync(dirname(output), { recursive: true });
const bundle = resolve(dirname(output), 'driver.mjs');
buildSync({
  entryPoints: [fileURLToPath(new URL('../../js/driver/driver.ts', import.meta.url))],
  outfile: bundle,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  define: { PROBE_SOURCE: JSON.stringify(probeSource()) },
});
const { Driver } = await import(pathToFileURL(bundle));

const lines = [];
async function observe(driver, set, group, cases) {
  const keys = [...new Set(cases.map(({ target }) => target))];
  const request = { marks: keys.map((key) => `[data-case~="${key}"]`), exclude: [], maxNodes: 1e6 };
  const { json } = await driver.during({}, async (perform) => {
    await perform('observe', { ...request, marks: [] });
    await perform('findListeners', {});
    return perform('observe', request);
  });
  const marked = cases.map((one) => ({ ...one, mark: one.target === null ? null : keys.indexOf(one.target) }));
  lines.push(`{"set":"${set}","group":${JSON.stringify(group)},"cases":${JSON.stringify(marked)},"walks":${json}}`);
}

const browser = await launch();
try {
  const blank = await browser.newPage();
  const driver = new Driver(blank, false);
  for (const { group, html, cases } of drawnPages()) {
    await blank.setContent(html);
    await observe(driver, 'outlines', group, cases);
  }
  for (const folder of [EVALS, ...folders]) {
    const cases = readCases(folder);
    const { startSites } = await import(pathToFileURL(join(folder, 'sites.mjs')));
    const sites = await startSites([...new Set(cases.map(({ site }) => site))]);
    const place = ({ site, path, setup }) => JSON.stringify([site, path, setup]);
    try {
      for (const key of new Set(cases.map(place))) {
        const here = cases.filter((one) => place(one) === key);
        const page = await open(browser, sites, here[0]);
        const tag = (elements, at) =>
          elements.map((element) => (element.dataset.case = `${element.dataset.case ?? ''} ${at}`));
        for (const [at, { target }] of here.entries()) if (target) await page.locator(target).evaluateAll(tag, at);
        const set = folder !== EVALS ? basename(folder) : HELD_OUT.includes(here[0].site) ? 'held-out' : 'sites';
        await observe(
          new Driver(page, false),
          set,
          here[0].site,
          here.map((one, at) => ({ ...one, target: one.target && at })),
        );
        await page.close();
      }
    } finally {
      await sites.stop();
    }
  }
} finally {
  await browser.close();
}
writeFileSync(output, `${lines.join('\n')}\n`);
