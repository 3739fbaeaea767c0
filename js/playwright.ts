// The `jev` fixture and the semantic matchers, on whichever Playwright Test the suite runs.
import type { Expect, Page, test as plainTest, TestType } from '@playwright/test';
import { JevBrowser, type JevOptions } from './browser.js';
import { type SemanticMatchers, semanticMatchers } from './matchers.js';
import { anyRunner, loadedRunner, type TestRunner } from './report/test-runner.js';

export type { SemanticMatchers, SemanticMatchOptions } from './matchers.js';
export { semanticMatchers };

/** For `defineConfig<JevTestOptions>({ use })`. */
export interface JevTestOptions {
  /** The options of `new JevBrowser`, for the `jev` fixture and the matchers. */
  jevOptions: JevOptions;
}

export interface JevFixtures extends JevTestOptions {
  /** A JevBrowser on the test's `page`. */
  jev: JevBrowser;
}

type JevTest =
  typeof plainTest extends TestType<infer Test, infer Worker> ? TestType<Test & JevFixtures, Worker> : never;

/** A worker runs one test at a time, so these are the running test's. */
let options: JevOptions = {};
const browsers = new Map<Page, JevBrowser>();

/** Matchers share the fixture's JevBrowser, which knows the values to hide. */
function browserOn(page: Page): JevBrowser {
  const open = [...browsers.values()].filter((jev) => !jev.isClosed);
  const jev = open.find((known) => known.page === page) ?? new JevBrowser({ ...options, page });
  if (!open.includes(jev))
    browsers.set(
      page.once('close', () => browsers.delete(page)),
      jev,
    );
  return jev;
}

export const test: JevTest = fromRunner((runner) =>
  runner.test.extend<JevFixtures & { jevSetUp: undefined }>({
    jevOptions: [{}, { option: true }],
    jevSetUp: [
      async ({ jevOptions }, use, { outputDir }) => {
        options = { outputDir, ...jevOptions };
        await use(undefined);
        await Promise.all([...browsers.values()].map((jev) => jev.close()));
        browsers.clear();
        options = {};
      },
      { auto: true, box: true },
    ],
    jev: [
      async ({ page, jevSetUp: _ }, use) => {
        const jev = browserOn(page);
        await use(jev);
        await jev.close();
      },
      { box: true },
    ],
  }),
);

export const expect: Expect<SemanticMatchers> = fromRunner((runner) =>
  runner.expect.extend(semanticMatchers(browserOn)),
);

/** Made at once under the runner. Anywhere else it waits for its first use, so that importing this loads no runner. */
function fromRunner<T extends CallableFunction>(make: (runner: TestRunner) => T): T {
  const runner = loadedRunner();
  if (runner) return make(runner);
  let made: T | undefined;
  const real = (): T => {
    made ??= make(anyRunner());
    return made;
  };
  return new Proxy((() => {}) as unknown as T, {
    get: (_, key) => Reflect.get(real(), key),
    apply: (_, self, args) => Reflect.apply(real(), self, args),
  });
}
