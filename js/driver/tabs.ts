// The tabs of the context, their history and their frames.
import type { Frame, Page } from 'playwright-core';
import { Fault } from '../errors.js';
import { within } from '../timing.js';
import { type Handlers, navigating } from './handlers.js';
import { pageIdOf } from './happenings.js';
import { backstage } from './journal.js';

/** A page that is hung, or held by a dialog, never gives its title. */
const TITLE_MS = 1000;

const tabsBeside = (page: Page): Page[] =>
  page
    .context()
    .pages()
    .filter((other) => !backstage.has(other));

const titleOf = async (place: Page | Frame): Promise<string> =>
  (await within(TITLE_MS, place.title()).catch(() => '')) ?? '';

export const tabHandlers = {
  traverse: (way, { tab }) =>
    navigating(tab, async (options) => {
      const { page } = tab;
      if (way === 'reload') return page.reload(options);
      // Playwright's answer is null both for a step within a document and for no step at all.
      let moved = false;
      const note = (): void => {
        moved = true;
      };
      page.on('framenavigated', note);
      await (way === 'back' ? page.goBack(options) : page.goForward(options)).finally(() =>
        page.off('framenavigated', note),
      );
      if (!moved) throw new Fault('NAVIGATION_FAILED', `the tab has no page to go ${way} to`);
    }),

  listTabs: (_, { tab }) =>
    Promise.all(
      tabsBeside(tab.page).map(async (page, index) => ({
        index,
        selected: page === tab.page,
        title: await titleOf(page),
        url: page.url(),
        pageId: pageIdOf(page),
      })),
    ),

  async changeTabs(change, { driver, tab }) {
    if ('open' in change) return driver.select(await tab.page.context().newPage());
    const pages = tabsBeside(tab.page);
    const at = pages.findIndex((page) => pageIdOf(page) === ('select' in change ? change.select : change.close));
    const page = pages[at];
    if (!page) throw new Fault('TAB_CLOSED', 'that tab is closed');
    const beside = async (): Promise<Page | undefined> => (await page.opener()) ?? pages[at + 1] ?? pages[at - 1];
    const next = 'select' in change ? page : page === tab.page && (await beside());
    if ('close' in change) await page.close();
    if (!next) return;
    driver.select(next);
    await within(TITLE_MS, next.bringToFront());
  },

  listFrames: (_, { tab }) =>
    tab.connected(() =>
      Promise.all(
        tab.page
          .frames()
          .map(async (frame, index) => ({ index, name: frame.name(), url: frame.url(), title: await titleOf(frame) })),
      ),
    ),

  resize: (viewport, { tab }) => tab.probing(() => tab.page.setViewportSize(viewport)),
} satisfies Partial<Handlers>;
