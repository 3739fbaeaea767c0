// Runs `run` on MiniWoB++ (Liu, Guu, Pasupat, Shi and Liang; MIT), scored by each page's own reward.
// Usage: node evals/small-tasks.mjs [--half seen|unseen] [--seeds N] [--verbose] [TASK...]
// The halves are split by a hash of the task's name. The runtime's rules were written with only `seen` in view.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { JevBrowser } from '@tontoko/jev-browser';
import { chromium } from 'playwright-core';
import { launchOptions } from '../tests-js/support/browser.mjs';
import { fromPyPi, serveFiles } from './sites/hosting.mjs';

/** The families that are about operating an interface, and not about geometry, colour, arithmetic or games. */
const INTERFACE =
  /^(book-flight|choose-|click-(button|checkboxes|collapsible|dialog|link|menu|option|scroll|tab|test|widget)|copy-paste|email-inbox|enter-|focus-|form-sequence|login-|multi-|navigate-tree|phone-book|read-table|search-engine|sign-agreement|social-media|unicode|use-(autocomplete|slider|spinner))/;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { half: { type: 'string' }, seeds: { type: 'string', default: '3' }, verbose: { type: 'boolean' } },
});
const folder = join(fromPyPi('miniwob==1.1.0'), 'miniwob/html');
const halfOf = (name) => (createHash('sha256').update(name).digest()[0] % 2 ? 'unseen' : 'seen');
const all = readdirSync(join(folder, 'miniwob')).map((file) => file.replace('.html', ''));
const isChosen = (name) => INTERFACE.test(name) && (flags.half ?? halfOf(name)) === halfOf(name);
const tasks = positionals.length ? positionals : all.filter(isChosen);

const [site, browser] = await Promise.all([serveFiles(folder), chromium.launch(launchOptions(chromium))]);
const page = await browser.newPage();
const tally = { tasks: tasks.length, episodes: 0, solved: 0, failed: 0, falseComplete: 0 };
try {
  for (const task of tasks) {
    let solved = 0;
    for (let seed = 1; seed <= Number(flags.seeds); seed++) {
      await page.goto(`${site.url}/miniwob/${task}.html`);
      const instruction = await page.evaluate((text) => {
        Math.seedrandom(text);
        window.core.EPISODE_MAX_TIME = 60_000;
        window.core.startEpisodeReal();
        const said = window.core.getUtterance();
        return said.utterance ?? said;
      }, `${task}-${seed}`);
      const jev = new JevBrowser({ page });
      const options = { maxSteps: 20, timeoutMs: 20_000, settleTimeoutMs: 1000 };
      const result = await jev.run(instruction, options).catch((error) => ({ ...error.partial, reason: error.code }));
      await jev.close();
      const reward = await page.evaluate(() => window.WOB_RAW_REWARD_GLOBAL);
      solved += reward === 1;
      tally.episodes++;
      tally.failed += reward < 0;
      tally.falseComplete += reward !== 1 && result.status === 'complete';
      if (flags.verbose && reward !== 1) {
        const steps = result.steps?.map((step) => step.plan.description.slice(0, 50)).join('; ');
        console.log(`  ${instruction} -> ${reward} ${result.reason} ${result.blockers?.[0]?.message ?? ''} [${steps}]`);
      }
    }
    tally.solved += solved;
    console.log(`${task.padEnd(32)} ${solved}/${flags.seeds}`);
  }
} finally {
  await Promise.all([browser.close(), site.stop()]);
}
console.log(JSON.stringify(tally));
