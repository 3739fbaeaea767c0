// ARIA roles after HTML-AAM. Where that leaves room they follow Playwright, so that `getByRole` agrees.
import { flatClosest, flatParent, unclobbered } from './dom.js';

const set = (names: string): Set<string> => new Set(names.split(/\s+/));

const KNOWN = set(`alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure
  form generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math menu
  menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar
  radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong
  subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`);

export const INTERACTIVE = set(`button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option
  radio searchbox slider spinbutton switch tab textbox treeitem`);

/** Cells and rows take names from content too, but their text is in the walk already. */
export const NAMED_BY_CONTENT = set(`button checkbox link menuitem menuitemcheckbox menuitemradio option radio switch
  tab treeitem`);

const table = (pairs: string): Map<string, string> =>
  new Map(pairs.split(/\s+/).map((pair) => pair.split(':') as [string, string]));

const BY_TAG = table(`article:article aside:complementary blockquote:blockquote button:button caption:caption
  dd:definition details:group dialog:dialog dt:term fieldset:group figure:figure h1:heading h2:heading h3:heading
  h4:heading h5:heading h6:heading hr:separator li:listitem main:main menu:list meter:meter nav:navigation ol:list
  optgroup:group option:option output:status p:paragraph progress:progressbar search:search summary:button svg:img
  table:table td:cell textarea:textbox tr:row ul:list form:form`);

const BY_INPUT_TYPE = table(`button:button checkbox:checkbox file:button image:button number:spinbutton radio:radio
  range:slider reset:button search:searchbox submit:button`);

const SUGGESTING_TYPES = set('email search tel text url');
const SECTIONING = 'article,aside,main,nav,section';

export function roleOf(given: Element): string {
  const element = unclobbered(given);
  const tag = element.localName;
  const explicit = element
    .getAttribute('role')
    ?.split(' ')
    .find((role) => KNOWN.has(role));
  if (!explicit) return implicitRole(element, tag);
  if (explicit !== 'none' && explicit !== 'presentation') return explicit;
  // ARIA ignores "presentation" on anything that can take focus.
  const focusable = element.matches('a[href],button,input,select,textarea,[tabindex]');
  return focusable ? implicitRole(element, tag) : 'none';
}

export function implicitRole(element: Element, tag: string): string {
  switch (tag) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') ? 'link' : '';
    case 'input': {
      const { type, list } = element as HTMLInputElement;
      return list && SUGGESTING_TYPES.has(type) ? 'combobox' : (BY_INPUT_TYPE.get(type) ?? 'textbox');
    }
    case 'select': {
      const { multiple, size } = element as HTMLSelectElement;
      return multiple || size > 1 ? 'listbox' : 'combobox';
    }
    case 'img':
      return element.getAttribute('alt') === '' && !element.hasAttribute('title') ? 'none' : 'img';
    case 'th':
      return headerRole(element);
    case 'header':
    case 'footer':
      if (flatClosest(flatParent(element), (outer) => unclobbered(outer).matches(SECTIONING))) return '';
      return tag === 'header' ? 'banner' : 'contentinfo';
    case 'section':
      return element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby') ? 'region' : '';
    default:
      return BY_TAG.get(tag) ?? '';
  }
}

function headerRole(header: Element): string {
  const scope = header.getAttribute('scope');
  if (scope) return scope.startsWith('row') ? 'rowheader' : 'columnheader';
  const row = header.parentElement;
  if (!row || row.parentElement?.localName === 'thead') return 'columnheader';
  return [...row.children].some((cell) => cell.localName === 'td' && cell.textContent?.trim())
    ? 'rowheader'
    : 'columnheader';
}
