import { chromium, defineConfig } from '@playwright/test';
import { launchOptions } from './tests-js/support/browser.mjs';

const PAGE_TESTS = /\b(act|snapshot|widgets|gallery)\.spec\.mjs/;

/** `JEV_TEST_FIREFOX` is the path of a stock Firefox, which Playwright drives over WebDriver BiDi. */
const firefox = {
  name: 'firefox',
  testMatch: PAGE_TESTS,
  use: {
    portable: true,
    browserName: 'firefox',
    channel: 'moz-firefox',
    launchOptions: { executablePath: process.env.JEV_TEST_FIREFOX },
  },
};

// A developer's own key or replay folder must not reach the tests: their provider is always a loopback server.
for (const name of Object.keys(process.env)) {
  if (/^(JEV_(API_KEY|ENDPOINT_API_KEY|BASE_URL|MODEL|REPLAY|REPLAY_DIR)|TYPESAFE_API_KEY)$/.test(name))
    delete process.env[name];
}

export default defineConfig({
  testDir: 'tests-js',
  testMatch: '*.spec.mjs',
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  forbidOnly: !!process.env.CI,
  reporter: 'dot',
  use: { launchOptions: launchOptions(chromium) },
  projects: [
    { name: 'chromium' },
    // What Firefox and WebKit get: the same probe without CDP.
    { name: 'portable', testMatch: PAGE_TESTS, use: { portable: true } },
    ...(process.env.JEV_TEST_FIREFOX ? [firefox] : []),
  ],
});
