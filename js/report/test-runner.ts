// Finds the Playwright Test runner of this process. Importing one by name could load a second copy, which it refuses.
import { createRequire } from 'node:module';
import type { TestInfo } from '@playwright/test';

export type TestRunner = typeof import('@playwright/test');

const RUNNER_FILE = /^(.*[\\/]playwright[\\/])lib[\\/](?:index\.js|common[\\/]|worker[\\/])/;

const require = createRequire(import.meta.url);
let found: TestRunner | undefined;

export function loadedRunner(): TestRunner | undefined {
  if (found) return found;
  const folder = Object.keys(require.cache)
    .map((file) => RUNNER_FILE.exec(file)?.[1])
    .find(Boolean);
  found = folder ? require(`${folder}test.js`) : undefined;
  return found;
}

export function anyRunner(): TestRunner {
  return loadedRunner() ?? require('@playwright/test');
}

/** The test that is running now, if this process is one of the runner's workers. */
export function runningTest(): { test: TestRunner['test']; info: TestInfo } | undefined {
  const test = process.env.TEST_WORKER_INDEX === undefined ? undefined : loadedRunner()?.test;
  try {
    return test && { test, info: test.info() };
  } catch {
    return undefined;
  }
}
