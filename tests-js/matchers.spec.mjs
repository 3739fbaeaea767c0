import { stripVTControlCharacters } from 'node:util';
import { JevBrowser } from '@tontoko/jev-browser';
import { semanticMatchers } from '@tontoko/jev-browser/playwright';
import { expect, failure, test } from './support/fixtures.mjs';
import { reply } from './support/system-one.mjs';

const briefly = { timeout: 200 };
const messageOf = async (assertion) => stripVTControlCharacters((await failure(assertion)).message);

test('waits for the element and its text, and judges each text once', async ({ page }) => {
  const judged = [];
  const decide = (request) => {
    const text = JSON.stringify(request).match(/Sit tight|All square/)[0];
    judged.push(text);
    // The page ticks on for a while, and only then changes the text.
    if (text === 'Sit tight') void page.evaluate(() => window.tick(20));
    return reply(request, () => (text === 'All square' ? 'equivalent' : 'different'));
  };
  await page.setContent(`<time></time><script>
    setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<p>Sit tight</p>'), 100);
    window.tick = (left) => {
      document.querySelector(left ? 'time' : 'p').textContent = left || 'All square';
      if (left) setTimeout(tick, 15, left - 1);
    };
  </script>`);
  const semantic = expect.extend(semanticMatchers(new JevBrowser({ page, engine: { decide } })));
  await semantic(page.locator('p')).toSemanticallyMatch('The bill is settled');
  expect(judged).toEqual(['Sit tight', 'All square']);
});

test("fails in Playwright's layout", async ({ page, jev }) => {
  await page.setContent('<p id=total>Total: $45.00</p>');
  const semantic = expect.extend(semanticMatchers(jev));
  expect(await messageOf(semantic(page.locator('#total')).toSemanticallyMatch('The total is $54', briefly))).toBe(
    `expect(locator).toSemanticallyMatch(expected) failed

Locator:  locator('#total')
Expected: "The total is $54"
Received: "Total: $45.00"
Verdict:  different (1.00): the text has "$45.00", not "$54"
Timeout:  200ms
`,
  );
  const patient = semantic.configure({ timeout: 150 });
  expect(await messageOf(patient(page.locator('b')).toSemanticallyMatch('Paid'))).toMatch(
    /150ms\n.*matches 0 elements/,
  );
});

test('.not needs a sure difference, and what is unsettled fails both ways', async ({ page, jev }) => {
  await page.setContent('<p>3 items</p><b></b><i>Close ticket</i>');
  const semantic = expect.extend(semanticMatchers(jev));
  await Promise.all([
    semantic(page.locator('p')).not.toSemanticallyMatch('Four items'),
    semantic(page.locator('p')).toSemanticallyMatch('Three items'),
  ]);
  expect(await messageOf(semantic(page.locator('p')).not.toSemanticallyMatch('3 items', briefly))).toContain(
    'Expected: not "3 items"',
  );
  for (const selector of ['b', 'i', 'missing']) {
    const subject = semantic(page.locator(selector));
    for (const way of [subject, subject.not]) {
      expect(await messageOf(way.toSemanticallyMatch('The ticket is closed', briefly))).toMatch(
        /inconclusive|NO_MATCH/,
      );
    }
  }
});

test('toSemanticallyShow finds the text by its description, and shows no value', async ({ page, jev }) => {
  await page.setContent('<label>Email <input></label><dl><dt>Order status<dd>Dispatched</dl>');
  const semantic = expect.extend(semanticMatchers(jev));
  await semantic(page).toSemanticallyShow('the order status', 'The order has shipped');
  await jev.act('Fill Email', { values: { email: 'ada@example.com' } });
  for (const description of ['the email', 'the tracking number']) {
    const message = await messageOf(semantic(page).toSemanticallyShow(description, 'Not ada@example.com', briefly));
    expect(message).toContain('Expected: "Not {email}"');
    expect(message).not.toContain('ada@');
  }
});

test('refuses a receiver of the wrong kind, or from another Page', async ({ page, context, jev }) => {
  const semantic = expect.extend(semanticMatchers(jev));
  const other = await context.newPage();
  expect(await messageOf(semantic(page).toSemanticallyMatch('Paid'))).toContain('only be used with a Locator');
  expect(await messageOf(semantic(other.locator('p')).toSemanticallyMatch('Paid'))).toContain('another Page');
});
