import type { FrameLocator, Locator, Page } from 'playwright-core';

/** `selectors` holds one for each frame on the way in, then one for the element. */
export function locatorOf(page: Page, selectors: string[]): Locator {
  const enter = (outer: Page | FrameLocator, frame: string): FrameLocator => outer.locator(frame).contentFrame();
  return selectors
    .slice(0, -1)
    .reduce<Page | FrameLocator>(enter, page)
    .locator(selectors.at(-1) ?? '');
}
