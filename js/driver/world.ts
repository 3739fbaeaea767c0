// What the driver needs of a browser, whether it has CDP or only Playwright's public calls.
import type { ElementHandle, Frame } from 'playwright-core';
import type { Probe } from '../probe/index.js';

/** The probe, bundled into one expression by the build. */
declare const PROBE_SOURCE: string;
export const probeSource: string = PROBE_SOURCE;

/** The document that a world was in has been replaced. */
export class Gone extends Error {}

export function gone(cause: unknown): never {
  throw new Gone('the document was replaced', { cause });
}

export type ProbeCall = <Method extends keyof Probe>(
  method: Method,
  ...args: Parameters<Probe[Method]>
) => Promise<Awaited<ReturnType<Probe[Method]>>>;

/** The probe in one document. Every method rejects with `Gone` once that document is. */
export interface World {
  call: ProbeCall;
  frame(): Promise<Frame>;
  /** The caller disposes of it. */
  handle(node: number): Promise<ElementHandle<Element> | null>;
  /** The world of the document that an `<iframe>` shows. */
  inner(node: number): Promise<World>;
  /** Marks elements that have pointer listeners, and says whether any was new. */
  findListeners(): Promise<boolean>;
  /** Types into the focused element without the text reaching a report. False when the focus has left it. */
  type(node: number, text: string, byKey: boolean, signal: AbortSignal): Promise<boolean>;
}

export interface Transport {
  /** True when Playwright must send clicks and keys, because only it can tell that one started a navigation. */
  readonly delegatesInput: boolean;
  root(): Promise<World>;
  /** Starts noting the navigations and windows that input into `worlds` asks for. */
  watch(worlds: World[]): Watch;
  /** Stops a script that has hung the page. */
  interrupt(): Promise<void>;
  dispose(): Promise<void>;
}

export interface Settled {
  navigated: boolean;
  /** How many new tabs were asked for. */
  windows: number;
  /** A navigation ended with no document, as it does when it turns out to be a download. */
  abandoned: boolean;
}

export interface Watch {
  /** Waits for what was started. Call it after a round trip to the page, which flushes the page's events. */
  settled(): Promise<Settled>;
  stop(): void;
}

export async function frameShownBy(world: World, node: number): Promise<Frame> {
  const owner = await world.handle(node);
  const frame = await owner?.contentFrame().finally(() => owner.dispose());
  if (!frame) throw new Gone();
  return frame;
}
