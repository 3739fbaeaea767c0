// Runs commands for one `JevBrowser`: one at a time on each Page, until it is closed.
import type { Page } from 'playwright-core';
import { addon, type Core, native, type Pump } from './addon.js';
import { Driver } from './driver/driver.js';
import { failure } from './errors.js';
import type { Commands } from './generated/types.js';
import { Holdings } from './held.js';
import { drain } from './pump.js';
import { CallSite } from './report/call-site.js';
import { inStep, type Reported } from './report/step.js';
import { within } from './timing.js';

export interface CallOptions {
  signal?: AbortSignal;
  /** The time for this call; 0 means no limit. */
  timeoutMs?: number;
  /** The most candidates that one question to a provider holds. */
  maxCandidates?: number;
}

/** How long closing waits for a call in flight to stop. */
const GRACE_MS = 1000;

const pagesInUse = new WeakSet<Page>();

export class Runner {
  readonly driver: Driver;
  readonly #core: Core;
  readonly #holdings = new Holdings();
  readonly #reports: boolean;
  #running: { cancel: () => void; ended: Promise<unknown> } | undefined;
  #closing: Promise<void> | undefined;

  constructor(page: Page, { report = true, ...options }: { captureDialogs?: boolean; report?: boolean }) {
    this.#reports = report;
    this.#core = native(() => new (addon().Core)(this.#holdings.stringify(options)));
    this.driver = new Driver(page, options.captureDialogs ?? false);
  }

  get isClosed(): boolean {
    return this.#closing !== undefined;
  }

  async call<Name extends keyof Commands>(
    name: Name,
    options: CallOptions & Record<string, unknown>,
  ): Promise<Commands[Name]['result']> {
    const { signal, ...args } = options;
    const { page } = this.driver;
    if (this.isClosed) throw failure('CLOSED', `${name} was called after close`);
    if (signal?.aborted) throw failure('CANCELLED', 'the call was cancelled', signal.reason);
    if (pagesInUse.has(page)) throw failure('BUSY', `${name} was called while another call is using this Page`);
    const site = new CallSite();
    const holdings = new Holdings(this.#holdings);
    const json = holdings.stringify(args);
    const stop = new AbortController();
    const cancel = (): void => stop.abort();
    const work = (): Promise<unknown> =>
      this.#drain(this.#core.start(name, json), holdings, stop.signal).catch((error: Error) => {
        site.blame(error);
        throw error;
      });
    const reported: Reported = {
      site,
      title: () => this.#core.title(name, json),
      explain: (error) => this.#drain(this.#core.explain(JSON.stringify(error)), holdings, stop.signal),
      page: () => this.driver.page,
    };
    pagesInUse.add(page);
    signal?.addEventListener('abort', cancel);
    try {
      this.#running = { cancel, ended: this.#reports ? inStep(reported, work) : work() };
      return (await this.#running.ended) as Commands[Name]['result'];
    } finally {
      this.#running = undefined;
      signal?.removeEventListener('abort', cancel);
      pagesInUse.delete(page);
    }
  }

  #drain<T>(pump: Pump, holdings: Holdings, stop: AbortSignal): Promise<T> {
    if (stop.aborted) pump.cancel();
    stop.addEventListener('abort', () => pump.cancel());
    return this.driver.during(holdings, (perform) => drain(pump, perform)) as Promise<T>;
  }

  selectors(ref: string): string[] {
    if (this.isClosed) throw failure('CLOSED', 'locator was called after close');
    return JSON.parse(native(() => this.#core.selector(String(ref))));
  }

  /** `release` ends whatever the `JevBrowser` started. */
  close(release?: () => Promise<void>): Promise<void> {
    this.#closing ??= (async () => {
      this.#running?.cancel();
      await within(
        GRACE_MS,
        Promise.allSettled([this.#running?.ended]).then(() => this.driver.dispose()),
      );
      await release?.();
    })();
    return this.#closing;
  }
}
