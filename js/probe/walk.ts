// One pass over the rendered document. It reports facts and changes nothing; Rust works out what they mean.
import { Flag } from '../generated/tables.js';
import type { Observe } from '../generated/types.js';
import { assignedTo, collapse, deepActiveElement, unclobbered } from './dom.js';
import { attributesOf, controlFlags } from './facts.js';
import { Namer } from './names.js';
import { forgetRemoved, idOf } from './nodes.js';
import { INTERACTIVE, implicitRole, roleOf } from './roles.js';
import { type Attributes, Rows } from './rows.js';
import { isUnseen, UNSEEN } from './unseen.js';

export type Walked = { json: string; frames: number[] } | { invalidSelector: string } | { tooLarge: true };

const SKIPPED = new Set([
  'script',
  'style',
  'noscript',
  'template',
  'head',
  'path',
  'defs',
  'title',
  'desc',
  'datalist',
]);
const LEAVES = new Set(['textarea', 'iframe', 'frame', 'video', 'audio', 'canvas', 'object']);
const NAMED_BY_MARKUP = new Set(['img', 'svg', 'fieldset', 'figure', 'table', 'iframe']);
const IN_LINK = 'in link';
const INHERITED = Flag.ON_SCREEN | Flag.ARIA_HIDDEN | Flag.INERT | Flag.CLIPPED | Flag.PREFORMATTED;

/** Elements that the driver found pointer listeners on. */
export const listening = new WeakSet<Element>();

export function walk(request: Observe): Walked {
  const probe = document.createDocumentFragment();
  for (const selector of [...request.marks.filter((mark) => mark !== UNSEEN), ...request.exclude]) {
    try {
      probe.querySelector(selector);
    } catch {
      return { invalidSelector: selector };
    }
  }
  forgetRemoved();
  const walker = new Walker(request);
  if (document.documentElement) walker.run(document.documentElement);
  if (walker.rows.count > request.maxNodes) return { tooLarge: true };
  const scroller = document.scrollingElement;
  const json = walker.rows.stringify({
    url: location.href,
    base: document.baseURI,
    title: document.title,
    readyState: document.readyState,
    scroll: {
      y: Math.round(scrollY),
      maxY: scroller ? Math.max(0, scroller.scrollHeight - scroller.clientHeight) : 0,
      height: innerHeight,
    },
  });
  return { json, frames: walker.frames };
}

/** An element whose children are being walked. */
interface Level {
  index: number;
  flags: number;
  /** The flags that its children inherit. */
  given: number;
  cursor: string;
  hasRole: boolean;
  /** A closed `<details>`, which shows only its summary. */
  folded: boolean;
  next: Node | null;
  nthChild: number;
  /** For a slot, the nodes that it shows, with their places under their own parent. */
  slotted?: { nodes: Node[]; at: number; places: Map<Node, number> };
}

function placesAmongSiblings(node: Node | undefined): Map<Node, number> {
  return new Map([...(node?.parentElement?.children ?? [])].map((child, at) => [child, at + 1]));
}

class Walker {
  readonly rows = new Rows();
  readonly frames: number[] = [];
  readonly #namer = new Namer();
  readonly #focused = deepActiveElement();
  readonly #width = innerWidth;
  readonly #height = innerHeight;
  readonly #request: Observe;
  readonly #exclude: string;
  /** White space says something only between two things on one line. */
  #inLine = false;

  constructor(request: Observe) {
    this.#request = request;
    this.#exclude = request.exclude.join(',');
  }

  /** With a stack of its own, since a page can nest deeper than calls can. */
  run(root: Element): void {
    const above: Level = {
      index: -1,
      flags: 0,
      given: Flag.ON_SCREEN,
      cursor: '',
      hasRole: false,
      folded: false,
      next: root,
      nthChild: 0,
    };
    const levels = [above];
    for (
      let level: Level | undefined = above;
      level && this.rows.count <= this.#request.maxNodes;
      level = levels.at(-1)
    ) {
      const { next: node, slotted } = level;
      if (!node) {
        levels.pop();
        if (level.flags & Flag.BLOCK) this.#inLine = false;
        else if (level.hasRole) this.#inLine = true;
        continue;
      }
      const safe = unclobbered(node);
      level.next = slotted ? (slotted.nodes[++slotted.at] ?? null) : safe.nextSibling;
      const type = safe.nodeType;
      if (type === Node.TEXT_NODE && !level.folded) this.#text(node as Text, level.index, level.flags);
      if (type !== Node.ELEMENT_NODE) continue;
      level.nthChild = slotted?.places.get(node) ?? level.nthChild + 1;
      const inner = this.#element(node as Element, safe as Element, level);
      if (inner) levels.push(inner);
    }
  }

