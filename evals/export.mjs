// Asks Playwright whether each exported locator matches the planned element and no other.
// `node evals/export.mjs [FOLDER]` samples the controls of every page that FOLDER/act.jsonl visits.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { JevBrowser } from '@tontoko/jev-browser';

const CONTROLS_A_PAGE = 12;

const folder = path.resolve(process.argv[2] ?? 'evals');
const cases = readFileSync(path.join(folder, 'act.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
const pages = new Map(cases.map(({ site, path }) => [site + path, { site, path }]));
const { startSites } = await import(pathToFileURL(path.join(folder, 'sites.mjs')));

async function judge(jev, { id, name, label }) {
  const step = `Hover over “${label ?? name}”`;
  const plan = await jev.observe(step, { scope: id, timeoutMs: 5000 }).catch(() => null);
  if (plan?.action.target.id !== id) return { outcome: 'unplanned' };
  const source = plan.code.replace(/^await |\.hover\(\);$/g, '');
  const found = new Function('page', `return ${source}`)(jev.page);
  const count = await found.count();
  if (count !== 1) return { outcome: count ? 'several' : 'none', source };
  const meant = await jev.locator(id).elementHandle();
  const isMeant = await found.evaluate((element, other) => element === other || element.control === other, meant);
  return { outcome: isMeant ? (source.includes(':nth-child(') ? 'alone, by position' : 'alone') : 'wrong', source };
}

const sites = await startSites([...new Set(cases.map(({ site }) => site))]);
const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'];
const jev = await JevBrowser.launch({ launchOptions: { args } });
const tally = {};
try {
  for (const { site, path } of pages.values()) {
    await sites.prepare(site, jev.page);
    await jev.page.goto(sites.urls[site] + path);
    const { elements } = await jev.snapshot({ maxBytes: 1_000_000, maxElements: 1000 });
    const named = elements.filter(({ name, label }) => label ?? name);
    for (const element of named.filter((_, at) => at % Math.ceil(named.length / CONTROLS_A_PAGE) === 0)) {
      const { outcome, source } = await judge(jev, element);
      tally[outcome] = (tally[outcome] ?? 0) + 1;
      if (source && outcome !== 'alone') console.log(`${outcome}  ${site}${path}  "${element.name}"  ${source}`);
    }
  }
} finally {
  await jev.close();
  await sites.stop();
}
console.table(tally);
