// Compares our roles and names with Playwright's own ariaSnapshot, on every page that a set's act cases open.
// Usage: node evals/roles.mjs DIR, where DIR holds sites.mjs and act.jsonl.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { JevBrowser } from '@tontoko/jev-browser';
import { launch } from '../bench/harness.mjs';

const INTERACTIVE =
  'button|checkbox|combobox|link|listbox|menuitem\\w*|radio|searchbox|slider|spinbutton|switch|tab|textbox|treeitem';
const LINE = new RegExp(`^\\s*- '?(${INTERACTIVE})\\b(?: ("(?:[^"\\\\]|\\\\.)*"|/.*/))?`);

/** Role and name of each interactive line. YAML doubles apostrophes inside a quoted key. */
function listed(snapshot) {
  return snapshot.split('\n').flatMap((line) => {
    const [, role, name = '""'] = LINE.exec(/^\s*- '/.test(line) ? line.replaceAll("''", "'") : line) ?? [];
    return role ? `${role} ${name.startsWith('/') ? name : JSON.parse(name)}` : [];
  });
}

const set = path.resolve(process.argv[2]);
const cases = fs
  .readFileSync(path.join(set, 'act.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const pages = [...new Map(cases.map(({ site, path: route }) => [site + route, { site, route }])).values()];
const sites = await (await import(pathToFileURL(path.join(set, 'sites.mjs')))).startSites([
  ...new Set(pages.map(({ site }) => site)),
]);
const browser = await launch();
let [total, same] = [0, 0];
try {
  const page = await browser.newPage();
  const jev = new JevBrowser({ page });
  for (const { site, route } of pages) {
    await sites.prepare(site, page);
    await page.goto(sites.urls[site] + route);
    const ours = (await jev.snapshot({ maxBytes: Number.POSITIVE_INFINITY })).elements.map(
      ({ role, name }) => `${role} ${name}`,
    );
    for (const theirs of listed(await page.locator('body').ariaSnapshot())) {
      const at = ours.indexOf(theirs);
      total++;
      if (at < 0) console.log(`missing on ${site}${route}: ${JSON.stringify(theirs)}`);
      else same += ours.splice(at, 1).length;
    }
  }
} finally {
  await browser.close();
  await sites.stop();
}
console.log(
  `${same} of ${total} interactive elements on ${pages.length} pages have the same role and name (${((100 * same) / total).toFixed(2)}%)`,
);
process.exitCode = same >= 0.99 * total ? 0 : 1;
