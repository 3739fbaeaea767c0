// Native commands that are one Playwright call on an element, the page or its context.
import type { BrowserContext, ElementHandle, Frame, Page, Route } from 'playwright-core';
import { briefly, Fault } from '../errors.js';
import type { ElementPlace, Examine, Happenings } from '../generated/types.js';
import type { Driver } from './driver.js';
import { following } from './gesture.js';
import type { Handlers } from './handlers.js';
import { downloadOf } from './journal.js';
import type { Tab } from './tab.js';

/** How long after a click its file chooser may be reported. */
const CHOOSER_MS = 1000;

type Handle = ElementHandle<Element>;

const READERS: Partial<Record<Examine['property'], (element: Handle) => Promise<unknown>>> = {
  visible: (element) => element.isVisible(),
  hidden: (element) => element.isHidden(),
  enabled: (element) => element.isEnabled(),
  text: (element) => element.textContent(),
  value: (element) => element.inputValue(),
  checked: (element) => element.isChecked(),
};

/** What a session has set up on its context, which may be the caller's and outlive it. */
export class Fittings {
  readonly routes = new Map<string, (route: Route) => Promise<void>>();
  readonly context: BrowserContext;
  isTracing = false;

  constructor(context: BrowserContext) {
    this.context = context;
  }

  async unroute(pattern: string): Promise<boolean> {
    const handler = this.routes.get(pattern);
    if (handler) await this.context.unroute(pattern, handler);
    return this.routes.delete(pattern);
  }

  async dispose(): Promise<void> {
    const stopping = this.isTracing && this.context.tracing.stop();
    await Promise.allSettled([stopping, ...[...this.routes.keys()].map((pattern) => this.unroute(pattern))]);
  }
}

export const nativeHandlers = {
  useMouse: ({ action, point, button, delta }, { tab }) =>
    causing(tab, async ({ mouse }) => {
      if (point) await mouse.move(point[0], point[1]);
      if (action === 'click' || action === 'down') await mouse.down({ button });
      if (action === 'click' || action === 'up') await mouse.up({ button });
      if (action === 'wheel') await mouse.wheel(delta[0], delta[1]);
    }),

  async giveFiles({ place, paths }, { driver: { journal }, tab, signal }) {
    if (place) return causing(tab, () => withElement(tab, place, (input) => input.setInputFiles(paths)));
    await journal.changes.until(() => journal.choosers.has(tab.page), CHOOSER_MS);
    const chooser = journal.choosers.get(tab.page);
    if (!chooser)
      throw new Fault('NO_FILE_CHOOSER', 'no file chooser is open\nName the input, or its button, as target.');
    signal.throwIfAborted();
    const happenings = await causing(tab, () => chooser.setFiles(paths));
    journal.choosers.delete(tab.page);
    return happenings;
  },

  examine: ({ place, property }, { tab }) =>
    tab.probing(async () => {
      if (!place) return { count: 1, value: property === 'url' ? tab.page.url() : await tab.page.title() };
      return withMatches(tab, place, async (matches) => {
        const [only] = matches.length === 1 ? matches : [];
        const value = only && (await READERS[property]?.(only).catch(() => null));
        return { count: matches.length, value: value ?? null };
      });
    }),

  capture: ({ place, fullPage, ...options }, { tab }) =>
    tab.probing(async () => {
      const taking = place
        ? withElement(tab, place, (element) => element.screenshot(options))
        : tab.page.screenshot({ ...options, fullPage });
      return (await taking).toString('base64');
    }),

  async writeArtifact({ path, artifact }, { driver, tab }) {
    const { page } = tab;
    if (artifact.kind === 'pdf') return tab.probing(() => page.pdf({ ...artifact, path }).then(() => null));
    if (artifact.kind === 'storageState') await page.context().storageState({ path });
    if (artifact.kind === 'download') await downloadOf(driver.journal, page, artifact.id)?.saveAs(path);
    if (artifact.kind === 'trace') await stopTrace(driver, path);
    return null;
  },

  async startTrace(_, { driver: { fittings } }) {
    await fittings.context.tracing.start({ screenshots: true, snapshots: true });
    fittings.isTracing = true;
  },

  async evaluate({ source, arg, place, frame }, { tab }) {
    let value: unknown;
    const run = async (where: Frame, leading: Handle[]): Promise<void> => {
      const made = await where.evaluateHandle(source);
      value = await made
        .evaluate((given, args) => (typeof given === 'function' ? given(...args) : given), [...leading, arg])
        .finally(() => void made.dispose().catch(() => {}));
    };
    const happenings = await causing(tab, async (page) => {
      if (!place) return run(frameAt(page, frame), []);
      return withElement(tab, place, async (element) => run((await element.ownerFrame()) as Frame, [element]));
    });
    return { value: value ?? null, happenings };
  },

  initScript: async ({ script }, { tab }) => void (await tab.page.context().addInitScript({ content: script })),

  useStorage: (request, { tab }) =>
    tab.probing(async () => ({
      value: await tab.page.evaluate(({ area, action, name = '', value = '' }) => {
        const storage = area === 'session' ? sessionStorage : localStorage;
        if (action === 'get') return storage.getItem(name);
        if (action === 'set') storage.setItem(name, value);
        if (action === 'delete') storage.removeItem(name);
        if (action === 'clear') storage.clear();
        const keys = Array.from({ length: action === 'list' ? storage.length : 0 }, (_, at) => storage.key(at) ?? '');
        return action === 'list' ? Object.fromEntries(keys.map((key) => [key, storage.getItem(key)])) : null;
      }, request),
    })),

  async useCookies({ action, urls, cookies }, { tab }) {
    const context = tab.page.context();
    if (action === 'list') return (await context.cookies(urls)).map((cookie) => ({ ...cookie }));
    if (action === 'add') {
      await context.addCookies(cookies as never).catch((error) => {
        throw new Fault('INVALID_ARGUMENT', briefly(error));
      });
    } else if (!urls) await context.clearCookies();
    else
      for (const { name, domain, path } of await context.cookies(urls))
        await context.clearCookies({ name, domain, path });
    return null;
  },

  async route({ action, pattern, ...response }, { driver: { fittings } }) {
    const existed = await fittings.unroute(pattern);
    if (action === 'remove' && !existed) throw new Fault('NO_MATCH', 'no route has that pattern');
    if (action === 'remove') return;
    const handler = (route: Route): Promise<void> => (action === 'abort' ? route.abort() : route.fulfill(response));
    await fittings.context.route(pattern, handler);
    fittings.routes.set(pattern, handler);
  },
} satisfies Partial<Handlers>;

