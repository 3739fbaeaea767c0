// Accessible names, after https://www.w3.org/TR/accname-1.2/#computation-steps and HTML-AAM.
import { assignedTo, collapse, isSecret, rootOf } from './dom.js';
import { GeneratedText } from './generated-text.js';
import { NAMED_BY_CONTENT, roleOf } from './roles.js';

interface Traversal {
  visited: Set<Element>;
  /** Inside an `aria-labelledby` target, which is never followed a second time. */
  referenced: boolean;
  /** Inside a label that is itself hidden, and so counts whole. */
  hidden: boolean;
}

const UNRENDERED = new Set(['script', 'style', 'noscript', 'template']);
const BUTTON_DEFAULTS: Record<string, string> = { submit: 'Submit', reset: 'Reset', button: '' };
const CAPTIONS: Record<string, string> = { fieldset: 'legend', figure: 'figcaption', table: 'caption', svg: 'title' };

/** Names elements against one state of the DOM; make a new one after the page has run. */
export class Namer {
  // `element.labels` searches the whole document for each control, which is quadratic on a long table.
  readonly #labels = new Map<Node, Map<Element, HTMLLabelElement[]>>();
  readonly #generated = new GeneratedText();

  nameOf(element: Element, role: string): string {
    const traversal = { visited: new Set<Element>(), referenced: false, hidden: false };
    const name = this.#alternative(element, role, NAMED_BY_CONTENT.has(role), traversal, true);
    return collapse(name.replace(/[\u200b\u00ad]/g, '')).trim();
  }

  labelsOf(control: Element): HTMLLabelElement[] {
    const root = rootOf(control);
    let byControl = this.#labels.get(root);
    if (!byControl) {
      byControl = new Map();
      this.#labels.set(root, byControl);
      for (const label of root.querySelectorAll('label')) {
        const labelled = label.control;
        if (labelled) byControl.set(labelled, [...(byControl.get(labelled) ?? []), label]);
      }
    }
    return byControl.get(control) ?? [];
  }

  #alternative(element: Element, role: string, fromContent: boolean, traversal: Traversal, self = false): string {
    if (traversal.visited.has(element)) return '';
    if (!traversal.referenced && element.hasAttribute('aria-labelledby')) {
      const name = this.#joined(referencedBy(element), { ...traversal, referenced: true }, element);
      if (name.trim()) return name;
    }
    traversal.visited.add(element);
    const embedded = self ? undefined : embeddedValue(element, role);
    if (embedded !== undefined) return embedded;
    const label = element.getAttribute('aria-label');
    if (label?.trim()) return label;
    const native = role === 'none' ? undefined : this.#native(element, traversal);
    if (native !== undefined) return native;
    const content = fromContent ? this.#content(element, traversal) : '';
    if (self ? content.trim() : content) return content;
    return role === 'none' ? '' : (element.getAttribute('title') ?? '');
  }

  #joined(labels: Element[], traversal: Traversal, owner?: Element): string {
    const names = labels.map((label) => {
      const hidden = !label.checkVisibility({ visibilityProperty: true }) || label.ariaHidden === 'true';
      const inLabel = { ...traversal, hidden };
      return this.#alternative(label, roleOf(label), true, inLabel, label === owner);
    });
    return names.filter(Boolean).join(' ');
  }

  #native(element: Element, traversal: Traversal): string | undefined {
    const tag = element.localName;
    const attribute = (name: string): string | undefined => element.getAttribute(name)?.trim() || undefined;
    if (tag === 'img' || tag === 'area') return attribute('alt') ?? attribute('title') ?? '';
    if (Object.hasOwn(CAPTIONS, tag)) {
      const caption = [...element.children].find((child) => child.localName === CAPTIONS[tag]);
      return caption ? this.#joined([caption], traversal) : undefined;
    }
    if (tag !== 'input' && tag !== 'select' && tag !== 'textarea' && tag !== 'button') return undefined;
    const { type, value } = element as HTMLInputElement;
    if (tag === 'input' && type in BUTTON_DEFAULTS) return value.trim() || BUTTON_DEFAULTS[type] || attribute('title');
    const labels = this.labelsOf(element);
    if (labels.length && !traversal.referenced) return this.#joined(labels, traversal);
    if (tag === 'button') return undefined;
    if (type === 'file') return 'Choose File';
    if (type === 'image') return attribute('alt') ?? attribute('title') ?? 'Submit';
    return attribute('title') ?? attribute('placeholder') ?? '';
  }

  #content(element: Element, traversal: Traversal): string {
    let text = '';
    const append = (node: Node): void => {
      if (node.nodeType === Node.TEXT_NODE) text += (node as Text).data;
      if (node.nodeType !== Node.ELEMENT_NODE) return;
      const child = node as Element;
      const tag = child.localName;
      if (UNRENDERED.has(tag)) return;
      const style = getComputedStyle(child);
      if (!traversal.hidden && isHidden(child, style)) return;
      const part = this.#alternative(child, roleOf(child), true, traversal);
      text += style.display !== 'inline' || tag === 'br' ? ` ${part} ` : part;
    };
    const assigned = assignedTo(element);
    if (assigned) assigned.forEach(append);
    else for (let node = (element.shadowRoot ?? element).firstChild; node; node = node.nextSibling) append(node);
    return this.#generated.around(element, text);
  }
}

function referencedBy(element: Element): Element[] {
  const root = rootOf(element);
  const ids = new Set(element.getAttribute('aria-labelledby')?.split(/\s+/));
  return [...ids].flatMap((id) => root.getElementById(id) ?? []);
}

function isHidden(element: Element, style: CSSStyleDeclaration): boolean {
  return style.display === 'none' || style.visibility !== 'visible' || element.getAttribute('aria-hidden') === 'true';
}

/** A control inside another's label stands for its value. */
function embeddedValue(element: Element, role: string): string | undefined {
  switch (role) {
    case 'textbox':
    case 'searchbox':
      return isSecret(element) ? '' : ((element as HTMLInputElement).value ?? element.textContent ?? '');
    case 'combobox':
    case 'listbox': {
      if (element instanceof HTMLInputElement) return isSecret(element) ? '' : element.value;
      const chosen = (element as HTMLSelectElement).selectedOptions ?? element.querySelectorAll('[aria-selected=true]');
      return [...chosen].map((option) => option.textContent).join(' ');
    }
    case 'slider':
    case 'spinbutton':
    case 'progressbar':
    case 'meter':
      return element.ariaValueText ?? element.ariaValueNow ?? element.getAttribute('value') ?? '';
    case 'menu':
      return '';
    default:
      return undefined;
  }
}
