// The Playwright and probe calls behind each kind of input.
import type { ElementHandle, Page } from 'playwright-core';
import { Fault } from '../errors.js';
import type { Delivery, Gesture, GuardedTarget, Input, Obstacle } from '../generated/types.js';
import type { Device } from '../probe/guard.js';
import type { Aimed } from '../probe/index.js';
import { within } from '../timing.js';
import type { ProbedDocument } from './documents.js';
import type { Progress } from './gesture.js';
import type { Connection } from './tab.js';
import { Gone } from './world.js';

export interface Sending extends Connection {
  page: Page;
  request: Gesture;
  document: ProbedDocument | undefined;
  signal: AbortSignal;
  progress: Progress;
}

interface Targeted extends Sending {
  document: ProbedDocument;
  target: GuardedTarget;
}

type Of<Kind extends Input['kind']> = Extract<Input, { kind: Kind }>;

const CHOOSER_MS = 3000;
const DELIVERED = Promise.resolve('delivered' as const);

export async function send(sending: Sending): Promise<Obstacle | undefined> {
  const { document, request, progress } = sending;
  const { input, target } = request;
  if (!document || !target) {
    progress.delivery = DELIVERED;
    for (const key of input.kind === 'keys' ? input.keys : []) await pressKey(sending, key);
    return undefined;
  }
  const targeted = { ...sending, document, target };
  if (input.kind === 'click') return click(targeted, input);
  if (input.kind === 'hover') return hover(targeted);
  if (input.kind === 'pickFiles') return pickFiles(targeted, input);
  if (input.kind === 'drag') return drag(targeted, input);
  if (document.owner && request.checksCover) {
    const aimed = await aim(document, target);
    if ('kind' in aimed) return aimed;
  }
  const { world } = document;
  sending.signal.throwIfAborted();
  progress.begun = true;
  const obstacle = await world.call('begin', target.witnesses, input, request.checksCover);
  if (obstacle) return obstacle;
  if (input.kind === 'files') {
    await withHandle(document, target.address.node, (handle) => {
      sending.signal.throwIfAborted();
      return handle.setInputFiles(input.paths);
    });
  }
  progress.delivery = DELIVERED;
  if (input.kind === 'keys') await press(targeted, input.keys);
  if (input.kind === 'text' && input.text === '') await press(targeted, input.replaces ? ['Backspace'] : []);
  else if (input.kind === 'text') {
    commit(targeted);
    const typed = await world.type(target.address.node, input.text, input.byKey, sending.signal);
    // Text that the probe inserts itself is not trusted input, so the guard does not see it.
    if (sending.transport.delegatesInput) progress.delivery = Promise.resolve(typed ? 'delivered' : 'interrupted');
  }
  return undefined;
}

/** A point of the tab's viewport at which the pointer reaches the target, through every frame on the way. */
async function aim(document: ProbedDocument, target: GuardedTarget, device?: Device): Promise<Aimed | Obstacle> {
  const aimed = await aimThroughFrames(document, target, device);
  if (!document.owner || ('kind' in aimed ? aimed.kind === 'stale' : !aimed.scrolled)) return aimed;
  // The target may be in view of its frame while the frame is not.
  if ('kind' in aimed) await document.world.call('begin', target.witnesses, { kind: 'reveal' }, false);
  // The browser routes input to frames by what it last drew.
  await within(300, Promise.all(document.lineage.map(({ world }) => world.call('nextFrame'))));
  return aimThroughFrames(document, target, device);
}

async function aimThroughFrames(
  document: ProbedDocument,
  target: GuardedTarget,
  device?: Device,
): Promise<Aimed | Obstacle> {
  let aimed = await document.world.call('aim', target.witnesses, device);
  for (let owner = document.owner; owner && !('kind' in aimed); owner = owner.document.owner) {
    aimed = await owner.document.world.call('throughFrame', owner.node, aimed, device);
    if ('kind' in aimed && aimed.kind === 'covered') return { ...aimed, document: owner.document.id };
  }
  return aimed;
}

/** The last step before input leaves: from here on it counts as sent. */
function commit({ document, signal, progress, transport }: Targeted): void {
  signal.throwIfAborted();
  // Over CDP the tab's own guard always answers before a navigation that the input caused. Any other
  // document can be taken away by the input first.
  const ifGone: Delivery = document.owner || transport.delegatesInput ? 'delivered' : 'unseen';
  const verdicts = document.lineage.map(({ world }) => world.call('delivery').catch(() => ifGone));
  progress.delivery = Promise.all(verdicts).then((all) => all.find((verdict) => verdict !== 'unseen') ?? 'unseen');
}