async function stopTrace({ fittings }: Driver, path: string): Promise<void> {
  if (!fittings.isTracing) throw new Fault('NO_TRACE', 'no trace was started');
  fittings.isTracing = false;
  await fittings.context.tracing.stop({ path });
}

/** Runs an unguarded effect, and waits for the navigations, tabs and dialogs that it starts. */
async function causing(tab: Tab, effect: (page: Page) => Promise<unknown>): Promise<Happenings> {
  const connection = await tab.probing(async (connected) => connected);
  const outcome = await following(tab, connection, [], async () => {
    await effect(tab.page);
    // The round trip that flushes the page's events.
    await tab.page.title().catch(() => {});
    return undefined;
  });
  return 'kind' in outcome ? tab.recorder.take() : outcome.happenings;
}

function frameAt(page: Page, index: number): Frame {
  const frame = page.frames()[index];
  if (!frame) throw new Fault('INVALID_ARGUMENT', `there is no frame ${index}`);
  return frame;
}

async function matchesOf(tab: Tab, place: ElementPlace): Promise<(Handle | null | undefined)[]> {
  if ('address' in place) {
    const { document, node } = place.address;
    const world = await tab.connected(async ({ documents }) => documents.find(document)?.world);
    return [await world?.handle(node).catch(() => null)];
  }
  const locator = frameAt(tab.page, place.selector.frame).locator(place.selector.selector);
  await locator.count().catch((error) => {
    throw new Fault('INVALID_SELECTOR', briefly(error));
  });
  // A navigation can take the document away between the two calls.
  return (await locator.elementHandles().catch(() => locator.elementHandles())) as Handle[];
}

async function withMatches<T>(tab: Tab, place: ElementPlace, use: (matches: Handle[]) => Promise<T>): Promise<T> {
  const matches = (await matchesOf(tab, place)).filter((match) => !!match);
  try {
    return await use(matches);
  } finally {
    for (const match of matches) void match.dispose().catch(() => {});
  }
}

function withElement<T>(tab: Tab, place: ElementPlace, use: (element: Handle) => Promise<T>): Promise<T> {
  return withMatches(tab, place, ([only, ...others]) => {
    if (!only || others.length) throw new Fault('STALE_TARGET', 'the target no longer names one element');
    return use(only);
  });
}
