// Holds each request for a document until Rust's list of hosts has allowed it.
import type { Browser, CDPSession, Page, Request, Route } from 'playwright-core';
import { addon } from '../addon.js';
import { Signal } from '../timing.js';
import type { Handlers } from './handlers.js';

const MOST_BLOCKED = 20;
/** How long Playwright has to report a frame's request as one of our context. */
const REPORTING_MS = 500;

type Lower = () => Promise<unknown>;

interface Rule {
  page: Page;
  /** Every tab and frame of the page's context, or else only the page and its pop-ups. */
  wide: boolean;
  forbids(url: string): boolean;
  note(url: string): void;
}

export class Fences {
  readonly #blocked = new Set<string>();
  readonly #raised = new Map<object, Promise<Lower>>();
  #lasting: string[] | undefined;

  /** Fences the page's whole context, with the hosts last given. */
  async cover(page: Page, hosts = this.#lasting): Promise<void> {
    this.#lasting = hosts;
    const context = page.context();
    if (!hosts) return;
    if (!this.#raised.has(context)) context.once('close', () => void this.#lower(context));
    await (this.#raised.get(context) ?? this.#raise(context, page, hosts, true));
  }

  async confine(page: Page, hosts: string[], until: AbortSignal): Promise<void> {
    until.throwIfAborted();
    const key = {};
    until.addEventListener('abort', () => void this.#lower(key));
    await this.#raise(key, page, hosts, false);
  }

  takeBlocked(): string[] {
    const urls = [...this.#blocked];
    this.#blocked.clear();
    return urls;
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.#raised.keys()].map((key) => this.#lower(key)));
  }

  #raise(key: object, page: Page, hosts: string[], wide: boolean): Promise<Lower> {
    const rule: Rule = {
      page,
      wide,
      forbids: (url) => !addon().allows(hosts, url),
      note: (url) => this.#blocked.size < MOST_BLOCKED && this.#blocked.add(url),
    };
    const browser = page.context().browser();
    const hasCdp = browser?.browserType().name() === 'chromium' && process.env.JEV_PORTABLE !== '1';
    const raising = hasCdp ? overCdp(browser, rule) : overRoutes(rule);
    this.#raised.set(key, raising);
    raising.catch(() => this.#raised.delete(key));
    return raising;
  }

  async #lower(key: object): Promise<void> {
    const raised = this.#raised.get(key);
    this.#raised.delete(key);
    await raised?.then((lower) => lower()).catch(() => {});
  }
}

/** At the browser, since Playwright's routes miss redirect hops and a tab's own session misses a pop-up's first request. */
async function overCdp(browser: Browser, { page, wide, forbids, note }: Rule): Promise<Lower> {
  const context = page.context();
  const [session, own] = await Promise.all([browser.newBrowserCDPSession(), targetOf(page)]);
  const [reported, reports] = [new Set<Request>(), new Signal()];
  const onRequest = (request: Request): void => {
    if (request.isNavigationRequest() && forbids(request.url())) reported.add(request);
    reports.notify();
  };
  const onEnd = (request: Request): boolean => reported.delete(request);
  const isReported = (url: string): boolean => [...reported].some((request) => request.url() === url);
  const isOurs = async (frameId: string, url: string): Promise<boolean> => {
    let target = await describe(session, frameId);
    if (wide && target) return target.browserContextId === own.browserContextId;
    // A frame in its parent's process is no target, so only Playwright knows whose it is.
    if (wide) return browser.contexts().length === 1 || reports.until(() => isReported(url), REPORTING_MS);
    while (target?.openerId && target.targetId !== own.targetId) target = await describe(session, target.openerId);
    return target?.targetId === own.targetId;
  };
  const decide = async (requestId: string, frameId: string, url: string): Promise<unknown> => {
    if (!forbids(url) || !(await isOurs(frameId, url))) return session.send('Fetch.continueRequest', { requestId });
    note(url);
    // An aborted navigation commits no error page, so the tab stays where it was.
    return session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  };
  session.on('Fetch.requestPaused', ({ requestId, frameId, request }) => {
    decide(requestId, frameId, request.url).catch(() => {});
  });
  if (wide) context.on('request', onRequest).on('requestfailed', onEnd).on('requestfinished', onEnd);
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
  return () => {
    context.off('request', onRequest).off('requestfailed', onEnd).off('requestfinished', onEnd);
    return session.detach();
  };
}

async function targetOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  const { targetInfo } = await session.send('Target.getTargetInfo');
  void session.detach().catch(() => {});
  return targetInfo;
}

async function describe(session: CDPSession, targetId: string) {
  return (await session.send('Target.getTargetInfo', { targetId }).catch(() => undefined))?.targetInfo;
}

/** Without CDP a redirect cannot be held: it is seen as it is followed, and the frame is sent away at once. */
async function overRoutes({ page, wide, forbids, note }: Rule): Promise<Lower> {
  const scope = wide ? page.context() : page;
  const breaches = (request: Request): boolean =>
    request.isNavigationRequest() && forbids(request.url()) && (wide || request.frame() === page.mainFrame());
  const matches = (url: URL): boolean => forbids(url.href);
  const onRoute = (route: Route): Promise<void> => {
    if (!breaches(route.request())) return route.fallback();
    note(route.request().url());
    return route.abort('aborted');
  };
  const leave = async (request: Request): Promise<void> => {
    if (!request.redirectedFrom() || !breaches(request)) return;
    note(request.url());
    await request.frame().goto('about:blank');
  };
  const onRequest = (request: Request): void => void leave(request).catch(() => {});
  (scope as Page).on('request', onRequest);
  await scope.route(matches, onRoute);
  return () => {
    (scope as Page).off('request', onRequest);
    return scope.unroute(matches, onRoute);
  };
}

export const fenceHandlers = {
  fence: ({ hosts, lasting }, { driver, tab, signal }) =>
    lasting ? driver.fences.cover(tab.page, hosts) : driver.fences.confine(tab.page, hosts, signal),

  takeBlocked: async (_, { driver }) => driver.fences.takeBlocked(),
} satisfies Partial<Handlers>;
