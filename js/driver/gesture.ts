// Performs one guarded input: aim, send, learn where it landed, and wait for the navigation that it started.
import type { Delivery, Gesture, Obstacle, Performed, Sent } from '../generated/types.js';
import type { ProbedDocument } from './documents.js';
import { type Sending, send } from './inputs.js';
import type { Connection, Tab } from './tab.js';
import { Gone } from './world.js';

/** How long a window that was asked for has to appear. */
const POPUP_MS = 3000;
/** Playwright announces a download a moment after the navigation that it replaces has ended. */
const DOWNLOAD_MS = 300;

export async function gesture(tab: Tab, request: Gesture, call: AbortSignal): Promise<Performed> {
  // Not `probing`: a dialog that this input opens is a result, where one that was open already is an error.
  const connection = await tab.probing(async (connected) => connected);
  const document = request.target && connection.documents.find(request.target.address.document);
  if (request.target && !document) return { obstacle: { kind: 'stale' } };
  // What a dialog has held up must not be sent once that dialog is answered.
  const abandoned = new AbortController();
  const signal = AbortSignal.any([call, abandoned.signal]);
  let known: Progress = {};
  const outcome = await following(tab, connection, document?.lineage ?? [], async (progress) => {
    known = progress;
    const sending: Sending = { ...connection, page: tab.page, request, document, signal, progress };
    const typed = request.input.kind === 'text' ? request.input.text : undefined;
    try {
      return await send(sending);
    } finally {
      // Also the round trip that flushes the page's navigation events.
      const finishing = (document?.lineage ?? connection.documents.all.slice(0, 1)).map(({ world }, depth) =>
        world.call('finish', depth === 0 ? request.target?.address.node : undefined, typed).catch(() => null),
      );
      progress.state = (await Promise.all(finishing))[0] ?? undefined;
    }
  });
  abandoned.abort('a dialog opened');
  if (!('kind' in outcome) && !known.delivery && !known.begun) throw tab.dialogPending();
  return 'kind' in outcome ? { obstacle: outcome } : { sent: outcome };
}

/** What is known of an input so far, in case a dialog or a navigation cuts it short. */
export interface Progress {
  /** Set once input is on its way. */
  delivery?: Promise<Delivery>;
  /** The probe has been asked to focus or set the target, which the page may answer with a dialog. */
  begun?: boolean;
  state?: Sent['state'];
  dropped?: Sent['dropped'];
  pointed?: Sent['pointed'];
}

/** Runs `cause`, then waits for the navigations and windows that it started. */
export async function following(
  tab: Tab,
  { transport }: Connection,
  documents: ProbedDocument[],
  cause: (progress: Progress) => Promise<Obstacle | undefined>,
): Promise<Obstacle | Sent> {
  const { recorder } = tab;
  const progress: Progress = {};
  const watch = transport.watch(documents.map(({ world }) => world));
  const popups = recorder.popupCount;
  recorder.listen();
  const run = async (): Promise<Obstacle | boolean> => {
    const obstacle = await cause(progress).catch((error): Obstacle | undefined => {
      if (progress.delivery && (error instanceof Gone || tab.page.isClosed())) return undefined;
      if (error instanceof Gone) return { kind: 'stale' };
      throw error;
    });
    if (obstacle) return obstacle;
    const { navigated, windows, abandoned } = await watch.settled();
    if (abandoned && !navigated) await recorder.changes.until(() => recorder.hasNews, DOWNLOAD_MS);
    await recorder.changes.until(
      () => recorder.popupCount >= popups + windows || (windows > 0 && recorder.hasNews),
      POPUP_MS,
    );
    return navigated;
  };
  try {
    const done = await recorder.unlessHeld(tab.connected(run)).catch((error) => {
      // A button that closes its own window has worked.
      if (progress.delivery && tab.page.isClosed()) return { value: true };
      throw error;
    });
    if (typeof done?.value === 'object') return done.value;
    // Only an input that got through can have opened a dialog or closed the tab.
    const delivery = done && !tab.page.isClosed() ? await (progress.delivery ?? 'delivered') : 'delivered';
    return {
      delivery,
      state: progress.state,
      dropped: progress.dropped,
      pointed: progress.pointed,
      navigated: done?.value ?? false,
      happenings: recorder.take(),
    };
  } finally {
    watch.stop();
  }
}
