// Chromium: the probe runs in an isolated world, where page scripts cannot reach or fool it.
import { randomUUID } from 'node:crypto';
import type { CDPSession, ElementHandle, Frame, Page } from 'playwright-core';
import { CdpWatch } from './cdp-watch.js';
import {
  frameShownBy,
  Gone,
  gone,
  type ProbeCall,
  probeSource,
  type Transport,
  type Watch,
  type World,
} from './world.js';

const WORLD_NAME = 'jev-browser';
const INSTALL = `globalThis.probe ??= ${probeSource}`;
const CLICK_EVENTS = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'contextmenu']);
/** An element that listens to more kinds of event than this is a framework's root, delegating for the whole page. */
const MOST_EVENT_KINDS = 24;
const MOST_LISTENERS = 2000;

export class CdpTransport implements Transport {
  readonly delegatesInput = false;
  readonly session: CDPSession;
  readonly #page: Page;
  readonly #mainFrameId: string;
  /** The sessions of frames that run in another process. */
  readonly #remote = new Map<Frame, CDPSession>();

  private constructor(page: Page, session: CDPSession, mainFrameId: string) {
    this.#page = page;
    this.session = session;
    this.#mainFrameId = mainFrameId;
  }

  static async attach(page: Page): Promise<CdpTransport> {
    const session = await page.context().newCDPSession(page);
    const [{ frameTree }] = await Promise.all([session.send('Page.getFrameTree'), prepare(session)]);
    return new CdpTransport(page, session, frameTree.frame.id);
  }