  /** Records an element, and returns where its children start. `element` is `raw` made safe to read. */
  #element(
    raw: Element,
    element: Element,
    { index: parent, nthChild, given, cursor: parentCursor, folded, slotted }: Level,
  ): Level | undefined {
    const tag = element.localName;
    if (SKIPPED.has(tag) || (folded && tag !== 'summary')) return;
    if (this.#exclude && element.matches(this.#exclude)) return;
    const style = getComputedStyle(raw);
    const { display } = style;
    // Under a link everything has the pointer cursor, and reading a style is the walk's main cost.
    const cursor = parentCursor === IN_LINK ? IN_LINK : style.cursor;
    const listed = tag === 'option' || tag === 'optgroup';
    if (display === 'none' && (listed || !this.#operableUnseen(element, tag))) return;
    const hidden = display === 'none' || style.visibility !== 'visible';

    let flags = given | (hidden ? Flag.HIDDEN : 0);
    const names = element.hasAttributes() ? element.getAttributeNames() : [];
    const attributes = attributesOf(element, names);
    let role = names.includes('role') ? roleOf(raw) : implicitRole(element, tag);
    let named = INTERACTIVE.has(role) || NAMED_BY_MARKUP.has(tag);
    for (const name of names) {
      if (name === 'aria-label' || name === 'aria-labelledby') named = true;
      else if (name === 'aria-hidden' && element.ariaHidden === 'true') flags |= Flag.ARIA_HIDDEN;
      else if (name === 'inert') flags |= Flag.INERT;
      else if (name === 'onclick' || name === 'onmousedown' || name === 'ondblclick') flags |= Flag.LISTENS;
      else if (name === 'tabindex' && (element as HTMLElement).tabIndex >= 0) flags |= Flag.TABBABLE;
      else if (name === 'contenteditable' && (element as HTMLElement).isContentEditable) {
        flags |= Flag.EDITABLE;
        role ||= 'textbox';
        named = true;
      }
    }
    flags |= controlFlags(element, tag, attributes);
    if (cursor === 'pointer' && parentCursor !== 'pointer') flags |= Flag.POINTER;
    if (listening.has(raw) || (element as HTMLElement).onclick) flags |= Flag.LISTENS;
    if (raw === this.#focused) flags |= Flag.FOCUSED;
    const mayBeStruck =
      names.length > 0 &&
      (role === '' || role === 'paragraph') &&
      !element.firstElementChild?.firstElementChild &&
      element.childElementCount <= 1;
    if (mayBeStruck && /\d/.test(element.textContent) && style.textDecorationLine === 'line-through')
      flags |= Flag.STRUCK;
    if (tag === 'pre') flags |= Flag.PREFORMATTED;
    // A modal dialog is exempt from the inertness around it.
    if (tag === 'dialog' && element.matches(':modal')) flags = (flags | Flag.MODAL) & ~Flag.INERT;
    const block = !display.startsWith('inline') && display !== 'contents' && display !== 'none';
    if (block && !listed) flags = this.#laidOut(element, style, display, flags | Flag.BLOCK, attributes);
    if (block || tag === 'br') this.#inLine = false;
    const shadow = element.shadowRoot;
    if (shadow) flags |= Flag.SHADOW_HOST;
    if (slotted && element.parentElement) attributes.push('.host', String(idOf(element.parentElement)));
    this.#mark(element, style, flags, attributes);

    const id = idOf(raw);
    let name = named && !listed ? this.#namer.nameOf(element, role) : '';
    if (listed) name = collapse((element as HTMLOptionElement).label).trim();
    const index = this.rows.addElement(parent, id, nthChild, [tag, flags, role, attributes, name]);

    if ((tag === 'iframe' || tag === 'frame') && !hidden) this.frames.push(id);
    const skipsContent = names.includes('hidden') && style.contentVisibility === 'hidden';
    const isLeaf = LEAVES.has(tag) || tag === 'option' || skipsContent;
    const assigned = tag === 'slot' ? assignedTo(element) : undefined;
    return {
      index,
      flags,
      given: (flags & INHERITED) | (shadow ? Flag.SHADOW_CHILD : 0),
      cursor: role === 'link' ? IN_LINK : cursor,
      hasRole: role !== '',
      folded: tag === 'details' && !(element as HTMLDetailsElement).open,
      next: isLeaf ? null : (assigned?.[0] ?? (shadow ?? element).firstChild),
      nthChild: 0,
      slotted: assigned && { nodes: assigned, at: 0, places: placesAmongSiblings(assigned[0]) },
    };
  }

  #text(node: Text, parent: number, flags: number): void {
    if (flags & Flag.HIDDEN) return;
    const text = flags & Flag.PREFORMATTED ? node.data : collapse(node.data);
    if (text === '' || (text === ' ' && !this.#inLine && !(flags & Flag.PREFORMATTED))) return;
    this.rows.addText(parent, text);
    this.#inLine = !text.endsWith(' ');
  }

  /** Adds what layout says of a block. Geometry is slow to read, so it is read only below what is on screen. */
  #laidOut(element: Element, style: CSSStyleDeclaration, display: string, given: number, attributes: Attributes) {
    let flags = given;
    if (display === 'table-cell') return flags;
    if (display !== 'table-row') {
      if (style.position === 'fixed') flags = (flags | Flag.FIXED | Flag.ON_SCREEN) & ~Flag.CLIPPED;
      const { overflowY } = style;
      if (overflowY !== 'visible' && element !== document.body && element !== document.documentElement) {
        const { clientHeight, clientWidth, scrollHeight, scrollWidth, scrollTop } = element;
        const scrolls = overflowY === 'auto' || overflowY === 'scroll';
        if (clientHeight <= 1 || clientWidth <= 1) flags |= Flag.CLIPPED;
        // A virtual list may hide its overflow and draw its own scroll bar.
        else if (!scrolls && scrollHeight > 3 * clientHeight) attributes.push('.scroll', '');
        else if (scrolls && (scrollHeight > clientHeight + 1 || scrollWidth > clientWidth + 1)) {
          flags |= Flag.SCROLLS;
          attributes.push('.scroll', `${Math.round(scrollTop)} ${clientHeight} ${scrollHeight}`);
          if (scrollHeight > 2 * clientHeight && textHeight(element) < scrollHeight / 2)
            attributes.push('.unfilled', '');
        }
      }
    }
    if (flags & Flag.ON_SCREEN && element !== document.body && element !== document.documentElement) {
      const box = element.getBoundingClientRect();
      const outside = box.bottom < 0 || box.top > this.#height || box.right < 0 || box.left > this.#width;
      if (outside) flags &= ~Flag.ON_SCREEN;
    }
    return flags;
  }

  /** An input that is not rendered can still take files, or be toggled through its label. */
  #operableUnseen(element: Element, tag: string): boolean {
    if (tag !== 'input') return false;
    const { type } = element as HTMLInputElement;
    if (type === 'file') return true;
    const toggles = type === 'checkbox' || type === 'radio';
    return (
      toggles && this.#namer.labelsOf(element).some((label) => label.checkVisibility({ visibilityProperty: true }))
    );
  }

  #mark(element: Element, style: CSSStyleDeclaration, flags: number, attributes: Attributes): void {
    const { marks } = this.#request;
    for (let at = 0; at < marks.length; at++) {
      const mark = marks[at] as string;
      if (mark === UNSEEN ? isUnseen(element, style, flags) : element.matches(mark))
        attributes.push('.mark', String(at));
    }
  }
}

/** The distance from a pane's first text to its last. A virtual list is far taller than that. */
function textHeight(pane: Element): number {
  const texts = document.createTreeWalker(pane, NodeFilter.SHOW_TEXT, (text) =>
    text.nodeValue?.trim() && text.parentElement?.checkVisibility() ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP,
  );
  const first = texts.firstChild()?.parentElement?.getBoundingClientRect();
  texts.currentNode = pane;
  const last = texts.lastChild()?.parentElement?.getBoundingClientRect();
  return first && last ? Math.abs(last.bottom - first.top) : Number.POSITIVE_INFINITY;
}
