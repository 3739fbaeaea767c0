// Watches one gesture arrive, and blocks it whole if it would land on anything but its target.
import type { Delivery, Witnesses } from '../generated/types.js';
import { type Aim, reaches } from './aim.js';
import { flatClosest, flatContains } from './dom.js';
import { roleOf } from './roles.js';
import { surroundingsHold, witnessed } from './witness.js';

const POINTER_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
];
const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput', 'textInput', 'keyup'];

/** A grab is a press that goes on to drag, so only its start is judged. `twice` is a double click. */
export type Device = 'pointer' | 'twice' | 'grab' | 'hover' | 'keys';

interface Watch {
  device: Device;
  /** Absent in a frame that only holds the target's frame: nothing may land there. */
  target?: { element: Element; witnesses: Witnesses; aim?: Aim };
  delivery: Delivery;
  /** The button came up on the target, or on its double, so a click on the target must follow. */
  owesClick?: boolean;
  settle: (delivery: Delivery) => void;
}

let watch: Watch | undefined;
/** Outlives the watch: input travels by another route, and can arrive before the question about it. */
let settled: Promise<Delivery> = Promise.resolve('unseen');

let activationSpent = false;

/** Listens as early as possible. `document.open()` erases listeners, so arming calls this again. */
export function listen(): void {
  for (const type of [...POINTER_EVENTS, ...KEY_EVENTS, 'pointermove']) addEventListener(type, onInput, true);
}

export function arm(device: Device, target?: Watch['target']): void {
  listen();
  disarm();
  activationSpent = false;
  let settle: Watch['settle'] = () => {};
  settled = new Promise<Delivery>((resolve) => {
    settle = resolve;
  });
  watch = { device, target, delivery: 'unseen', settle };
}

/** Resolves inside the deciding event, so the answer gets out before a navigation or a dialog can hold it. */
export function delivery(): Promise<Delivery> {
  return settled;
}

/** Whether the last gesture used up the user activation that it brought, as opening a window does. */
export function openedWindow(): boolean {
  return activationSpent;
}

export function disarm(): void {
  watch?.settle(watch.owesClick ? 'interrupted' : watch.delivery);
  watch = undefined;
}

function onInput(event: Event): void {
  if (!watch || !event.isTrusted || deviceOf(event) !== (watch.device.match(/hover|keys/)?.[0] ?? 'pointer')) return;
  if (watch.delivery === 'unseen') {
    watch.delivery = lands(event, watch) ? 'delivered' : 'blocked';
    if (watch.delivery === 'blocked' || !['pointer', 'twice'].includes(watch.device)) watch.settle(watch.delivery);
  } else if (watch.delivery === 'delivered' && watch.device === 'twice' && event.type === 'pointerdown') {
    // The first click may have removed the target, and left another row under the pointer.
    watch.device = 'pointer';
    const onTarget = watch.target && reaches(event.composedPath()[0] as Element, watch.target.element);
    if (!onTarget || slipped(event, watch)) watch.delivery = 'interrupted';
  } else if (
    watch.delivery === 'delivered' &&
    watch.device === 'pointer' &&
    (event.type === 'pointerup' || event.type === 'click')
  ) {
    if (slipped(event, watch)) watch.delivery = 'interrupted';
    else if (event.type === 'pointerup')
      watch.owesClick = (event as PointerEvent).button === 0 && endsOnLookalike(event, watch);
    if (event.type === 'click' || watch.delivery === 'interrupted') {
      watch.settle(watch.delivery);
      // A message, because a page's fake clock holds timers. It arrives once the click's handlers have run.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        activationSpent = navigator.userActivation?.isActive === false;
        port1.close();
      };
      port2.postMessage(0);
      // What follows the click is the page's own doing, such as a label passing it on to its checkbox.
      if (watch.delivery === 'delivered') watch = undefined;
    }
  }
  if (watch?.delivery === 'blocked' || watch?.delivery === 'interrupted') {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

function deviceOf({ type }: Event): Device {
  if (type === 'pointermove') return 'hover';
  return KEY_EVENTS.includes(type) ? 'keys' : 'pointer';
}

function lands(event: Event, { device, target }: Watch): boolean {
  if (!target || witnessed(target.witnesses) !== target.element) return false;
  const hit = event.composedPath()[0] as Element;
  return device === 'keys' ? flatContains(target.element, hit) : reaches(hit, target.element);
}

/** Whether the target moved away, or came to stand for another record, while the button was down. */
function slipped(event: Event, { target, owesClick }: Watch): boolean {
  if (
    owesClick &&
    target &&
    !event.composedPath().includes(target.element) &&
    !reaches(event.composedPath()[0] as Element, target.element)
  )
    return true;
  if (!target?.aim || !target.element.isConnected) return false;
  const { element, witnesses, aim } = target;
  if (reaches(event.composedPath()[0] as Element, element)) {
    return !surroundingsHold(element, { ...witnesses, texts: witnesses.texts.filter(({ ofRecord }) => ofRecord) });
  }
  // A menu that opens on mouse-down covers its button, which is fine; a button that has left the spot is not.
  const box = aim.surface.getBoundingClientRect();
  return box.width > 0 && (aim.x < box.left || aim.x > box.right || aim.y < box.top || aim.y > box.bottom);
}

/** A button that is redrawn or moved in the DOM while pressed gets no click, though all looks the same. */
function endsOnLookalike(event: Event, { target }: Watch): boolean {
  if (!target || !['button', 'link', 'checkbox', 'radio'].includes(target.witnesses.role)) return false;
  const { element, witnesses } = target;
  const under = flatClosest(event.composedPath()[0] as Element, (outer) => roleOf(outer) === witnesses.role);
  return under?.textContent === element.textContent && !element.hasAttribute('aria-expanded');
}
