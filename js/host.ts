// Starts browsers for the CLI and MCP, and performs their driver requests. `crates/serve/src/host.rs` is the other half.
import { createRequire } from 'node:module';
import path from 'node:path';
import type { BrowserContext, Page, Request } from 'playwright-core';
import { Driver } from './driver/driver.js';
import { BrowserError, Fault } from './errors.js';
import { Holdings } from './held.js';
import { type BrowserOptions, type Opened, open } from './launch.js';
import type { Perform } from './pump.js';
import { Signal, within } from './timing.js';

/** `newTab` leaves an attached browser's own tabs alone. */
type Options = BrowserOptions & { newTab?: boolean };

/** How long a driver gets to let go of a page that may be hung. */
const GRACE_MS = 1000;
/** Rust handles signals, so that a profile is written out before the process ends. */
const NO_SIGNALS = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };

/** The one browser, and the numbers of the contexts that are using it. */
interface Shared {
  opened: Promise<Opened>;
  users: Set<number>;
  isGone: boolean;
}

/** A browser context with its driver, running one call at a time. */
class Seat {
  readonly shared: Shared;
  readonly #driver: Driver;
  readonly #dispose: () => Promise<void>;
  readonly #fetches = new Set<Request>();
  readonly #fetchEnded = new Signal();
  #hasFetched = false;
  #isClosed = false;
  #call: { perform: Perform; end: () => void } | undefined;

  constructor(shared: Shared, page: Page, dispose: () => Promise<void>) {
    this.shared = shared;
    this.#driver = new Driver(page, true);
    this.#dispose = dispose;
    this.#watchFetches(page.context());
    page.context().on('close', () => {
      this.#isClosed = true;
    });
  }

  /** False when the browser or the context has gone. */
  begin(): boolean {
    if (this.#isClosed || this.shared.isGone) return false;
    this.#fetches.clear();
    this.#hasFetched = false;
    void this.#driver.during(
      new Holdings(),
      (perform) =>
        new Promise<void>((end) => {
          this.#call = { perform, end };
        }),
    );
    return true;
  }

  perform(name: string, request: unknown): Promise<unknown> {
    if (!this.#call) throw new Fault('CANCELLED', 'the call has ended');
    return this.#call.perform(name, request);
  }

  async awaitFetches(ms: number): Promise<boolean> {
    await this.#fetchEnded.until(() => this.#fetches.size === 0, ms);
    const hasFetched = this.#hasFetched;
    this.#hasFetched = false;
    return hasFetched;
  }

  end(): void {
    this.#call?.end();
    this.#call = undefined;
  }

  async close(): Promise<void> {
    await within(GRACE_MS, this.#driver.dispose()).catch(() => {});
    await this.#dispose().catch(() => {});
  }

  #watchFetches(context: BrowserContext): void {
    const ended = (request: Request): void => {
      if (this.#fetches.delete(request)) this.#fetchEnded.notify();
    };
    context.on('requestfinished', ended).on('requestfailed', ended);
    context.on('request', (request) => {
      if (!this.#call || !['fetch', 'xhr'].includes(request.resourceType())) return;
      this.#fetches.add(request);
      this.#hasFetched = true;
    });
  }
}

let current: Shared | undefined;
/** A new browser waits for the last to exit, which may hold the same profile. */
let released: Promise<void> = Promise.resolve();
const opening = new Map<number, Promise<Seat>>();
const seats = new Map<number, Seat>();

function share(options: Options): Shared {
  if (current && !current.isGone) return current;
  const opened = released.then(() => open({ ...options, launchOptions: { ...options.launchOptions, ...NO_SIGNALS } }));
  const shared: Shared = { opened, users: new Set(), isGone: false };
  const lose = (): void => {
    shared.isGone = true;
  };
  opened.then(({ page }) => page.context().browser()?.on('disconnected', lose), lose);
  current = shared;
  return shared;
}

async function seat(context: number, options: Options): Promise<Seat> {
  const shared = share(options);
  shared.users.add(context);
  try {
    const { page } = await shared.opened;
    const first = page.context();
    const lasts = options.userDataDir || options.cdpEndpoint || options.wsEndpoint;
    if (context === 0 && lasts) {
      const own = options.newTab || page.isClosed() ? await first.newPage() : page;
      return new Seat(shared, own, async () => (options.newTab ? own.close() : undefined));
    }
    if (!lasts && shared.users.size === 1 && !page.isClosed()) return new Seat(shared, page, () => first.close());
    const fresh = await first.browser()?.newContext({ storageState: options.storageState, ...options.contextOptions });
    if (!fresh) throw new Fault('CONFIG', 'this browser keeps a profile, and has no room for a second session');
    return new Seat(shared, await fresh.newPage(), () => fresh.close());
  } catch (error) {
    await leave(shared, context);
    throw error instanceof BrowserError ? new Fault(error.code, error.message.replace(/^\w+: /, '')) : error;
  }
}

async function leave(shared: Shared, context: number): Promise<void> {
  shared.users.delete(context);
  if (shared.users.size > 0) return;
  shared.isGone = true;
  released = shared.opened.then(({ release }) => release()).catch(() => {});
  await released;
}

interface Asked {
  context: number;
  options: Options;
  name: string;
  request: unknown;
  ms: number;
}

function seatOf(context: number): Seat {
  const found = seats.get(context);
  if (!found) throw new Fault('CLOSED', 'no browser is open');
  return found;
}

const requests: Record<string, (asked: Asked) => unknown> = {
  async open({ context, options }) {
    // A launch that Rust gave up on is still under way, and is taken up again.
    const started = opening.get(context) ?? seat(context, options);
    opening.set(context, started);
    started.catch(() => opening.delete(context));
    seats.set(context, await started);
    const browser = (await seatOf(context).shared.opened).page.context().browser();
    return browser ? `${browser.browserType().name()} ${browser.version()}` : 'browser';
  },

  begin: ({ context }) => seatOf(context).begin(),
  perform: ({ context, name, request }) => seatOf(context).perform(name, request),
  awaitFetches: ({ context, ms }) => seatOf(context).awaitFetches(ms),
  end: ({ context }) => seatOf(context).end(),

  async close({ context }) {
    const closing = await opening.get(context)?.catch(() => {});
    opening.delete(context);
    seats.delete(context);
    if (!closing) return;
    await closing.close();
    await leave(closing.shared, context);
  },

  playwright() {
    const require = createRequire(import.meta.url);
    try {
      const manifest = require.resolve('playwright-core/package.json');
      return { version: require(manifest).version, cli: path.join(path.dirname(manifest), 'cli.js') };
    } catch {
      throw new Fault('CONFIG', 'playwright-core is not installed\nRun "npm install playwright-core".');
    }
  },
};

export const perform: Perform = async (name, request) => requests[name]?.(request as Asked);
