// What semantic checks ask of Playwright.
import type { Locator } from 'playwright-core';
import type { Handlers } from './handlers.js';

export const semanticHandlers: Handlers<'readAttribute'> = {
  readAttribute: ({ locator, name }, { tab, holdings }) =>
    tab.probing(() => holdings.get<Locator>(locator).getAttribute(name, { timeout: 1000 })),
};
