// The flat tree: the DOM as it is rendered, through open shadow roots and slots.

/** A form's controls shadow its own properties by name, as `<input name=children>` does. This reads past them. */
export function unclobbered<T extends Node>(node: T): T {
  if (!(node instanceof HTMLFormElement)) return node;
  return new Proxy(node, {
    get(form, key) {
      const member = Reflect.get(HTMLFormElement.prototype, key, form);
      return typeof member === 'function' ? member.bind(form) : member;
    },
  });
}

export function flatParent(node: Node): Element | null {
  const safe = unclobbered(node as Element);
  const parent = safe.assignedSlot ?? safe.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

export function flatContains(outer: Element, inner: Node | null): boolean {
  for (let node = inner; node; node = flatParent(node)) if (node === outer) return true;
  return false;
}

export function flatClosest(start: Element | null, fits: (element: Element) => boolean): Element | null {
  let element = start;
  while (element && !fits(element)) element = flatParent(element);
  return element;
}

/** The nodes that a slot shows in place of its own children, if any. */
export function assignedTo(element: Element): Node[] | undefined {
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
  return assigned?.length ? assigned : undefined;
}

export function deepActiveElement(): Element | null {
  let active = document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active;
}

export function deepElementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

export function rootOf(element: Element): Document | ShadowRoot {
  return element.getRootNode() as Document | ShadowRoot;
}

const UNEVEN_SPACE = /[^\S ]| {2}/;

export function collapse(text: string): string {
  return UNEVEN_SPACE.test(text) ? text.replace(/\s+/g, ' ') : text;
}

/** Whether the element's value must never be read out. A "show password" toggle leaves it a password. */
export function isSecret(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  if (element.type === 'password') passwords.add(element);
  return passwords.has(element) || element.autocomplete.endsWith('-password');
}

const passwords = new WeakSet<Element>();
