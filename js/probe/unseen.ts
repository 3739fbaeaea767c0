// Text that is rendered and still cannot be seen. Finding it reads more styles, so a walk does it only when asked.
import { Flag } from '../generated/tables.js';

/** Stands among a walk's `marks` as if it were a pseudo-class. */
export const UNSEEN = ':unseen';

export function isUnseen(element: Element, style: CSSStyleDeclaration, flags: number): boolean {
  // Highlighted code is most of the elements of many pages.
  if (flags & Flag.PREFORMATTED) return false;
  if (style.opacity === '0') {
    // What waits to fade in as it is scrolled to is content.
    return style.transitionDuration === '0s' && style.animationName === 'none' && style.transform === 'none';
  }
  if (!element.firstElementChild && style.fontSize === '0px') return true;
  if (!(flags & Flag.BLOCK)) return false;
  if (Number.parseFloat(style.textIndent) < -999) return true;
  if (style.position !== 'absolute' && style.position !== 'fixed') return false;
  if (/^rect\((\d)px, \1px, \1px, \1px\)$/.test(style.clip) || style.clipPath === 'inset(50%)') return true;
  const box = element.getBoundingClientRect();
  // No scrolling reaches what lies before the start of the page. A pane's own scrolling does not count.
  const isPlacedAway = Number.parseFloat(style.left) < 0 || Number.parseFloat(style.top) < 0;
  return isPlacedAway && (box.right + scrollX <= 0 || box.bottom + scrollY <= 0);
}
