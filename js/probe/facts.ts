// What the walk records of one element: attributes worth having, and the live state of controls.
import { Flag } from '../generated/tables.js';
import { isSecret } from './dom.js';
import type { Attributes } from './rows.js';

const KEPT = new Set(
  `id class type name placeholder title alt autocomplete colspan rowspan scope headers lang for datetime itemprop min
  max step pattern maxlength inputmode target download rel start multiple required open draggable accept list label
  method size tabindex data-icon data-testid data-value data-date data-label data-placeholder data-state data-mask data-inputmask
  data-tooltip data-original-title data-bs-original-title data-lucide data-sitekey data-language`.split(/\s+/),
);

export function attributesOf(element: Element, names: string[]): Attributes {
  const attributes: Attributes = [];
  for (const name of names) {
    if (KEPT.has(name) || name.startsWith('aria-')) attributes.push(name, element.getAttribute(name) ?? '');
    else if (name === 'href' || name === 'xlink:href') attributes.push('href', element.getAttribute(name) ?? '');
    else if (name === 'src') {
      const source = element.getAttribute(name) ?? '';
      if (!source.startsWith('data:')) attributes.push(name, source);
    }
  }
  return attributes;
}

/** The flags of a native form control; its value goes into `attributes`. */
export function controlFlags(element: Element, tag: string, attributes: Attributes): number {
  if (tag !== 'input' && tag !== 'textarea' && tag !== 'select' && tag !== 'button' && tag !== 'option') return 0;
  const flags = element.matches(':disabled') ? Flag.DISABLED : 0;
  if (tag === 'button') return flags;
  const field = element as HTMLInputElement;
  if (element instanceof HTMLOptionElement) {
    attributes.push('.value', element.value);
    return flags | (element.selected ? Flag.SELECTED : 0);
  }
  if (field.matches(':user-invalid') && field.validationMessage && !isSecret(field)) {
    attributes.push('.invalid', field.validationMessage);
  }
  if (field.type === 'checkbox' || field.type === 'radio') {
    return flags | (field.checked ? Flag.CHECKED : 0) | (field.indeterminate ? Flag.MIXED : 0);
  }
  const secret = isSecret(field);
  if (field.value && !secret) attributes.push('.value', field.value);
  return flags | (field.value ? Flag.FILLED : 0) | (field.readOnly ? Flag.READ_ONLY : 0) | (secret ? Flag.SECRET : 0);
}
