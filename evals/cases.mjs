// Reads a set of act cases, and opens the page that one starts on.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { launchOptions } from '../tests-js/support/browser.mjs';

export const EVALS = fileURLToPath(new URL('.', import.meta.url));

export const readCases = (folder) =>
  readFileSync(join(folder, 'act.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A browser that reaches this machine only. */
export const launch = () =>
  chromium.launch({ ...launchOptions(chromium), args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] });

export async function open(browser, sites, { site, path, setup = [] }) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await sites.prepare(site, page);
  await page.goto(sites.urls[site] + path);
  for (const selector of setup) await page.locator(selector).first().click();
  // Templates draw their widgets and open their dialogs on timers, and give no signal when they are done.
  await page.waitForTimeout(600);
  return page;
}
