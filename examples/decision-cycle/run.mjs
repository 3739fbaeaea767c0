// node examples/decision-cycle/run.mjs [flags for `jev-browser choose`]
// Exits 0 when verified, 2 when a person should look or a check failed, and 1 on an error.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { findBrowser } from '@tontoko/jev-browser';
import { chromium } from 'playwright-core';
import { runCycle } from './cycle.mjs';
import { check } from './oracle.mjs';
import { startSite } from './site.mjs';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const EMAIL = 'payables@douro.example';

export async function chooseByCli(request, flags = []) {
  const running = promisify(execFile)(process.execPath, [CLI, 'choose', ...flags]);
  running.child.stdin.end(JSON.stringify(request));
  return JSON.parse((await running).stdout);
}

export async function run(page, choose) {
  const site = await startSite();
  try {
    await page.goto(site.url);
    const result = await runCycle({ page, email: EMAIL, choose });
    const checks = await check({ page, site, email: EMAIL, copied: result.copied });
    const status = result.review ? 'review' : Object.values(checks).every(Boolean) ? 'verified' : 'failed';
    return { status, exitCode: status === 'verified' ? 0 : 2, ...result, checks };
  } catch (error) {
    return { status: 'error', exitCode: 1, error: error.message };
  } finally {
    await site.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const browser = await chromium.launch({ executablePath: findBrowser(chromium) });
  const report = await run(await browser.newPage(), (request) => chooseByCli(request, process.argv.slice(2)));
  await browser.close();
  console.log(JSON.stringify(report, null, 2));
  process.exitCode = report.exitCode;
}
