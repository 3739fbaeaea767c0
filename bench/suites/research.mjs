// `research` on 50 pages of Python's documentation, against pools of Playwright pages with Readability and Turndown.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Readability } from '@mozilla/readability';
import { JevBrowser } from '@tontoko/jev-browser';
import TurndownService from 'turndown';
import { compare, launch, report } from '../harness.mjs';
import { documentation, servePages } from '../pages.mjs';

const PAGES = 50;
const POOL = 5;
const LATE_MS = 300;
const readability = fs.readFileSync(
  createRequire(import.meta.url).resolve('@mozilla/readability/Readability.js'),
  'utf8',
);

/** Evenly spaced through the library reference. Every fifth fetches its content, which comes late. */
function corpus() {
  const folder = path.join(documentation(), 'library');
  const names = fs.readdirSync(folder).sort();
  const routes = {};
  const pages = Array.from({ length: PAGES }, (_, n) => {
    const name = names[Math.floor((n * names.length) / PAGES)];
    const html = fs.readFileSync(path.join(folder, name), 'utf8');
    const [, before, content, after] = /^(.*role="main">)(.*?)(<div class="clearer">.*)$/s.exec(html);
    const [whole, late, bare] = ['', 'late-', 'bare-'].map((sort) => `/docs/library/${sort}${name}`);
    const script = `<script>fetch('${late}.part').then((reply) => reply.text()).then((part) =>
      document.querySelector('[role=main]').insertAdjacentHTML('afterbegin', part))</script>`;
    routes[late] = before + after + script;
    routes[`${late}.part`] = (_, response) => setTimeout(() => response.end(content), LATE_MS);
    routes[bare] = html.replace(/ role="\w+"/g, '').replace(/<(\/?)(nav|main|header|footer)\b/g, '<$1div');
    return { whole, bare, timed: n % 5 === 4 ? late : whole };
  });
  return { routes, pages };
}

/** As Readability's own documentation has it for Node. */
function inJsdom() {
  const folder = new URL('../jsdom/', import.meta.url);
  if (!fs.existsSync(new URL('node_modules/jsdom', folder))) {
    execFileSync('npm', ['install', '--no-package-lock', '--ignore-scripts'], { cwd: folder, stdio: ['ignore', 2, 2] });
  }
  const { JSDOM } = createRequire(folder)('jsdom');
  return async (page) =>
    new Readability(new JSDOM(await page.content(), { url: page.url() }).window.document).parse()?.content;
}

const inPage = (page) =>
  page.evaluate(`{ ${readability}; new Readability(document.cloneNode(true)).parse()?.content }`);
const untilIdle = (page, url) => page.goto(url, { waitUntil: 'networkidle' });
/** Possible only on a site that the pool knows. */
const untilShown = (page, url) => page.goto(url).then(() => page.locator('.body h1').first().waitFor());

async function pool(browser, urls, arrive, article) {
  const context = await browser.newContext();
  const skipped = ['image', 'media', 'font'];
  await context.route('**', (route) =>
    skipped.includes(route.request().resourceType()) ? route.abort() : route.continue(),
  );
  const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced' });
  const [queue, results] = [urls.entries(), []];
  const work = async () => {
    const page = await context.newPage();
    for (const [at, url] of queue) {
      await arrive(page, url);
      results[at] = turndown.turndown((await article(page)) ?? '');
    }
  };
  await Promise.all(Array.from({ length: POOL }, work));
  await context.close();
  return results;
}

async function ours(browser, urls) {
  const context = await browser.newContext();
  const jev = new JevBrowser({ page: await context.newPage() });
  const { results } = await jev.research(urls, { max_concurrent: POOL, maxBytes: Number.POSITIVE_INFINITY });
  await jev.close();
  await context.close();
  return results.map(({ markdown, error }) => assert.ifError(error) ?? markdown);
}

const wordsOf = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** The share of the words of `truth` that `markdown` has, each counted as often as it stands, and of its words that are others. */
function overlap(truth, markdown) {
  const left = new Map();
  const given = wordsOf(markdown.replace(/\]\(\S+( "[^"]*")?\)|^ *```.*$/gm, ' '));
  for (const word of given) left.set(word, (left.get(word) ?? 0) + 1);
  const kept = wordsOf(truth).filter((word) => left.get(word) > 0 && left.set(word, left.get(word) - 1)).length;
  return { kept: (100 * kept) / wordsOf(truth).length, other: 100 - (100 * kept) / (given.length || 1) };
}

export default async function research() {
  const { routes, pages } = corpus();
  const [site, browser] = await Promise.all([servePages(routes), launch()]);
  const urls = (sort) => pages.map((page) => site.url + page[sort]);
  const usual = inJsdom();
  const contenders = {
    jev: (list) => ours(browser, list),
    pool: (list) => pool(browser, list, untilIdle, usual),
    'tuned pool': (list) => pool(browser, list, untilShown, inPage),
  };
  try {
    const [page, truths, latest] = [await browser.newPage(), [], { jev: [] }];
    for (const url of urls('whole')) {
      await page.goto(url);
      truths.push(await page.locator('[role=main]').innerText());
    }
    await page.close();
    const timed = Object.entries(contenders).map(([name, run]) => [
      name,
      { run: () => run(urls('timed')), check: (results) => Object.assign(latest, { [name]: results }) },
    ]);
    await compare(`${PAGES} pages, ten late, pool of ${POOL}`, Object.fromEntries(timed), {
      rounds: Number(process.env.BENCH_ROUNDS ?? 3),
      warmups: 0,
    });

    const shares = (row, results, measure) => {
      const each = (markdowns) => markdowns.map((markdown, at) => overlap(truths[at], markdown));
      report(row, Object.fromEntries(Object.entries(results).map(([name, all]) => [name, measure(each(all))])), '%');
    };
    const mean = (field) => (all) => all.reduce((sum, one) => sum + one[field], 0) / all.length;
    shares('main text kept, mean', latest, mean('kept'));
    shares('main text kept, worst page', latest, (all) => Math.min(...all.map(({ kept }) => kept)));
    shares('output that is not main text, mean', latest, mean('other'));
    const bare = { jev: await ours(browser, urls('bare')) };
    shares('with no landmarks: kept, mean', bare, mean('kept'));
    shares('with no landmarks: not main text, mean', bare, mean('other'));
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
