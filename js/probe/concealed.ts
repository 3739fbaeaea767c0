// The text of what is not rendered, such as closed menus and tabs, and the rendered elements next to it.
import type { Concealed } from '../generated/types.js';
import { collapse } from './dom.js';
import { idOf } from './nodes.js';

const MOST_PARTS = 300;
const MOST_TEXTS = 400;
const LONGEST_TEXT = 80;
const NEVER_SHOWN = 'script, style, template, noscript, select, datalist, svg, input, br, link, meta';
const POINTERS = ['aria-controls', 'aria-owns', 'popovertarget', 'href', 'data-target', 'data-bs-target'];

const isRendered = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === 'contents';

export function concealed(): Omit<Concealed, 'document'>[] {
  const parts: Omit<Concealed, 'document'>[] = [];
  const pending: Element[] = document.body ? [document.body] : [];
  for (let parent = pending.pop(); parent && parts.length < MOST_PARTS; parent = pending.pop()) {
    let previous: Element | undefined;
    for (const child of [...(parent.shadowRoot?.children ?? []), ...parent.children]) {
      if (child.matches(NEVER_SHOWN)) continue;
      if (isRendered(child)) {
        pending.push(child);
        previous = child;
        continue;
      }
      const [texts, namer] = [textsOf(child), namerOf(child)];
      if (texts.length === 0) continue;
      parts.push({ parent: idOf(parent), previous: previous && idOf(previous), namedBy: namer && idOf(namer), texts });
    }
  }
  return parts;
}

function textsOf(root: Element): string[] {
  const texts: string[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node: Node | null = root; node && texts.length < MOST_TEXTS; node = walker.nextNode()) {
    const said = node instanceof Element ? (node.ariaLabel ?? node.getAttribute('placeholder')) : node.nodeValue;
    const text = collapse(said ?? '').trim();
    if (text && text.length <= LONGEST_TEXT && !node.parentElement?.matches('script, style')) texts.push(text);
  }
  return texts;
}

function namerOf(part: Element): Element | undefined {
  const id = CSS.escape(part.getAttribute('id') ?? '');
  const selector = POINTERS.map((name) => `[${name}~="${id}"], [${name}="#${id}"]`).join();
  const pointing = id ? [...document.querySelectorAll(selector)] : [];
  const label = document.getElementById(part.getAttribute('aria-labelledby') ?? '');
  return [...pointing, ...(label ? [label] : [])].find(isRendered);
}
