// Performs Rust's requests on a Playwright Page. It decides nothing.
import type { Page } from 'playwright-core';
import type { Holdings } from '../held.js';
import type { Perform } from '../pump.js';
import { engineHandlers } from './engine.js';
import { Fences, fenceHandlers } from './fence.js';
import { goalHandlers } from './goal.js';
import { type Call, type Handlers, pageHandlers } from './handlers.js';
import { Journal, journalHandlers } from './journal.js';
import { Fittings, nativeHandlers } from './native.js';
import { readerHandlers } from './readers.js';
import { semanticHandlers } from './semantic.js';
import { Tab } from './tab.js';
import { tabHandlers } from './tabs.js';

const handlers: Handlers = {
  ...engineHandlers,
  ...goalHandlers,
  ...goalHandlers,
  ...fenceHandlers,
  ...journalHandlers,
  ...nativeHandlers,
  ...pageHandlers,
  ...readerHandlers,
  ...tabHandlers,
  ...semanticHandlers,
};

export class Driver {
  readonly fences = new Fences();
  readonly journal: Journal;
  readonly fittings: Fittings;
  readonly #tabs = new Map<Page, Tab>();
  readonly #capturesDialogs: boolean;
  #tab: Tab;

  constructor(page: Page, capturesDialogs: boolean) {
    this.#capturesDialogs = capturesDialogs;
    this.#tab = this.tabOf(page);
    this.journal = new Journal(page.context(), capturesDialogs);
    this.fittings = new Fittings(page.context());
  }

  /** The selected tab's Page. */
  get page(): Page {
    return this.#tab.page;
  }

  tabOf(page: Page): Tab {
    for (const known of this.#tabs.keys()) if (known.isClosed()) this.#tabs.delete(known);
    const tab = this.#tabs.get(page) ?? new Tab(page, this.#capturesDialogs);
    this.#tabs.set(page, tab);
    return tab;
  }

  /** Sends later requests to another tab. */
  select(page: Page): void {
    this.#tab = this.tabOf(page);
  }

  /** Lends `work` a way to perform the requests of one call. Input not yet sent when it ends never is. */
  async during<T>(holdings: Holdings, work: (perform: Perform) => Promise<T>): Promise<T> {
    const ending = new AbortController();
    try {
      return await work((name, request) => {
        const call: Call = { driver: this, tab: this.#tab, holdings, signal: ending.signal };
        return handlers[name as keyof Handlers](request as never, call);
      });
    } finally {
      ending.abort('the call has ended');
      for (const tab of this.#tabs.values()) tab.recorder.endCall();
    }
  }

  async dispose(): Promise<void> {
    await Promise.all([this.fences, this.journal, this.fittings, ...this.#tabs.values()].map((part) => part.dispose()));
  }
}
