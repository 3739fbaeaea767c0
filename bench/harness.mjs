// Times contenders side by side: in turn within each round, so that all of them meet the same machine.
import { chromium } from 'playwright-core';
import { launchOptions } from '../tests-js/support/browser.mjs';

/** `BENCH_QUICK=1` runs each row twice, to see that it works. */
const quick = !!process.env.BENCH_QUICK;

export const launch = () => chromium.launch(launchOptions(chromium));

export function median(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Prints one row of medians in ms. The first contender is ours, and each other one gets its ratio to it.
 * A contender is a function, or `{ before, run, check }`, of which only `run` is timed; `check` gets its result.
 */
export async function compare(row, contenders, { rounds = 31, warmups = 3 } = {}) {
  const entries = Object.entries(contenders).map(([name, given]) => ({
    name,
    samples: [],
    ...(typeof given === 'function' ? { run: given } : given),
  }));
  for (let round = quick ? -1 : -warmups; round < (quick ? 1 : rounds); round++) {
    for (const { before, run, check, samples } of round % 2 ? entries.toReversed() : entries) {
      await before?.();
      const started = performance.now();
      const result = await run();
      if (round >= 0) samples.push(performance.now() - started);
      await check?.(result);
    }
  }
  return report(row, Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)])));
}

/** Prints one row of figures that were measured some other way. */
export function report(row, figures, unit = 'ms') {
  const [ours] = Object.values(figures);
  const cell = ([name, figure], at) =>
    `${name} ${Number(figure.toPrecision(3))} ${unit}${at ? ` (${(figure / ours).toFixed(1)}x)` : ''}`;
  console.log(`${row.padEnd(44)} ${Object.entries(figures).map(cell).join(' | ')}`);
  return figures;
}