async function click(targeted: Targeted, { button, count, modifiers }: Of<'click'>): Promise<Obstacle | undefined> {
  const { page, document, target, transport } = targeted;
  const aimed = await aim(document, target, count > 1 ? 'twice' : 'pointer');
  if ('kind' in aimed) return aimed;
  targeted.progress.pointed = aimed.pointed;
  const options = { button, clickCount: count };
  for (const modifier of modifiers) await page.keyboard.down(modifier);
  try {
    if (transport.delegatesInput) {
      await withHandle(document.lineage.at(-1) ?? document, aimed.surface, (handle) => {
        commit(targeted);
        return handle.click({ ...options, position: aimed.offset, force: true, timeout: 0 });
      });
    } else {
      commit(targeted);
      await page.mouse.click(aimed.point.x, aimed.point.y, options);
    }
  } finally {
    for (const modifier of modifiers) await page.keyboard.up(modifier);
  }
  return undefined;
}

async function hover(targeted: Targeted): Promise<Obstacle | undefined> {
  const aimed = await aim(targeted.document, targeted.target, 'hover');
  if ('kind' in aimed) return aimed;
  commit(targeted);
  await targeted.page.mouse.move(aimed.point.x, aimed.point.y);
  return undefined;
}

async function press(targeted: Targeted, keys: string[]): Promise<void> {
  const { document, target, transport } = targeted;
  if (!keys.length) return;
  commit(targeted);
  const [only] = keys;
  if (transport.delegatesInput && only && keys.length === 1) {
    return withHandle(document, target.address.node, (handle) => pressKey(targeted, only, handle));
  }
  for (const key of keys) await pressKey(targeted, key);
}

async function pressKey({ page, signal }: Sending, chord: string, on?: ElementHandle): Promise<void> {
  signal.throwIfAborted();
  try {
    await (on ? on.press(chord, { timeout: 0 }) : page.keyboard.press(chord));
  } catch (error) {
    // Playwright presses the modifiers before it finds that it does not know the key.
    await Promise.allSettled(
      chord
        .split('+')
        .slice(0, -1)
        .map((modifier) => page.keyboard.up(modifier)),
    );
    throw error;
  }
}

async function pickFiles(targeted: Targeted, { paths }: Of<'pickFiles'>): Promise<Obstacle | undefined> {
  const opening = targeted.page.waitForEvent('filechooser', { timeout: CHOOSER_MS }).catch(() => undefined);
  const obstacle = await click(targeted, { kind: 'click', button: 'left', count: 1, modifiers: [] });
  if (obstacle) return obstacle;
  const chooser = await opening;
  if (!chooser) throw new Fault('NO_FILE_CHOOSER', 'the element was clicked, but no file chooser opened');
  targeted.signal.throwIfAborted();
  await chooser.setFiles(paths);
  return undefined;
}

async function drag(targeted: Targeted, { to }: Of<'drag'>): Promise<Obstacle | undefined> {
  const { page, document, target, documents, progress } = targeted;
  const landing = documents.find(to.address.document);
  if (!landing) return { kind: 'stale' };
  const reachable = await aim(landing, to);
  if ('kind' in reachable) return reachable;
  const start = await aim(document, target, 'grab');
  if ('kind' in start) return start;
  await page.mouse.move(start.point.x, start.point.y);
  commit(targeted);
  await page.mouse.down();
  try {
    if ((await Promise.all([progress.delivery, document.world.call('finish')]))[0] !== 'delivered') return undefined;
    await landing.world.call('watchDrop', to.address.node);
    // Libraries start a drag only past some distance, and place the item on each move and frame.
    await page.mouse.move(start.point.x + 8, start.point.y + 8, { steps: 2 });
    await within(200, document.world.call('nextFrame'));
    const again = await aim(landing, to);
    if (targeted.signal.aborted || ('kind' in again && again.kind === 'stale')) {
      // Put it back, rather than drop it on whatever has taken the destination's place.
      progress.delivery = Promise.resolve('interrupted');
      await page.mouse.move(start.point.x, start.point.y);
      return undefined;
    }
    // The destination may be covered by the very thing that is being dragged.
    const { point } = 'kind' in again ? reachable : again;
    await page.mouse.move(point.x, point.y, { steps: 6 });
    await within(200, document.world.call('nextFrame'));
    await page.mouse.move(point.x + 1, point.y + 1);
    await within(200, document.world.call('nextFrame'));
  } finally {
    await page.mouse.up();
  }
  progress.dropped = (await landing.world.call('dropped')) ?? undefined;
  return undefined;
}

export async function withHandle<T>(
  document: ProbedDocument,
  node: number,
  use: (handle: ElementHandle<Element>) => Promise<T>,
): Promise<T> {
  const handle = await document.world.handle(node);
  if (!handle) throw new Gone();
  try {
    return await use(handle);
  } finally {
    void handle.dispose().catch(() => {});
  }
}
