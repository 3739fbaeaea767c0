// Starts a browser, or attaches to one. Playwright is loaded only here.
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Browser, BrowserContext, BrowserContextOptions, BrowserType, LaunchOptions, Page } from 'playwright-core';
import { briefly, failure } from './errors.js';

export interface BrowserOptions {
  /** `JEV_BROWSER`, or else `chromium`. */
  browser?: 'chromium' | 'firefox' | 'webkit';
  /** True unless set. */
  headless?: boolean;
  launchOptions?: LaunchOptions;
  contextOptions?: BrowserContextOptions;
  storageState?: BrowserContextOptions['storageState'];
  /** Launches with a lasting profile. */
  userDataDir?: string;
  /** Attaches to a running Chromium. */
  cdpEndpoint?: string;
  /** Attaches to a Playwright server. */
  wsEndpoint?: string;
}

export interface Opened {
  page: Page;
  /** Closes what was started here, and only disconnects from the rest. */
  release(): Promise<void>;
}

const ON_PATH = ['google-chrome-stable', 'google-chrome', 'chromium', 'chromium-browser'];
const INSTALLED = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => {
    const folder = process.env[name];
    return folder ? [path.join(folder, 'Google', 'Chrome', 'Application', 'chrome.exe')] : [];
  }),
];

/** `JEV_EXECUTABLE_PATH`, then Playwright's own build, then an installed Chrome or Chromium. */
export function findBrowser(type: BrowserType, headless = true): string | undefined {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  // Like Playwright, prefer the build with no user interface where none is needed: it opens pages three times faster.
  const names = headless ? ['chromium-headless-shell', ...ON_PATH] : ON_PATH;
  const installed = [...names.flatMap((name) => folders.map((folder) => path.join(folder, name))), ...INSTALLED];
  const candidates = [type.executablePath(), ...(type.name() === 'chromium' ? installed : [])];
  return process.env.JEV_EXECUTABLE_PATH || candidates.find((candidate) => existsSync(candidate));
}

export async function open(options: BrowserOptions): Promise<Opened> {
  const { userDataDir, cdpEndpoint, wsEndpoint, storageState } = options;
  const name = options.browser ?? (process.env.JEV_BROWSER || 'chromium');
  if (name !== 'chromium' && name !== 'firefox' && name !== 'webkit') {
    throw failure('CONFIG', `browser must be chromium, firefox or webkit, not ${JSON.stringify(name)}`);
  }
  if ([userDataDir, cdpEndpoint, wsEndpoint].filter(Boolean).length > 1) {
    throw failure('CONFIG', 'give at most one of userDataDir, cdpEndpoint and wsEndpoint');
  }
  if (userDataDir && storageState)
    throw failure('CONFIG', 'a userDataDir holds its own state, so it takes no storageState');
  const contextOptions = { ...options.contextOptions, ...(storageState && { storageState }) };
  const type = (await playwright())[name];
  let owner: Browser | BrowserContext | undefined;
  try {
    let context: BrowserContext;
    if (userDataDir) {
      context = await type.launchPersistentContext(userDataDir, { ...launchOptions(type, options), ...contextOptions });
      owner = context;
    } else {
      if (cdpEndpoint) owner = await type.connectOverCDP(cdpEndpoint);
      else owner = await (wsEndpoint ? type.connect(wsEndpoint) : type.launch(launchOptions(type, options)));
      const [borrowed] = owner.contexts();
      if (borrowed && Object.keys(contextOptions).length) {
        throw failure('CONFIG', "attaching borrows the browser's first context, so context options cannot apply");
      }
      context = borrowed ?? (await owner.newContext(contextOptions));
    }
    const started = owner;
    return { page: context.pages()[0] ?? (await context.newPage()), release: () => started.close() };
  } catch (cause) {
    await owner?.close();
    throw (cause as Error).name === 'BrowserError' ? cause : failure('BROWSER_LAUNCH_FAILED', briefly(cause), cause);
  }
}

function launchOptions(type: BrowserType, { headless, launchOptions: given = {} }: BrowserOptions): LaunchOptions {
  const options = { ...given, headless: headless ?? given.headless ?? true };
  if (given.executablePath || given.channel) return options;
  const found = findBrowser(type, options.headless);
  if (!found) {
    const remedy = `Run "npx playwright-core install ${type.name()}", or set JEV_EXECUTABLE_PATH.`;
    throw failure('BROWSER_LAUNCH_FAILED', `no ${type.name()} was found\n${remedy}`);
  }
  // Left to itself, Playwright picks its lighter headless build where that fits.
  return found === type.executablePath() ? options : { ...options, executablePath: found };
}

async function playwright(): Promise<typeof import('playwright-core')> {
  try {
    return await import('playwright-core');
  } catch (cause) {
    throw failure('CONFIG', 'launching needs Playwright\nRun "npm install playwright-core".', cause);
  }
}
