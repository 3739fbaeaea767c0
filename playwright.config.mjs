import { chromium, defineConfig } from '@playwright/test';
import { launchOptions } from './tests-js/support/browser.mjs';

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
    { name: 'portable', testMatch: /(act|snapshot|widgets|gallery)[\w-]*\.spec\.mjs/, use: { portable: true } },
  ],
});
