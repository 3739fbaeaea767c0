// Scores the built package on the act cases, through its public API.
// Usage: npm run eval -- [--site NAME] [--id ID] [--held-out] [--verbose], or --set DIR for an outside set.
import { parseArgs } from 'node:util';
import { JevBrowser } from '@tontoko/jev-browser';
import { EVALS, launch, open, readCases } from './cases.mjs';
import { checkSet } from './set.mjs';
import { HELD_OUT, startSites } from './sites.mjs';

const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
const { values: only } = parseArgs({ options: { set: text, site: text, id: text, 'held-out': flag, verbose: flag } });
if (only.set) process.exit(checkSet(only.set) ? 0 : 1);
const isWanted = ({ site, id }) =>
  [site, undefined].includes(only.site) &&
  [id, undefined].includes(only.id) &&
  (!only['held-out'] || HELD_OUT.includes(site));
const cases = readCases(EVALS).filter(isWanted);

/** `right`, `declined` or `wrong`, and what was planned. */
async function grade(jev, page, { instruction, values, op, value, target }) {
  const plan = await jev.observe(instruction, { values }).catch((error) => {
    if (!/^(NO_MATCH|AMBIGUOUS_)/.test(error.code)) throw error;
  });
  if (!plan) return [target ? 'declined' : 'right'];
  const { action } = plan;
  const toggles = [op, action.kind].includes('click') && [op, action.kind].some((kind) => kind.endsWith('check'));
  const element = jev.locator(action.target.id);
  let isRight =
    !!target &&
    (action.kind === op || toggles) &&
    (await element.and(page.locator(target).locator('xpath=descendant-or-self::*')).count()) === 1;
  if (isRight && op === 'select') isRight = action.option?.label === value;
  if (isRight && op === 'fill') {
    await jev.act(plan);
    isRight = (await element.inputValue()) === value;
  }
  return [isRight ? 'right' : 'wrong', plan.description];
}

const tally = {};
const sites = await startSites([...new Set(cases.map(({ site }) => site))]);
const browser = await launch();
try {
  for (const one of cases) {
    const page = await open(browser, sites, one);
    const jev = new JevBrowser({ page, engine: 'embedded' });
    const [outcome, planned = ''] = await grade(jev, page, one);
    await jev.close();
    await page.close();
    if (only.verbose && outcome !== 'right') console.log(outcome, one.id, JSON.stringify(one.instruction), planned);
    const set = HELD_OUT.includes(one.site) ? 'held out' : 'fitted on';
    for (const row of [set, `${set}: ${one.kind}`]) {
      tally[row] ??= { right: 0, declined: 0, wrong: 0 };
      tally[row][outcome]++;
    }
  }
} finally {
  await browser.close();
  await sites.stop();
}
console.table(Object.fromEntries(Object.entries(tally).sort()));
