// Runs commands for one `JevBrowser`: one at a time on each Page, until it is closed.
import type { Page } from 'playwright-core';
import { addon, type Core, native } from './addon.js';
import { Driver } from './driver/driver.js';
import { failure } from './errors.js';
import type { Commands } from './generated/types.js';
import { Holdings } from './held.js';
import { drain } from './pump.js';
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
  #running: { cancel: () => void; ended: Promise<unknown> } | undefined;
  #closing: Promise<void> | undefined;

  constructor(page: Page, options: { captureDialogs?: boolean }) {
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
    const holdings = new Holdings(this.#holdings);
    const pump = this.#core.start(name, holdings.stringify(args));
    const cancel = (): void => pump.cancel();
    const ended = this.driver.during(holdings, (perform) => drain(pump, perform));
    pagesInUse.add(page);
    signal?.addEventListener('abort', cancel);
    this.#running = { cancel, ended };
    try {
      return (await ended) as Commands[Name]['result'];
    } catch (error) {
      // Made here, the stack points at the caller's line.
      Error.captureStackTrace(error as Error, this.call);
      throw error;
    } finally {
      this.#running = undefined;
      signal?.removeEventListener('abort', cancel);
      pagesInUse.delete(page);
    }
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
