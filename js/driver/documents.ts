// The documents of one tab that hold a probe, and the walk through all of them.
import { Fault } from '../errors.js';
import type { Observe } from '../generated/types.js';
import { within } from '../timing.js';
import { Gone, type Transport, type World } from './world.js';

/** A frame that takes longer is reported as unread, so that it cannot hold up the rest. */
const FRAME_MS = 2000;
/** How often a page that navigates while it is read is read again. */
const RETAKES = 5;

let lastId = 0;

export class ProbedDocument {
  /** Never reused, so a ref cannot outlive its document. */
  readonly id = ++lastId;
  readonly world: World;
  readonly owner: { document: ProbedDocument; node: number } | undefined;
  readonly inner = new Map<number, ProbedDocument>();
  /** The frames that did not answer, until they do. */
  readonly stalled = new Set<number>();

  constructor(world: World, owner?: ProbedDocument['owner']) {
    this.world = world;
    this.owner = owner;
  }

  /** This document, then those around it. */
  get lineage(): ProbedDocument[] {
    return [this, ...(this.owner?.document.lineage ?? [])];
  }

  get family(): ProbedDocument[] {
    return [this, ...[...this.inner.values()].flatMap((inner) => inner.family)];
  }
}

export class Documents {
  readonly #transport: Transport;
  #main: ProbedDocument | undefined;

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  get all(): ProbedDocument[] {
    return this.#main?.family ?? [];
  }

  find(id: number): ProbedDocument | undefined {
    return this.all.find((document) => document.id === id);
  }

  /** The JSON that `Page::parse` reads. */
  async walk(request: Observe): Promise<string> {
    for (let retake = 0; retake <= RETAKES; retake++) {
      try {
        this.#main ??= new ProbedDocument(await this.#transport.root());
        return `[${(await walkFrom(this.#main, request)).join(',')}]`;
      } catch (error) {
        if (!(error instanceof Gone)) throw error;
        this.#main = undefined;
      }
    }
    throw new Fault('STALE_SNAPSHOT', 'the page kept navigating while it was being read');
  }
}

async function walkFrom(document: ProbedDocument, request: Observe): Promise<string[]> {
  const walked = await document.world.call('walk', request);
  if ('invalidSelector' in walked) {
    throw new Fault('INVALID_SELECTOR', `${JSON.stringify(walked.invalidSelector)} is not a CSS selector`);
  }
  if ('tooLarge' in walked) throw new Fault('OBSERVATION_LIMIT', `a frame renders more than ${request.maxNodes} nodes`);
  const shown = new Set(walked.frames);
  // A frame that is hidden for now keeps its document, so that its refs hold when it is shown again.
  if (document.inner.size > shown.size + 50)
    for (const node of document.inner.keys()) if (!shown.has(node)) document.inner.delete(node);
  const inner = await Promise.all(
    walked.frames.map((node) => walkFrame(document, node, request, FRAME_MS + 20 * shown.size)),
  );
  return [entry(document.id, document.owner, walked.json), ...inner.flat()];
}

async function walkFrame(outer: ProbedDocument, node: number, request: Observe, ms: number): Promise<string[]> {
  const owner = { document: outer, node };
  const read = async (): Promise<string[] | undefined> => {
    for (let attempt = 0; attempt < 2; attempt++) {
      try {
        const document = outer.inner.get(node) ?? new ProbedDocument(await outer.world.inner(node), owner);
        outer.inner.set(node, document);
        return await walkFrom(document, request);
      } catch {
        outer.inner.delete(node);
      }
    }
    return undefined;
  };
  if (outer.stalled.has(node)) return [entry(0, owner, 'null')];
  outer.stalled.add(node);
  const reading = read().finally(() => outer.stalled.delete(node));
  return (await within(ms, reading)) ?? [entry(0, owner, 'null')];
}

function entry(id: number, owner: ProbedDocument['owner'], walk: string): string {
  const address = owner ? `{"document":${owner.document.id},"node":${owner.node}}` : 'null';
  return `{"document":${id},"owner":${address},"walk":${walk}}`;
}
