import { test as base, expect } from '@playwright/test';
import { JevBrowser } from '@tontoko/jev-browser';
import { serve } from './server.mjs';

export const test = base.extend({
  portable: [false, { option: true }],
  /** `jevOptions` is set with `test.use`. */
  jevOptions: [{}, { option: true }],
  page: async ({ page, portable }, use) => {
    process.env.JEV_PORTABLE = portable ? '1' : '';
    await use(page);
  },
  jev: async ({ page, jevOptions }, use, { outputDir }) => {
    const jev = new JevBrowser({ page, outputDir, report: false, ...jevOptions });
    await use(jev);
    await jev.close();
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    await site.close();
  },
});

/** The error that a call fails with. */
export async function failure(call) {
  const error = await call.then(
    (result) => expect(result, 'the call should have failed').toBeInstanceOf(Error),
    (thrown) => thrown,
  );
  return error;
}

/** Short enough that a refusal does not cost the usual five seconds of waiting. */
export const impatient = { timeoutMs: 1500 };

export { expect, serve };
