// Any browser: the same probe, run through `evaluate` in the page's own world.
import type { ElementHandle, Frame, JSHandle, Page } from 'playwright-core';
import type { Probe } from '../probe/index.js';
import {
  frameShownBy,
  gone,
  type ProbeCall,
  probeSource,
  type Settled,
  type Transport,
  type Watch,
  type World,
} from './world.js';

export class PortableTransport implements Transport {
  readonly delegatesInput = true;
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  root(): Promise<World> {
    return PortableWorld.enter(this.#page.mainFrame());
  }

  watch(worlds: World[]): Watch {
    const frames = new Set([this.#page.mainFrame(), ...(worlds as PortableWorld[]).map((world) => world.ownFrame)]);
    let navigated = false;
    const note = (frame: Frame): void => {
      navigated ||= frames.has(frame);
    };
    this.#page.on('framenavigated', note);
    const settled = async (): Promise<Settled> => {
      const opened = await worlds[0]?.call('openedWindow').catch(() => undefined);
      // Playwright also reports a change of address within one document, which leaves the probe answering.
      return { navigated: navigated && opened === undefined, windows: opened ? 1 : 0, abandoned: false };
    };
    return { settled, stop: () => this.#page.off('framenavigated', note) };
  }

  async interrupt(): Promise<void> {}

  async dispose(): Promise<void> {}
}

class PortableWorld implements World {
  readonly ownFrame: Frame;
  readonly #probe: JSHandle<Probe>;

  private constructor(frame: Frame, probe: JSHandle<Probe>) {
    this.ownFrame = frame;
    this.#probe = probe;
  }

  static async enter(frame: Frame): Promise<PortableWorld> {
    return new PortableWorld(frame, await frame.evaluateHandle<Probe>(probeSource).catch(gone));
  }

  // JSON both ways: Playwright's own serialiser is several times slower on large values.
  readonly call: ProbeCall = async (method, ...args) => {
    const reply = await this.#probe
      .evaluate(
        async (probe, [name, json]) => {
          try {
            const given = (JSON.parse(json) as unknown[]).map((argument) => argument ?? undefined);
            return JSON.stringify({ value: await (probe[name] as (...all: unknown[]) => unknown)(...given) });
          } catch (error) {
            return JSON.stringify({ error: String(error) });
          }
        },
        [method, JSON.stringify(args)] as [keyof Probe, string],
      )
      .catch(gone);
    const { value, error } = JSON.parse(reply);
    if (error) throw new Error(`the probe failed: ${error}`);
    return value;
  };

  async frame(): Promise<Frame> {
    return this.ownFrame;
  }

  async handle(node: number): Promise<ElementHandle<Element> | null> {
    return (
      await this.#probe.evaluateHandle((probe, id) => probe.element(id) as Element, node).catch(gone)
    ).asElement();
  }

  async inner(node: number): Promise<World> {
    return PortableWorld.enter(await frameShownBy(this, node));
  }

  /** No public call lists listeners. In the page's own world the walk sees `onclick` properties instead. */
  async findListeners(): Promise<boolean> {
    return false;
  }

  async type(node: number, text: string, byKey: boolean, signal: AbortSignal): Promise<boolean> {
    for (const piece of byKey ? text : [text]) {
      signal.throwIfAborted();
      if (!(await this.call('insertText', node, piece, byKey))) return false;
    }
    return true;
  }
}
