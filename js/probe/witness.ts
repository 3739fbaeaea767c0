// Compares the live DOM with the nodes and strings that Rust chose to identify a target.
import type { Testimony, Witnesses } from '../generated/types.js';
import { collapse, flatContains } from './dom.js';
import { Namer } from './names.js';
import { elementOf } from './nodes.js';
import { roleOf } from './roles.js';

/** The target, if it is still what was decided on. */
export function witnessed(witnesses: Witnesses): Element | undefined {
  const element = elementOf(witnesses.node);
  if (!element) return undefined;
  const role = roleOf(element) || ((element as HTMLElement).isContentEditable ? witnesses.role : '');
  const same =
    role === witnesses.role &&
    (!witnesses.name || new Namer().nameOf(element, role) === witnesses.name) &&
    (witnesses.href === undefined ||
      (element.getAttribute('href') ?? element.getAttribute('xlink:href')) === witnesses.href) &&
    surroundingsHold(element, witnesses);
  return same ? element : undefined;
}

export function surroundingsHold(element: Element, { holder, texts }: Witnesses): boolean {
  if (holder !== undefined) {
    const holding = elementOf(holder);
    if (!holding || !flatContains(holding, element)) return false;
  }
  return texts.every(testifies);
}

function testifies({ node, text, isValue }: Testimony): boolean {
  const element = elementOf(node);
  if (!element) return false;
  if (isValue) return (element as HTMLInputElement).value === text;
  const children = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  children.push(...(element.shadowRoot ?? element).childNodes);
  return children.some((child) => child instanceof Text && (child.data === text || collapse(child.data) === text));
}
