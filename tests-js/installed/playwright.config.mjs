// scripts/check-install.mjs copies this folder into a project that has installed the package.
import { chromium } from '@playwright/test';
import { findBrowser } from '@tontoko/jev-browser';

export default {
  testMatch: '*.check.mjs',
  reporter: 'list',
  timeout: 120_000,
  use: { launchOptions: { executablePath: findBrowser(chromium) } },
};
