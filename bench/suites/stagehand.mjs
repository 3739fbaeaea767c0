// `act` against Stagehand 3, whose model here is a function that answers at once: its figure is the framework alone.
import assert from 'node:assert/strict';
import { JevBrowser } from '@tontoko/jev-browser';
import { Workplace } from '../../tests-js/support/commands.mjs';
import { compare, launch } from '../harness.mjs';
import { servePages } from '../pages.mjs';
import { startStagehand } from '../peers/index.mjs';

export default async function stagehand() {
  const place = new Workplace();
  const [site, browser, peer] = await Promise.all([servePages(), launch(), startStagehand(place, /button: Save/)]);
  const saving = async (page, actor) => {
    let saves = 0;
    await page.goto(`${site.url}/form`);
    return {
      run: () => actor.act('Click Save'),
      check: async () => assert.equal(await page.evaluate(() => window.saves), ++saves),
    };
  };
  try {
    const page = await browser.newPage();
    const contenders = {
      jev: await saving(page, new JevBrowser({ page })),
      stagehand: await saving(peer.context.pages()[0], peer),
    };
    await compare("act('Click Save'), form", contenders, { rounds: 15 });
  } finally {
    await Promise.all([peer.close(), browser.close(), site.close()]);
    await place.close();
  }
}
