// Reads controls, and works those that trusted input cannot: native pickers, options and scrolling.
import type { ControlState, Input } from '../generated/types.js';
import { collapse, deepActiveElement, flatContains, isSecret } from './dom.js';

/** `typed` lets a password be checked here, so that its content never leaves the page. */
export function stateOf(element: Element, typed?: string): ControlState {
  const field = element as HTMLInputElement;
  const editable = (element as HTMLElement).isContentEditable;
  const toggles = field.type === 'checkbox' || field.type === 'radio';
  // A styled switch may cancel its input's own toggling, and keep its state in ARIA.
  const isOn = field.checked || (element.role === 'switch' && element.ariaChecked === 'true');
  const checked = toggles ? isOn : (element.ariaChecked ?? element.ariaPressed ?? element.ariaSelected);
  let value = editable ? (element as HTMLElement).innerText : field.value;
  if (isSecret(element)) value = value === typed ? value : '';
  return {
    value: typeof value === 'string' ? value.toWellFormed() : undefined,
    valueNow: element.ariaValueNow ?? readout(element),
    checked: checked === null || checked === 'mixed' || field.indeterminate ? undefined : String(checked) === 'true',
    selected:
      element instanceof HTMLSelectElement
        ? [...element.selectedOptions].map(({ label }) => collapse(label).trim())
        : [],
    focused: flatContains(element, deepActiveElement()),
  };
}

export function focus(element: Element): boolean {
  if (!flatContains(element, deepActiveElement())) (element as HTMLElement).focus({ preventScroll: true });
  return flatContains(element, deepActiveElement());
}

export function selectContent(element: Element): void {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select();
  else getSelection()?.selectAllChildren(element);
}

/** Types without CDP. Playwright's own typing would put the text in the title of a report step. */
export function insertText(element: Element, text: string, asKey: boolean): void {
  const init = { bubbles: true, cancelable: true, composed: true };
  const keyCode = text.toUpperCase().charCodeAt(0);
  const key = (type: string, charCode = 0): boolean =>
    !asKey ||
    element.dispatchEvent(new KeyboardEvent(type, { ...init, key: text, keyCode: charCode || keyCode, charCode }));
  const beforeInput = new InputEvent('beforeinput', { ...init, inputType: 'insertText', data: text });
  if (key('keydown') && key('keypress', text.charCodeAt(0)) && element.dispatchEvent(beforeInput)) {
    document.execCommand('insertText', false, text);
  }
  key('keyup');
}

/** Sets the value of an input that is a picker, not a text box: date, time, colour or range. */
export function assign(element: Element, value: string): void {
  // The prototype's setter, because React shadows `value` on the element and would see no change.
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')?.set?.call(element, value);
  announce(element);
}

export function choose(select: Element, chosen: (Element | undefined)[]): void {
  for (const option of (select as HTMLSelectElement).options) option.selected = chosen.includes(option);
  announce(select);
}

function announce(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Scrolls a pane, and says whether it moved. */
export function scroll(element: Element, { across, down, unit }: Extract<Input, { kind: 'scroll' }>): boolean {
  const pane = element === document.documentElement ? (document.scrollingElement ?? element) : element;
  const [left, top] = [pane.scrollLeft, pane.scrollTop];
  const sizes = {
    pixel: [1, 1],
    view: [pane.clientWidth, pane.clientHeight],
    whole: [pane.scrollWidth, pane.scrollHeight],
  };
  const [width = 1, height = 1] = sizes[unit];
  pane.scrollBy({ left: across * width, top: down * height, behavior: 'instant' });
  return pane.scrollLeft !== left || pane.scrollTop !== top;
}

/** A slider's handle that has no role shows its value on itself, or just after its track. */
function readout(handle: Element): string | undefined {
  if (!handle.matches('[class*="slider-handle"]')) return undefined;
  const texts = [handle, handle.parentElement?.nextElementSibling].map((near) => near?.textContent?.trim() ?? '');
  return texts.find((text) => /^-?\d+(\.\d+)?$/.test(text));
}
