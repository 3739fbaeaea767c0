// Follows, over CDP, the navigations and windows that an input asks for.
import type { CDPSession } from 'playwright-core';
import { Signal } from '../timing.js';
import type { Settled, Watch } from './world.js';

/** A navigation that was asked for and has not started by now never will: `mailto:`, or one that a script cancelled. */
const STARTING_MS = 1000;

interface FrameEvent {
  frameId?: string;
  frame?: { id: string };
  disposition?: string;
  url?: string;
}

export class CdpWatch implements Watch {
  readonly #changes = new Signal();
  readonly #pending = new Map<string, 'requested' | 'started'>();
  readonly #undo: (() => void)[] = [];
  #navigated = false;
  #abandoned = false;
  #windows = 0;

  constructor(frames: { session: CDPSession; frameId: string }[]) {
    const frameIds = new Set(frames.map(({ frameId }) => frameId));
    const end = (id: string): unknown => this.#pending.delete(id);
    const abandon = (id: string): void => {
      this.#abandoned = true;
      end(id);
    };
    const reactions: Record<string, (frameId: string, event: FrameEvent) => unknown> = {
      'Page.frameRequestedNavigation': (id, { disposition, url = '' }) =>
        disposition === 'currentTab' && /^(https?|file|blob|about):/.test(url) && this.#pending.set(id, 'requested'),
      'Page.frameStartedNavigating': (id) => this.#pending.set(id, 'started'),
      'Page.frameStartedLoading': (id) => this.#pending.has(id) && this.#pending.set(id, 'started'),
      'Page.frameNavigated': (id) => {
        this.#navigated = true;
        end(id);
      },
      'Page.frameStoppedLoading': (id) => this.#pending.get(id) === 'started' && abandon(id),
      'Page.navigatedWithinDocument': end,
      'Page.frameDetached': end,
      'Page.downloadWillBegin': abandon,
    };
    for (const session of new Set(frames.map((frame) => frame.session))) {
      this.#listen(session, 'Page.windowOpen', () => this.#windows++);
      this.#listen(session, 'close', () => this.#pending.clear());
      for (const [name, react] of Object.entries(reactions)) {
        this.#listen(session, name, (event) => {
          const frameId = event.frameId ?? event.frame?.id ?? '';
          if (frameIds.has(frameId)) react(frameId, event);
        });
      }
    }
  }

  async settled(): Promise<Settled> {
    const none = (state: string) => (): boolean => ![...this.#pending.values()].includes(state as 'started');
    await this.#changes.until(none('requested'), STARTING_MS);
    await this.#changes.until(none('started'));
    return { navigated: this.#navigated, windows: this.#windows, abandoned: this.#abandoned };
  }

  stop(): void {
    for (const undo of this.#undo.splice(0)) undo();
    this.#pending.clear();
    this.#changes.notify();
  }

  #listen(session: CDPSession, name: string, react: (event: FrameEvent) => unknown): void {
    const listener = (event: FrameEvent): void => {
      react(event);
      this.#changes.notify();
    };
    session.on(name as 'Page.frameDetached', listener);
    this.#undo.push(() => session.off(name as 'Page.frameDetached', listener));
  }
}