  root(): Promise<World> {
    return CdpWorld.enter(this, this.session, this.#mainFrameId, async () => this.#page.mainFrame());
  }

  async remoteSession(frame: Frame): Promise<CDPSession> {
    // A frame that navigates can change process, and leave its old session behind.
    void this.#remote.get(frame)?.detach().catch(ignore);
    for (const known of this.#remote.keys()) if (known.isDetached()) this.#remote.delete(known);
    const session = await this.#page.context().newCDPSession(frame);
    this.#remote.set(frame, session);
    await prepare(session);
    return session;
  }

  watch(worlds: World[]): Watch {
    const frames = (worlds as CdpWorld[]).map(({ session, frameId }) => ({ session, frameId }));
    return new CdpWatch([{ session: this.session, frameId: this.#mainFrameId }, ...frames]);
  }

  async interrupt(): Promise<void> {
    await this.session.send('Runtime.terminateExecution').catch(ignore);
  }

  async dispose(): Promise<void> {
    await Promise.allSettled([this.session, ...this.#remote.values()].map((session) => session.detach()));
  }
}

/** Puts the probe into each new document before the page's scripts, so that its guard listens first. */
function prepare(session: CDPSession): Promise<unknown> {
  const script = { source: INSTALL, worldName: WORLD_NAME };
  return Promise.all([session.send('Page.enable'), session.send('Page.addScriptToEvaluateOnNewDocument', script)]);
}

class CdpWorld implements World {
  readonly session: CDPSession;
  readonly frameId: string;
  readonly frame: () => Promise<Frame>;
  readonly #transport: CdpTransport;
  readonly #contextId: number;
  readonly #probeId: string;
  readonly #listening = new Set<number>();

  private constructor(
    transport: CdpTransport,
    session: CDPSession,
    frameId: string,
    frame: () => Promise<Frame>,
    contextId: number,
    probeId: string,
  ) {
    this.#transport = transport;
    this.session = session;
    this.frameId = frameId;
    this.frame = frame;
    this.#contextId = contextId;
    this.#probeId = probeId;
  }

  static async enter(
    transport: CdpTransport,
    session: CDPSession,
    frameId: string,
    frame: () => Promise<Frame>,
  ): Promise<CdpWorld> {
    const world = await session.send('Page.createIsolatedWorld', { frameId, worldName: WORLD_NAME }).catch(gone);
    const contextId = world.executionContextId;
    const { result, exceptionDetails } = await session
      .send('Runtime.evaluate', { expression: INSTALL, contextId })
      .catch(gone);
    if (exceptionDetails || !result.objectId) throw new Gone();
    return new CdpWorld(transport, session, frameId, frame, contextId, result.objectId);
  }

  readonly call: ProbeCall = async (method, ...args) =>
    (
      await this.#invoke(
        method,
        args.map((value) => ({ value })),
        true,
      )
    ).value;

  async #invoke(method: string, args: ({ value: unknown } | { objectId?: string })[], returnByValue: boolean) {
    const { result, exceptionDetails } = await this.session
      .send('Runtime.callFunctionOn', {
        objectId: this.#probeId,
        functionDeclaration: 'function (method, ...args) { return this[method](...args); }',
        arguments: [{ value: method }, ...args],
        returnByValue,
        awaitPromise: true,
      })
      .catch(gone);
    if (exceptionDetails)
      throw new Error(`the probe failed: ${exceptionDetails.exception?.description ?? exceptionDetails.text}`);
    return result;
  }

  async handle(node: number): Promise<ElementHandle<Element> | null> {
    const token = randomUUID();
    const [frame] = await Promise.all([this.frame(), this.call('offer', node, token)]);
    const handle = await frame.evaluateHandle((name) => {
      let found: EventTarget | undefined;
      const take = (event: Event): void => {
        [found] = event.composedPath();
      };
      addEventListener(`${name}!`, take, true);
      dispatchEvent(new Event(name));
      removeEventListener(`${name}!`, take, true);
      return found as Element;
    }, token);
    return handle.asElement();
  }

  async inner(node: number): Promise<World> {
    const { objectId } = await this.#invoke('element', [{ value: node }], false);
    if (!objectId) throw new Gone();
    const { frameId } = (await this.session.send('DOM.describeNode', { objectId }).catch(gone)).node;
    this.#release(objectId);
    if (!frameId) throw new Gone();
    const frame = (): Promise<Frame> => frameShownBy(this, node);
    return CdpWorld.enter(this.#transport, this.session, frameId, frame).catch(async () => {
      const remote = await this.#transport.remoteSession(await frame()).catch(gone);
      return CdpWorld.enter(this.#transport, remote, frameId, frame);
    });
  }

  async findListeners(): Promise<boolean> {
    const objectGroup = 'listeners';
    const [session, executionContextId] = [this.session, this.#contextId];
    // With no group on the document, Chromium does not serialise each listener's function.
    const isolated = (
      await session.send('Runtime.evaluate', { expression: 'document', contextId: executionContextId }).catch(gone)
    ).result.objectId;
    if (!isolated) return false;
    const { node } = await session.send('DOM.describeNode', { objectId: isolated }).catch(gone);
    this.#release(isolated);
    // Asked through the isolated world's document, Chromium lists the page's listeners and then crashes on a large walk.
    const { objectId } = (await session.send('DOM.resolveNode', { backendNodeId: node.backendNodeId }).catch(gone))
      .object;
    if (!objectId) return false;
    const { listeners } = await session
      .send('DOMDebugger.getEventListeners', { objectId, depth: -1, pierce: true })
      .catch(gone);
    this.#release(objectId);
    const kinds = new Map<number, Set<string>>();
    for (const { backendNodeId = 0, type } of listeners)
      kinds.set(backendNodeId, (kinds.get(backendNodeId) ?? new Set()).add(type));
    const found = [...kinds]
      .filter(
        ([id, types]) =>
          !this.#listening.has(id) &&
          types.size <= MOST_EVENT_KINDS &&
          [...types].some((type) => CLICK_EVENTS.has(type)),
      )
      .slice(0, MOST_LISTENERS);
    if (!found.length) return false;
    const resolving = found.map(([backendNodeId]) => {
      this.#listening.add(backendNodeId);
      return session.send('DOM.resolveNode', { backendNodeId, executionContextId, objectGroup }).catch(ignore);
    });
    const elements = (await Promise.all(resolving)).flatMap((resolved) =>
      resolved?.object.objectId ? { objectId: resolved.object.objectId } : [],
    );
    const { value } = await this.#invoke('markListening', elements, true);
    void session.send('Runtime.releaseObjectGroup', { objectGroup }).catch(ignore);
    return value;
  }

  async type(_node: number, text: string, byKey: boolean, signal: AbortSignal): Promise<boolean> {
    // The tab's session reaches the focused frame, whichever process it is in.
    const { session } = this.#transport;
    if (!byKey) await session.send('Input.insertText', { text });
    for (const key of byKey ? text : '') {
      signal.throwIfAborted();
      const known = /^[a-z\d ]$/i.test(key) ? { windowsVirtualKeyCode: key.toUpperCase().charCodeAt(0) } : {};
      await Promise.all([
        session.send('Input.dispatchKeyEvent', { type: 'keyDown', key, text: key, ...known }),
        session.send('Input.dispatchKeyEvent', { type: 'keyUp', key, ...known }),
      ]);
    }
    return true;
  }

  #release(objectId: string): void {
    void this.session.send('Runtime.releaseObject', { objectId }).catch(ignore);
  }
}

function ignore(): undefined {
  return undefined;
}
