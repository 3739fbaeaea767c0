import { JevBrowser } from '@tontoko/jev-browser';
import { expect, failure, test } from './support/fixtures.mjs';

test.use({ jevOptions: { allowHosts: ['127.0.0.1'] } });

/** `/outside` counts its visits; it is reached as `localhost`, which is not allowed. */
function prepare(site, html = '') {
  const visits = [];
  const outside = `${site.otherUrl}/outside`;
  const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();
  Object.assign(site.routes, {
    '/': html.replaceAll('OUTSIDE', outside),
    '/inside': '<h1>Inside</h1>',
    '/hop': redirect('/last-hop'),
    '/last-hop': redirect(outside),
    '/outside': (request, response) => {
      visits.push(request.url);
      response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Outside</h1>');
    },
  });
  return { visits, outside };
}

test('an entry that is not a host is refused at start-up', ({ page }) => {
  for (const entry of ['https://shop.test', 'shop.test/cart', '*']) {
    expect(() => new JevBrowser({ page, allowHosts: [entry] })).toThrow(/CONFIG.*is not a host/);
  }
});

test('goto reaches no other host, directly or by redirects', async ({ jev, page, site }) => {
  const { visits, outside } = prepare(site);
  await jev.goto(`${site.url}/inside`);
  for (const url of [outside, `${site.url}/hop`]) {
    const error = await failure(jev.goto(url));
    expect(error.code).toBe('ACTION_DENIED');
    expect(error.message).toContain(outside);
  }
  expect(visits).toEqual([]);
  await expect(page.getByRole('heading')).toHaveText('Inside');
});

for (const [name, html] of Object.entries({
  link: '<a href="OUTSIDE">Go</a>',
  'redirected form': '<form action="/hop"><button>Go</button></form>',
  'pop-up': '<a href="OUTSIDE" target="_blank">Go</a>',
  'redirected pop-up': `<button onclick="window.open('/hop')">Go</button>`,
})) {
  test(`a ${name} to another host is blocked and reported`, async ({ jev, page, site }) => {
    const { visits, outside } = prepare(site, html);
    await jev.goto(site.url);
    expect((await jev.act('Click Go')).blocked).toEqual([outside]);
    expect(visits).toEqual([]);
    expect(page.url()).toBe(`${site.url}/`);
  });
}

test('frames are fenced, and other contexts are not', async ({ jev, page, site, browser }) => {
  const { visits } = prepare(site, '<iframe src="OUTSIDE"></iframe><iframe src="/hop"></iframe><iframe src="/inside">');
  const stranger = await browser.newPage();
  await jev.goto(site.url);
  await page.waitForLoadState();
  expect(visits).toEqual([]);
  expect((await jev.snapshot()).texts.map(({ text }) => text)).toEqual(['Inside']);
  await stranger.goto(site.url);
  expect(visits).toHaveLength(2);
  await stranger.close();
});

test('a tab that is elsewhere already is not read, and close lifts the fence', async ({ jev, page, site }) => {
  const { outside } = prepare(site);
  await page.goto(outside);
  expect((await failure(jev.snapshot())).code).toBe('ACTION_DENIED');
  await jev.close();
  await page.reload();
  await expect(page.getByRole('heading')).toHaveText('Outside');
});

test.describe('without CDP', () => {
  test.use({ portable: true });

  test('a link is blocked, and a redirect is left at once', async ({ jev, page, site }) => {
    const { visits, outside } = prepare(site, '<a href="OUTSIDE">Go</a>');
    await jev.goto(site.url);
    expect((await jev.act('Click Go')).blocked).toEqual([outside]);
    expect(visits).toEqual([]);
    expect((await failure(jev.goto(`${site.url}/hop`))).code).toBe('ACTION_DENIED');
    await expect(page).toHaveURL('about:blank');
  });
});
