// Dialogs, pop-up tabs and downloads of one tab. The caller's own listeners always come first.
import type { EventEmitter } from 'node:events';
import type { Download, Dialog as OpenDialog, Page } from 'playwright-core';
import { Fault } from '../errors.js';
import type { Dialog, Happenings } from '../generated/types.js';
import { Signal } from '../timing.js';

const MOST_DOWNLOADS = 200;

const pageIds = new WeakMap<Page, number>();
/** The dialog listeners of every `JevBrowser`, which must not take one another for the caller's. */
const ourListeners = new WeakSet<object>();
let lastPageId = 0;
let lastId = 0;

export function pageIdOf(page: Page): number {
  if (!pageIds.has(page)) pageIds.set(page, ++lastPageId);
  return pageIds.get(page) as number;
}

export class Recorder {
  readonly changes = new Signal();
  readonly downloads = new Map<number, Download>();
  readonly #page: Page;
  /** Whether what happens between calls is held for the next. */
  readonly #captures: boolean;
  #listening = false;
  #held: OpenDialog | undefined;
  #dialog: Dialog | undefined;
  #popups: Page[] = [];
  #started: number[] = [];

  constructor(page: Page, captures: boolean) {
    this.#page = page;
    this.#captures = captures;
    ourListeners.add(this.#onDialog);
    if (captures) this.listen();
    page.on('dialogclosed', this.#onDialogClosed);
  }

  get heldDialog(): Dialog | undefined {
    return this.#held && this.#dialog;
  }

  get popupCount(): number {
    return this.#popups.length;
  }

  get hasNews(): boolean {
    return !!this.#dialog || this.#popups.length + this.#started.length > 0;
  }

  /** Call before any input. A dialog listener stops Playwright from dismissing dialogs, so it is not always on. */
  listen(): void {
    if (this.#listening) return;
    this.#listening = true;
    this.#page.prependListener('dialog', this.#onDialog).on('popup', this.#onPopup).on('download', this.#onDownload);
  }

  endCall(): void {
    if (this.#captures) return;
    this.#stopListening();
    this.take();
  }

  take(): Happenings {
    const dialog = this.#dialog;
    if (!this.#held) this.#dialog = undefined;
    return {
      url: this.#page.url(),
      dialog,
      popups: this.#popups.splice(0).map((popup) => ({ pageId: pageIdOf(popup), url: popup.url() })),
      downloads: this.#started
        .splice(0)
        .map((id) => ({ id, filename: this.downloads.get(id)?.suggestedFilename() ?? '' })),
    };
  }

  /** Settles with `work`, unless a dialog that we hold blocks the page first. */
  async unlessHeld<T>(work: Promise<T>): Promise<{ value: T } | undefined> {
    const done = work.then((value) => ({ value }));
    done.catch(() => {});
    return (await this.changes.until(() => !!this.#held, undefined, done)) ? undefined : done;
  }

  async answer(id: number, accept: boolean, promptText?: string): Promise<void> {
    const held = this.#held;
    if (!held) throw new Fault('NO_DIALOG', 'no dialog is open');
    if (this.#dialog?.id !== id) throw new Fault('STALE_DIALOG', 'another dialog has replaced that one');
    this.closed(accept);
    await (accept ? held.accept(promptText) : held.dismiss()).catch(unlessHandled);
  }

  /** Notes the answer to a dialog, whoever gave it. */
  closed(accepted?: boolean): void {
    this.#held = undefined;
    if (this.#dialog) this.#dialog = { ...this.#dialog, pending: false, accepted };
  }

  async dispose(): Promise<void> {
    this.#stopListening();
    this.#page.off('dialogclosed', this.#onDialogClosed);
    await this.#held?.dismiss().catch(() => {});
  }

  #stopListening(): void {
    if (!this.#listening) return;
    this.#listening = false;
    this.#page.off('dialog', this.#onDialog).off('popup', this.#onPopup).off('download', this.#onDownload);
  }

  readonly #onDialog = (dialog: OpenDialog): void => {
    // The context's listeners have run by now, so one that was added with `once` shows only in its answer.
    const emitters = [this.#page, this.#page.context()] as unknown as EventEmitter[];
    const pending = emitters.every((emitter) =>
      emitter.listeners('dialog').every((listener) => ourListeners.has(listener)),
    );
    const [type, message, defaultValue] = [dialog.type(), dialog.message(), dialog.defaultValue()];
    this.#dialog = { id: ++lastId, type, message, defaultValue, pageId: pageIdOf(this.#page), pending };
    this.#held = pending ? dialog : undefined;
    this.changes.notify();
  };

  readonly #onDialogClosed = (dialog: OpenDialog): void => {
    if (dialog === this.#held) this.closed();
  };

  readonly #onPopup = (popup: Page): void => {
    this.#popups.push(popup);
    this.changes.notify();
  };

  readonly #onDownload = (download: Download): void => {
    this.downloads.set(++lastId, download);
    this.#started.push(lastId);
    for (const id of this.downloads.keys()) if (this.downloads.size > MOST_DOWNLOADS) this.downloads.delete(id);
    this.changes.notify();
  };
}

function unlessHandled(error: Error): void {
  if (!/already handled|No dialog is showing/.test(error.message)) throw error;
}
