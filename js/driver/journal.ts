// What the tabs of one context logged, requested and downloaded, kept until it is asked for.
import type { EventEmitter } from 'node:events';
import type { BrowserContext, ConsoleMessage, Download, FileChooser, Frame, Page, Request } from 'playwright-core';
import type { LoggedMessage, LoggedRequest, LogQuery } from '../generated/types.js';
import { Signal } from '../timing.js';
import type { Handlers } from './handlers.js';
import { pageIdOf } from './happenings.js';

/** Far more than is shown, so that masking sees a value whole. */
const LONGEST_MESSAGE = 20_000;

/** Pages that `research` reads in. They are no tabs of the caller's. */
export const backstage = new WeakSet<Page>();

interface Entry<Item> {
  item: Item;
  pageId: number;
  /** How many times its tab had navigated. */
  navigation: number;
}

class Log<Item> {
  #entries: Entry<Item>[] = [];
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  add(entry: Entry<Item>): void {
    if (this.#entries.push(entry) > this.#most) this.#entries.shift();
  }

  /** `now` is the selected tab, and its count of navigations. */
  read({ allTabs, sinceNavigation, clear }: LogQuery, now: Omit<Entry<Item>, 'item'>): Entry<Item>[] {
    const isMeant = ({ pageId }: Entry<Item>): boolean => allTabs || pageId === now.pageId;
    const isOld = ({ pageId, navigation }: Entry<Item>): boolean =>
      pageId === now.pageId && navigation < now.navigation;
    const found = this.#entries.filter((entry) => isMeant(entry) && !(sinceNavigation && isOld(entry)));
    if (clear) this.#entries = this.#entries.filter((entry) => !isMeant(entry));
    return found;
  }
}

export class Journal {
  readonly changes = new Signal();
  readonly messages = new Log<Omit<LoggedMessage, 'pageId'>>(500);
  readonly requests = new Log<Omit<LoggedRequest, 'pageId'>>(1000);
  readonly downloads = new Log<{ id: number; download: Download }>(200);
  /** The file chooser that each tab has open. */
  readonly choosers = new WeakMap<Page, FileChooser>();
  readonly #context: BrowserContext;
  readonly #holdsChoosers: boolean;
  readonly #navigations = new WeakMap<Page, number>();
  readonly #stops = new Map<Page, () => void>();
  #lastDownload = 0;

  constructor(context: BrowserContext, holdsChoosers: boolean) {
    this.#context = context;
    this.#holdsChoosers = holdsChoosers;
    context.on('page', this.#follow);
    for (const page of context.pages()) this.#follow(page);
  }

  now(page: Page): Omit<Entry<never>, 'item'> {
    return { pageId: pageIdOf(page), navigation: this.#navigations.get(page) ?? 0 };
  }

  ignore(page: Page): void {
    this.#stops.get(page)?.();
    this.#stops.delete(page);
  }

  async dispose(): Promise<void> {
    this.#context.off('page', this.#follow);
    for (const page of this.#stops.keys()) this.ignore(page);
  }

  readonly #follow = (page: Page): void => {
    const logged = new WeakMap<Request, Omit<LoggedRequest, 'pageId'>>();
    const say = (type: string, text: string, url: string): void =>
      this.messages.add({ ...this.now(page), item: { type, text: text.slice(0, LONGEST_MESSAGE), url } });
    const listeners = Object.entries({
      close: () => this.ignore(page),
      console: (message: ConsoleMessage) => say(message.type(), message.text(), message.location().url || page.url()),
      pageerror: (error: Error) => say('error', String(error), page.url()),
      request: (request: Request) => {
        if (request.isNavigationRequest() && !request.redirectedFrom() && request.frame() === page.mainFrame()) {
          this.#navigations.set(page, this.now(page).navigation + 1);
        }
        const item = { method: request.method(), url: request.url(), resourceType: request.resourceType() };
        logged.set(request, item);
        this.requests.add({ ...this.now(page), item });
      },
      response: (response: { request(): Request; status(): number }) =>
        Object.assign(logged.get(response.request()) ?? {}, { status: response.status() }),
      requestfailed: (request: Request) =>
        Object.assign(logged.get(request) ?? {}, { failure: request.failure()?.errorText }),
      framenavigated: (frame: Frame) => frame === page.mainFrame() && this.choosers.delete(page),
      download: (download: Download) => {
        this.downloads.add({ ...this.now(page), item: { id: ++this.#lastDownload, download } });
        this.changes.notify();
      },
      // Listening keeps the browser's own chooser shut.
      ...(this.#holdsChoosers && {
        filechooser: (chooser: FileChooser) => {
          // One that another listener takes is answered there.
          if ((page as unknown as EventEmitter).listenerCount('filechooser') > 1) this.choosers.delete(page);
          else this.choosers.set(page, chooser);
          this.changes.notify();
        },
      }),
    }) as ['close', () => void][];
    for (const [event, listener] of listeners) page.on(event, listener);
    this.#stops.set(page, () => {
      for (const [event, listener] of listeners) page.off(event, listener);
    });
  };
}

export const journalHandlers = {
  readMessages: async (query, { driver: { journal }, tab }) =>
    journal.messages.read(query, journal.now(tab.page)).map(({ item, pageId }) => ({ ...item, pageId })),

  readRequests: async (query, { driver: { journal }, tab }) =>
    journal.requests.read(query, journal.now(tab.page)).map(({ item, pageId }) => ({ ...item, pageId })),

  async listDownloads({ allTabs, ms }, { driver: { journal }, tab }) {
    const read = () => journal.downloads.read({ allTabs, sinceNavigation: false, clear: false }, journal.now(tab.page));
    await journal.changes.until(() => read().length > 0, ms);
    return read().map(({ item: { id, download }, ...place }, index) => ({
      id,
      index,
      filename: download.suggestedFilename(),
      url: download.url(),
      ...place,
    }));
  },

  cancelDownload: async ({ id }, { driver, tab }) => downloadOf(driver.journal, tab.page, id)?.cancel(),
} satisfies Partial<Handlers>;

export function downloadOf(journal: Journal, page: Page, id: number): Download | undefined {
  const all = journal.downloads.read({ allTabs: true, sinceNavigation: false, clear: false }, journal.now(page));
  return all.find(({ item }) => item.id === id)?.item.download;
}
