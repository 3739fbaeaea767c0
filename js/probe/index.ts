// The in-page script. Everything here takes and returns plain data, with elements as numbers.
import type { ControlState, Input, Obstacle, Witnesses } from '../generated/types.js';
import { aimAt, type Point, throughFrame } from './aim.js';
import { changed } from './changes.js';
import { concealed } from './concealed.js';
import { assign, choose, focus, insertText, scroll, selectContent, stateOf } from './controls.js';
import { deepActiveElement } from './dom.js';
import { dropped, watchDrop } from './drop.js';
import { arm, type Device, delivery, disarm, listen, openedWindow } from './guard.js';
import { elementOf, idOf } from './nodes.js';
import { INTERACTIVE, roleOf } from './roles.js';
import { listening, walk } from './walk.js';
import { witnessed } from './witness.js';

export interface Aimed {
  point: Point;
  /** The element under the point, and the point within its padding box. */
  surface: number;
  offset: Point;
  /** What takes the pointer, in the target's own document. */
  pointed: number;
  scrolled: boolean;
}

function aimed({ x, y }: Point, surface: Element, scrolled: boolean, pointed: number): Aimed {
  const box = surface.getBoundingClientRect();
  const offset = { x: x - box.left - surface.clientLeft, y: y - box.top - surface.clientTop };
  return { point: { x, y }, surface: idOf(surface), pointed, offset, scrolled };
}

const STALE: Obstacle = { kind: 'stale' };

let received: Element | undefined;
let expecting = new AbortController();

const probe = {
  walk,
  changed,
  concealed,
  delivery,
  openedWindow,
  dropped,
  watchDrop: (node: number): void => watchDrop(elementOf(node)),
  element: elementOf,

  /** Brings the target under the pointer's reach, and guards it against the input that follows. */
  aim(witnesses: Witnesses, device?: Device): Aimed | Obstacle {
    const element = witnessed(witnesses);
    if (!element) return STALE;
    const aim = aimAt(element);
    if ('kind' in aim) return aim;
    if (device) arm(device, { element, witnesses, aim });
    return aimed(aim, aim.pointed, aim.scrolled, idOf(aim.pointed));
  },

  throughFrame(frame: number, { point, scrolled, pointed }: Aimed, device?: Device): Aimed | Obstacle {
    const element = elementOf(frame);
    if (!element) return STALE;
    if (device) arm(device);
    const outer = throughFrame(element, point);
    return 'kind' in outer ? outer : aimed(outer, element, scrolled, pointed);
  },

  /** Does the part of an input that needs no device: all of it, or the focusing before keys. */
  begin(witnesses: Witnesses, input: Input, checksCover: boolean): Obstacle | null {
    const element = witnessed(witnesses);
    if (!element) return STALE;
    const aim = checksCover ? aimAt(element) : undefined;
    if (aim && 'kind' in aim) return aim;
    switch (input.kind) {
      case 'reveal':
        element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
        return null;
      case 'scroll':
        return scroll(element, input) ? null : { kind: 'atEnd' };
      case 'blur':
        (element as HTMLElement).blur();
        return null;
      case 'commit':
        (element as HTMLElement).blur();
        focus(element);
        return null;
      case 'files':
        return element.matches(':disabled') ? { kind: 'disabled' } : null;
      case 'choose': {
        const options = input.options.map(witnessed);
        if (options.includes(undefined)) return STALE;
        focus(element);
        choose(element, options);
        return null;
      }
      case 'assign':
        focus(element);
        assign(element, input.value);
        return null;
      default:
        if (!focus(element)) return { kind: 'unfocusable' };
        if (input.kind === 'text' && input.replaces) selectContent(element);
        // Focusing may change a name, as when a placeholder clears; the keys need only reach the same node.
        if (input.kind !== 'focus') arm('keys', { element, witnesses: { ...witnesses, name: '', texts: [] } });
        return null;
    }
  },

  /** Key by key, the text follows the focus, as it does through the boxes of a one-time code. */
  insertText(node: number, text: string, asKey: boolean): boolean {
    const element = asKey ? deepActiveElement() : elementOf(node);
    if (!element || !stateOf(element).focused) return false;
    insertText(element, text, asKey);
    return true;
  },

  /** Ends a gesture and reads its target back. */
  finish(node?: number, typed?: string): ControlState | null {
    disarm();
    return node === undefined ? null : probe.state(node, typed);
  },

  state(node: number, typed?: string): ControlState | null {
    const element = elementOf(node);
    return element ? stateOf(element, typed) : null;
  },

  nextFrame: (): Promise<void> =>
    new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done()))),

  /** Says whether any of them is not known as a control already. */
  markListening(...nodes: Node[]): boolean {
    const elements = nodes.filter((node): node is Element => node instanceof Element && !INTERACTIVE.has(roleOf(node)));
    for (const element of elements) listening.add(element);
    return elements.length > 0;
  },

  // Worlds share no objects, only the DOM and its events: an event named `token` carries a node across.
  offer(node: number, token: string): void {
    const answer = (): unknown => elementOf(node)?.dispatchEvent(new Event(`${token}!`, { composed: true }));
    addEventListener(token, answer, { once: true });
  },

  expect(token: string): void {
    expecting.abort();
    expecting = new AbortController();
    received = undefined;
    const take = (event: Event): void => {
      received = event.composedPath()[0] as Element;
    };
    addEventListener(token, take, { capture: true, signal: expecting.signal });
  },

  received(): number | null {
    const id = received ? idOf(received) : null;
    received = undefined;
    return id;
  },
};

listen();

export type Probe = typeof probe;
export default probe;
