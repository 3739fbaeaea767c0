// How long a step takes to decide on a page of 500 controls, as its plan reports it: the page's observation is not counted.
import assert from 'node:assert/strict';
import { JevBrowser } from '@tontoko/jev-browser';
import { launch, median, report } from '../harness.mjs';
import { form, table } from '../pages.mjs';

const TOPICS = [
  'Billing',
  'Shipping',
  'Payroll',
  'Hiring',
  'Travel',
  'Training',
  'Security',
  'Storage',
  'Support',
  'Marketing',
];
const PAGES = ['overview', 'reports', 'calendar', 'documents', 'policies', 'archive', 'requests', 'forecast'];
const links = TOPICS.flatMap((topic) => PAGES.map((name) => `<a href="/${topic}/${name}">${topic} ${name}</a>`));
const html = `${form}<aside>${links.join(' ')}<button>Two-sided printing</button></aside>${table(399)}`;

export default async function decisions() {
  const browser = await launch();
  const page = await browser.newPage();
  const jev = new JevBrowser({ page, engine: 'embedded' });
  const decide = async (instruction, name, usesModel) => {
    const { action, decision } = await jev.observe(instruction);
    assert.deepEqual([action.target.name, !!decision.model], [name, usesModel]);
    return decision.elapsedMs;
  };
  const warm = async (step) => {
    const samples = [];
    for (let round = 0; round < (process.env.BENCH_QUICK ? 2 : 21); round++) samples.push(await step(round));
    return median(samples);
  };
  // The model keeps what it has read, so each round words its step anew.
  const reworded = (round) => decide(`Print on both sides${'!'.repeat(round)}`, 'Two-sided printing', true);
  try {
    await page.setContent(html);
    report('decide, first reworded step', { jev: await reworded(0) });
    report('decide, literal', { jev: await warm(() => decide('Click Save', 'Save', false)) });
    report('decide, by row', { jev: await warm((round) => decide(`Edit order ORD-${round + 100}`, 'Edit', false)) });
    report('decide, reworded', { jev: await warm((round) => reworded(round + 1)) });
  } finally {
    await jev.close();
    await browser.close();
  }
}
