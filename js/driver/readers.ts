// The pages that `research` reads in. Each lasts until it is closed, or until the call ends.
import type { BrowserContext, Page, Request } from 'playwright-core';
import { briefly, Fault } from '../errors.js';
import { RawJson } from '../pump.js';
import { Signal, within } from '../timing.js';
import type { Call, Handlers } from './handlers.js';
import { pageIdOf } from './happenings.js';
import { backstage } from './journal.js';
import { type Activity, watchActivity } from './readers-activity.js';
import { Tab } from './tab.js';

const SKIPPED = ['Image', 'Media', 'Font'] as const;
/** The kinds of request that can bring content, or say what is hidden. */
const TELLING = new Set(['document', 'script', 'stylesheet', 'xhr', 'fetch']);
const LOOK_MS = 20;

class Reader {
  readonly tab: Tab;
  readonly inFlight = new Set<Request>();
  readonly changes = new Signal();
  /** The status of the main frame's latest document. */
  status: number | undefined;

  constructor(page: Page) {
    this.tab = new Tab(page, false);
    const end = (request: Request): void => {
      if (this.inFlight.delete(request)) this.changes.notify();
    };
    page.on('request', (request) => TELLING.has(request.resourceType()) && this.inFlight.add(request));
    page.on('requestfinished', end).on('requestfailed', end);
    page.on('response', (response) => {
      if (response.request().isNavigationRequest() && response.frame() === page.mainFrame()) {
        this.status = response.status();
      }
    });
    page.on('popup', (popup) => void popup.close().catch(() => {}));
    page.on('download', (download) => void download.cancel().catch(() => {}));
  }
}

const readers = new Map<number, Reader>();

function readerOf(id: number): Reader {
  const reader = readers.get(id);
  if (!reader) throw new Fault('TAB_CLOSED', 'the page closed itself');
  return reader;
}

/** A page in the caller's context, and so with its cookies, or in a copy where Playwright allows that context one page. */
async function newPage({ driver, tab }: Call): Promise<[Page, Page | BrowserContext]> {
  const context = tab.page.context();
  try {
    const page = await context.newPage();
    return [page, page];
  } catch (error) {
    const browser = context.browser();
    if (!browser || !/browser\.newContext/.test(String(error))) throw error;
    const copy = await browser.newContext({ storageState: await context.storageState() });
    const page = await copy.newPage();
    await driver.fences.cover(page);
    return [page, copy];
  }
}

async function skipMedia(page: Page): Promise<unknown> {
  // A Playwright route would hold every request, and turn the cache off.
  const session = await page
    .context()
    .newCDPSession(page)
    .catch(() => undefined);
  if (!session) {
    const skips = (request: Request): boolean => SKIPPED.some((type) => type.toLowerCase() === request.resourceType());
    return page.route('**', (route) => (skips(route.request()) ? route.abort() : route.fallback()));
  }
  session.on('Fetch.requestPaused', ({ requestId }) => {
    session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' }).catch(() => {});
  });
  return session.send('Fetch.enable', { patterns: SKIPPED.map((resourceType) => ({ resourceType })) });
}

export const readerHandlers = {
  async openReader(_, call) {
    const [page, owner] = await newPage(call);
    const id = pageIdOf(page);
    const close = (): void => void owner.close().catch(() => {});
    backstage.add(page);
    call.driver.journal.ignore(page);
    readers.set(id, new Reader(page));
    page.once('close', () => readers.delete(id) && close());
    if (call.signal.aborted) close();
    else call.signal.addEventListener('abort', close);
    await Promise.all([skipMedia(page), page.addInitScript(watchActivity)]);
    return id;
  },

  closeReader: async (id) => readers.get(id)?.tab.page.close(),

  async visit({ reader: id, url }) {
    const reader = readerOf(id);
    const { page } = reader.tab;
    // Otherwise a URL that differs only in its fragment would not load afresh.
    if (url.includes('#')) await page.goto('about:blank');
    reader.inFlight.clear();
    reader.status = undefined;
    await reader.tab
      .connected(() => page.goto(url, { waitUntil: 'domcontentloaded', timeout: 0 }))
      .catch((error) => {
        // Chromium fails the navigation to an error status that has no body.
        if (!reader.status || reader.status < 400) throw new Fault('NAVIGATION_FAILED', briefly(error));
      });
    return reader.status ?? null;
  },

  async awaitRest({ reader: id, ms, everyTimer }) {
    const { tab, inFlight, changes } = readerOf(id);
    const ends = performance.now() + ms;
    const left = (): number => Math.max(0, ends - performance.now());
    do {
      await changes.until(() => inFlight.size === 0, left());
      const asking = tab.page.evaluate(
        (query) => (globalThis as unknown as Activity).jevIsActive?.(...query) ?? false,
        [left(), everyTimer] as const,
      );
      // It fails when the document is being replaced, which is activity too.
      if (!(await asking.catch(() => true)) && inFlight.size === 0) return true;
      await within(LOOK_MS, new Promise(() => {}));
    } while (left() > 0 && !tab.page.isClosed());
    return false;
  },

  observeReader: async ({ reader, observe }) =>
    new RawJson(await readerOf(reader).tab.connected(({ documents }) => documents.walk(observe))),
} satisfies Partial<Handlers>;
