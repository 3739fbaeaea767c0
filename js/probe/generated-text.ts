// The text of ::before and ::after, which counts towards a name.

/** Asking for a pseudo-element's style is slow. Past this many elements it pays to ask the style sheets first. */
const FEW_ELEMENTS = 200;
const FEW_SELECTORS = 60;
/** So few rules are quicker to read than even a small page's pseudo-elements. */
const FEW_RULES = 100;

const PSEUDO = /::?(?:before|after)\b/g;
const CSS_STRING = /"((?:[^"\\]|\\.)*)"/g;
const CSS_ESCAPE = /\\(?:([\da-f]{1,6}) ?|(.))/gi;

export class GeneratedText {
  #asked = 0;
  #bearers: Set<Element> | undefined;

  around(element: Element, content: string): string {
    this.#asked++;
    if (this.#asked === FEW_ELEMENTS || (this.#asked === 1 && hasFewRules())) this.#bearers = possibleBearers();
    const isBare =
      this.#bearers && !this.#bearers.has(element) && !element.shadowRoot && element.getRootNode() === document;
    return isBare ? content : textOf(element, '::before') + content + textOf(element, '::after');
  }
}

function hasFewRules(): boolean {
  try {
    return [...document.styleSheets].reduce((count, sheet) => count + sheet.cssRules.length, 0) <= FEW_RULES;
  } catch {
    return false;
  }
}

/** The elements that some rule gives generated content; undefined where the sheets cannot say so cheaply. */
function possibleBearers(): Set<Element> | undefined {
  const selectors: string[] = [];
  const collect = (rules: CSSRuleList): void => {
    for (const rule of rules) {
      if (selectors.length > FEW_SELECTORS) return;
      if (rule instanceof CSSImportRule && rule.styleSheet) collect(rule.styleSheet.cssRules);
      if ((rule as CSSGroupingRule).cssRules?.length) collect((rule as CSSGroupingRule).cssRules);
      if (rule instanceof CSSStyleRule && rule.style.content)
        selectors.push(rule.selectorText.replace(PSEUDO, ':is(*)'));
    }
  };
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) collect(sheet.cssRules);
    const isTelling = selectors.length <= FEW_SELECTORS && !selectors.some((selector) => /&|:scope/.test(selector));
    return isTelling ? new Set(selectors.length ? document.querySelectorAll(selectors.join(',')) : []) : undefined;
  } catch {
    // A sheet from another origin cannot be read.
    return undefined;
  }
}

/** A pseudo-element's strings, or the alternative text after a slash. */
function textOf(element: Element, pseudo: string): string {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (content === 'none' || content === 'normal' || style.display === 'none' || style.visibility === 'hidden')
    return '';
  const spoken = / \/ (".*")$/.exec(content)?.[1] ?? content;
  if (spoken.replace(CSS_STRING, '').trim()) return '';
  const text = [...spoken.matchAll(CSS_STRING)]
    .map((match) => match[1])
    .join('')
    .replace(CSS_ESCAPE, (_, hex?: string, plain?: string) => plain ?? String.fromCodePoint(Number(`0x${hex}`)));
  return style.display === 'inline' ? text : ` ${text} `;
}
