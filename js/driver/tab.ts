// One Playwright Page, with the probes and listeners that the driver keeps on it.
import type { Page } from 'playwright-core';
import { Fault } from '../errors.js';
import { within } from '../timing.js';
import { CdpTransport } from './cdp.js';
import { Documents } from './documents.js';
import { Recorder } from './happenings.js';
import { PortableTransport } from './portable.js';
import type { Transport } from './world.js';

export interface Connection {
  transport: Transport;
  documents: Documents;
}

export class Tab {
  readonly page: Page;
  readonly recorder: Recorder;
  #connection: Promise<Connection> | undefined;
  #crashed = false;
  /** Probe calls that have not come back; any left when a call ends may mean a hung page. */
  #unanswered = 0;

  constructor(page: Page, capturesDialogs: boolean) {
    this.page = page;
    this.recorder = new Recorder(page, capturesDialogs);
  }

  /** Runs `work` on a page that is open and not blocked by a dialog, and fails as soon as either changes. */
  async probing<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    const done = this.recorder.heldDialog ? undefined : await this.recorder.unlessHeld(this.connected(work));
    if (done) return done.value;
    throw this.dialogPending();
  }

  dialogPending(): Fault {
    const { type, message } = this.recorder.heldDialog ?? {};
    // Not escaped: Rust must see a value as it was typed in order to mask it.
    return new Fault('DIALOG_PENDING', `the ${type} dialog "${message?.slice(0, 2000).replace(/\s+/g, ' ')}" is open`);
  }

  /** Runs `work` on a page that is open. */
  async connected<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    this.#checkOpen();
    this.#unanswered++;
    const running = this.#connect()
      .then(work)
      .finally(() => this.#unanswered--);
    try {
      // A crashed renderer never answers, so its calls would hang.
      await this.recorder.changes.until(() => this.#crashed, undefined, running);
    } catch {}
    this.#checkOpen();
    return running;
  }

  /** Frees a page whose script has kept an earlier call from being answered. */
  async unstick(): Promise<void> {
    if (this.#unanswered === 0 || this.recorder.heldDialog) return;
    const connection = await within(100, this.#connect());
    await within(1000, connection?.transport.interrupt() ?? Promise.resolve());
  }

  async dispose(): Promise<void> {
    this.page.off('crash', this.#onCrash);
    await this.recorder.dispose();
    await this.unstick().catch(() => {});
    await this.#connection?.then(({ transport }) => transport.dispose()).catch(() => {});
  }

  #checkOpen(): void {
    if (this.page.isClosed()) throw new Fault('TAB_CLOSED', 'the tab is closed');
    if (this.#crashed) throw new Fault('TAB_CLOSED', 'the tab has crashed');
  }

  #connect(): Promise<Connection> {
    this.#connection ??= this.#attach().catch((error) => {
      this.#connection = undefined;
      throw error;
    });
    return this.#connection;
  }

  async #attach(): Promise<Connection> {
    this.page.off('crash', this.#onCrash).on('crash', this.#onCrash);
    const name = this.page.context().browser()?.browserType().name() ?? 'chromium';
    const portable = name !== 'chromium' || process.env.JEV_PORTABLE === '1';
    const transport = portable ? new PortableTransport(this.page) : await CdpTransport.attach(this.page);
    if (transport instanceof CdpTransport) {
      transport.session.on('Page.javascriptDialogClosed', ({ result }) => this.recorder.closed(result));
    }
    return { transport, documents: new Documents(transport) };
  }

  readonly #onCrash = (): void => {
    this.#crashed = true;
    this.recorder.changes.notify();
  };
}
