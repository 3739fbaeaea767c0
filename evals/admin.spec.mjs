// The main job, end to end, against a real server: the Django admin of the evaluation set in JEV_EVAL_SET.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect as base, chromium, test } from '@playwright/test';
import { JevBrowser } from '@tontoko/jev-browser';
import { semanticMatchers } from '@tontoko/jev-browser/playwright';
import { z } from 'zod';
import { launchOptions } from '../tests-js/support/browser.mjs';

test.use({ launchOptions: launchOptions(chromium) });

test('adds suppliers by steps and by a goal, and reads them back', async ({ page }) => {
  test.setTimeout(300_000);
  const { startSites } = await import(pathToFileURL(path.resolve(process.env.JEV_EVAL_SET, 'sites.mjs')));
  const sites = await startSites(['django']);
  try {
    await sites.prepare('django', page);
    await page.goto(`${sites.urls.django}/admin/shop/supplier/add/`);
    const browser = new JevBrowser({ page });
    const expect = base.extend(semanticMatchers(browser));

    await browser.act('Fill Name with name', { values: { name: 'Douro Glass' } });
    await browser.act('Fill Orders e-mail with email', { values: { email: 'douro@example.invalid' } });
    await browser.act('Select Portugal in Country');
    await browser.act(await browser.observe('Click Save'));

    const schema = z.array(z.object({ name: z.string(), country: z.string() }));
    const { data, evidence } = await browser.extract('Read rows', schema, { recordsScope: '#result_list tbody tr' });
    expect(data[0]).toEqual({ name: 'Douro Glass', country: 'Portugal' });
    expect(evidence['0.name'].copiedValue).toBe('Douro Glass');
    await expect(page.locator('.paginator')).toSemanticallyMatch('4 suppliers');

    const until = async (current) =>
      (await current.locator('#result_list tr', { hasText: 'Aveiro Salt' }).count()) === 1;
    const values = { name: 'Aveiro Salt', email: 'salt@example.invalid', country: 'Portugal' };
    const result = await browser
      .agent({ maxSteps: 8, until })
      .execute({ instruction: 'Add a supplier with these values', values });
    expect(result).toMatchObject({ status: 'complete', reason: 'verified' });
    await expect(page.locator('#result_list tbody tr')).toHaveCount(5);
  } finally {
    await sites.stop();
  }
});
