// One handler for each request that Rust can make. The generated `Requests` type keeps the set whole.
import { randomUUID } from 'node:crypto';
import type { Locator } from 'playwright-core';
import { briefly, Fault } from '../errors.js';
import type { Address, Happenings, Requests } from '../generated/types.js';
import type { Holdings } from '../held.js';
import { RawJson } from '../pump.js';
import { within } from '../timing.js';
import type { Driver } from './driver.js';
import { following, gesture } from './gesture.js';
import { withHandle } from './inputs.js';
import type { Tab } from './tab.js';

export interface Call {
  driver: Driver;
  tab: Tab;
  holdings: Holdings;
  /** Aborts when the call has ended, however it ended. */
  signal: AbortSignal;
}

export type Handlers<Names extends keyof Requests = keyof Requests> = {
  [Name in Names]: (
    request: Requests[Name]['request'],
    call: Call,
  ) => Promise<RawJson | (Requests[Name]['reply'] extends null ? unknown : Requests[Name]['reply'])>;
};

/** Lets a burst of changes finish, so that a busy page is not read at every one. */
const BURST_MS = 12;

export const pageHandlers = {
  observe: async (request, { tab }) => new RawJson(await tab.probing(({ documents }) => documents.walk(request))),

  findListeners: (_, { tab }) =>
    tab.probing(async ({ documents }) => {
      const searches = documents.all.map(({ world }) => within(1000, world.findListeners()).catch(() => false));
      return (await Promise.all(searches)).includes(true);
    }),

  awaitChange: ({ ms }, { tab }) =>
    tab.probing(async ({ documents }) => {
      const signs = documents.all.slice(0, 8).map(({ world }) => world.call('changed').catch(() => {}));
      await Promise.all([
        within(ms, Promise.race(signs)),
        new Promise((done) => setTimeout(done, Math.min(ms, BURST_MS))),
      ]);
    }),

  steady: ({ address, ms }, { tab }) =>
    tab.probing(async ({ documents }) => {
      const document = address && documents.find(address.document);
      const waiting = document
        ? withHandle(document, address.node, (handle) => handle.hover({ trial: true, timeout: ms }))
        : tab.page.locator(':root').waitFor({ state: 'attached', timeout: ms });
      // Rust looks again either way, and reports what is in the way itself.
      await waiting.catch(() => {});
    }),

  inspect: ({ address, typed }, { tab }) =>
    tab.probing(
      async ({ documents }) =>
        (await documents
          .find(address.document)
          ?.world.call('state', address.node, typed)
          .catch(() => null)) ?? null,
    ),

  resolve: (request, { tab, holdings }) => {
    if ('locator' in request) return addressOf(tab, holdings.get<Locator>(request.locator));
    const frame = tab.page.frames()[request.selector.frame];
    if (!frame) throw new Fault('INVALID_ARGUMENT', `there is no frame ${request.selector.frame}`);
    return addressOf(tab, frame.locator(request.selector.selector));
  },

  gesture: (request, { tab, signal }) => gesture(tab, request, signal),

  async awaitHappening({ ms }, { tab: { recorder } }) {
    if (ms > 0) await recorder.changes.until(() => recorder.hasNews, ms);
    return recorder.take();
  },

  answerDialog: ({ id, accept, promptText }, { tab }) =>
    tab.connected(async (connection) => {
      const [main] = connection.documents.all;
      tab.recorder.listen();
      // Answering comes first and at once, or the dialog would still count as holding the page.
      const answered = tab.recorder.answer(id, accept, promptText);
      const outcome = await following(tab, connection, [], async () => {
        await answered;
        await main?.world.call('finish').catch(() => {});
        return undefined;
      });
      await answered;
      return 'kind' in outcome ? tab.recorder.take() : outcome.happenings;
    }),

  saveDownload: async ({ id, path }, { tab }) => tab.recorder.downloads.get(id)?.saveAs(path),

  goto: ({ url }, { tab }) => navigating(tab, (options) => tab.page.goto(url, options)),

  async callBack({ function: held, argument, timeoutMs }, { tab, holdings, signal }) {
    try {
      return (
        (await holdings.get<(...args: unknown[]) => unknown>(held)(argument ?? tab.page, { signal, timeoutMs })) ===
        true
      );
    } catch (error) {
      throw new Fault('OPERATION_FAILED', `a callback threw: ${briefly(error)}`, error);
    }
  },
} satisfies Partial<Handlers>;

/** The probe's address for the one element that a Locator matches now. */
export function addressOf(tab: Tab, locator: Locator): Promise<Address> {
  return tab.probing(async ({ documents }) => {
    const count = await locator.count().catch((error) => {
      throw new Fault('INVALID_SELECTOR', briefly(error));
    });
    if (count !== 1) throw new Fault(count ? 'AMBIGUOUS_TARGET' : 'NO_MATCH', `${locator} matches ${count} elements`);
    for (const fresh of [false, true]) {
      // A walk is what puts the probe into new documents.
      if (fresh) await documents.walk({ marks: [], exclude: [], maxNodes: Number.MAX_SAFE_INTEGER });
      const token = randomUUID();
      const probed = documents.all;
      await Promise.allSettled(probed.map(({ world }) => within(1000, world.call('expect', token))));
      await locator.dispatchEvent(token, {}, { timeout: 1000 });
      const nodes = await Promise.all(
        probed.map(({ world }) => within(1000, world.call('received')).catch(() => null)),
      );
      const found = probed.find((_, at) => nodes[at]);
      if (found) return { document: found.id, node: nodes[probed.indexOf(found)] as number };
    }
    throw new Fault('NO_MATCH', `${locator} is in a frame that is not shown`);
  });
}

/** Leaves the page, whatever holds it, and waits as far as `DOMContentLoaded`, a dialog or a download. */
export async function navigating(
  tab: Tab,
  go: (options: { waitUntil: 'domcontentloaded'; timeout: number }) => Promise<unknown>,
): Promise<Happenings> {
  const { recorder } = tab;
  if (recorder.heldDialog) await recorder.answer(recorder.heldDialog.id, false);
  recorder.take();
  recorder.listen();
  await tab.unstick();
  await recorder
    .unlessHeld(tab.connected(() => go({ waitUntil: 'domcontentloaded', timeout: 0 })))
    .catch(async (error) => {
      if (/Download is starting/.test(error.message)) return recorder.changes.until(() => recorder.hasNews, 1000);
      throw error instanceof Fault ? error : new Fault('NAVIGATION_FAILED', briefly(error));
    });
  return recorder.take();
}
