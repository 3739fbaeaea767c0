// Finds a point at which input reaches an element and nothing else.
import type { Obstacle } from '../generated/types.js';
import { deepElementAt, flatClosest, flatContains, flatParent, rootOf } from './dom.js';
import { idOf } from './nodes.js';
import { INTERACTIVE, roleOf } from './roles.js';

export interface Point {
  x: number;
  y: number;
}

export interface Aim extends Point {
  /** The element whose box holds the point: the target, or its label. */
  surface: Element;
  /** The target, or the part of it that lies on top at the point. */
  pointed: Element;
  scrolled: boolean;
}

const SPOTS = [0.5, 0.2, 0.8, 0.04, 0.96];
const FIELDS = 'input:not([type=hidden],[aria-hidden=true]),select,textarea,[role=combobox]';
const MOTION = /^(transform|translate|scale|rotate|top|left|right|bottom|inset|margin|height|width|max)/;

export function aimAt(target: Element): Aim | Obstacle {
  if (target.matches(':disabled')) return { kind: 'disabled' };
  const surfaces = [target, ...labelsOf(target), ...chromeOf(target)].filter(isRendered);
  if (!surfaces.length) return { kind: 'hidden' };
  if (isMoving(target)) return { kind: 'moving' };
  let cover: Element | undefined;
  // Centring comes last because it moves the page most; it gets out from under sticky bars.
  for (const block of [undefined, 'nearest', 'center'] as const) {
    for (const surface of surfaces) {
      if (block) surface.scrollIntoView({ block, inline: block, behavior: 'instant' });
      for (const { x, y } of pointsIn(surface)) {
        const hit = deepElementAt(x, y);
        if (hit && reaches(hit, target)) {
          const pointed = surfaces.find((part) => flatContains(part, hit)) ?? surface;
          return { x, y, surface, pointed, scrolled: block !== undefined };
        }
        if (hit && block) cover ??= hit;
      }
    }
  }
  return cover ? { kind: 'covered', by: idOf(cover) } : { kind: 'hidden' };
}

/** Whether pointer input on `hit` operates `target`, and not some other control. */
export function reaches(hit: Element, target: Element): boolean {
  const operated = flatClosest(hit, (element) => element === target || INTERACTIVE.has(roleOf(element)));
  if (operated === target || (target.localName === 'select' && target.contains(hit))) return true;
  const owner = [...labelsOf(target), ...chromeOf(target)].find((part) => flatContains(part, hit));
  if (owner) return !operated || flatContains(operated, target);
  // Text slotted straight into a component is hit-tested as its host.
  const root = rootOf(target);
  if (root instanceof ShadowRoot && hit === root.host) return target.querySelector('slot') !== null;
  // A wrapper with a role, such as a menu item around a link, is operated through its only control.
  return !!operated && flatContains(target, operated) && operated.textContent?.trim() === target.textContent?.trim();
}

/** Where a point inside `frame` lies in this document, unless something covers the frame there. */
export function throughFrame(frame: Element, { x, y }: Point): Point | Obstacle {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = box.width / ((frame as HTMLElement).offsetWidth || 1);
  const point = {
    x: box.left + (frame.clientLeft + Number.parseFloat(style.paddingLeft) + x) * scale,
    y: box.top + (frame.clientTop + Number.parseFloat(style.paddingTop) + y) * scale,
  };
  const hit = deepElementAt(point.x, point.y);
  if (hit === frame) return isMoving(frame) ? { kind: 'moving' } : point;
  return hit ? { kind: 'covered', by: idOf(hit) } : { kind: 'hidden' };
}

function labelsOf(target: Element): Element[] {
  return target.localName === 'button' ? [] : [...((target as HTMLInputElement).labels ?? [])];
}

/** The close wrapper of a styled field, whose placeholder or tick mark may lie over the field itself. */
function chromeOf(target: Element): Element[] {
  if (!target.matches(FIELDS) || roleOf(target) === 'button') return [];
  const limit = Math.max(target.getBoundingClientRect().height * 2, 64);
  let chrome: Element[] = [];
  for (let outer = flatParent(target), depth = 0; outer && depth < 3; outer = flatParent(outer), depth++) {
    const isPage = outer === document.body || outer instanceof HTMLFormElement;
    if (isPage || outer.getBoundingClientRect().height > limit || outer.querySelectorAll(FIELDS).length > 1) break;
    chrome = [outer];
  }
  return chrome;
}

function isRendered(element: Element): boolean {
  return getComputedStyle(element).visibility === 'visible' && boxesOf(element).length > 0;
}

function boxesOf(element: Element): DOMRect[] {
  const boxes = [...element.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
  if (boxes.length) return boxes;
  // No box of its own: `display: contents`, or only floated children.
  const range = document.createRange();
  range.selectNodeContents(element);
  return [...range.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
}

function* pointsIn(element: Element): Generator<Point> {
  for (const box of boxesOf(element).slice(0, 4)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    // A box of one pixel is how an input is hidden from sight.
    if (width <= 1 || height <= 1) continue;
    for (const down of SPOTS) for (const across of SPOTS) yield { x: left + width * across, y: top + height * down };
  }
}

/** Whether an animation that will end is moving the element. An endless one is not worth waiting for. */
function isMoving(element: Element): boolean {
  return document.getAnimations().some(({ playState, effect }) => {
    if (playState !== 'running' || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
    if (!effect.target || !flatContains(effect.target, element)) return false;
    const moves = effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => MOTION.test(key)));
    return moves && effect.getComputedTiming().endTime !== Number.POSITIVE_INFINITY;
  });
}
