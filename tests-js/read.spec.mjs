import { JevBrowser } from '@tontoko/jev-browser';
import { expect, failure, test } from './support/fixtures.mjs';

const PROSE = `<p>${'A sentence that belongs to the article. '.repeat(15)}</p>`;

test('read gives headings, lists, tables, code and absolute links', async ({ jev, site }) => {
  site.routes['/docs/page'] = `<h1>Guide <a href=#top>¶</a></h1>
    <p>See <a href="../a?x=1">the <b>first</b></a>, <code>a_b</code> and 2*3 &lt;b&gt;.<br>Was <s>$9</s> 10<sup>2</sup>
    <ol start=3><li>One<ul><li>Inner</ul><li>Two<pre class=language-js>let a;\n\n  \`\`\`</pre></ol>
    <blockquote># Not a heading</blockquote><img src=/p.png alt=Plan> <a href="javascript:go()">Go</a>
    <table><tr><th>Item<th>Note<th>Sum<tr><td colspan=2>a|b<td>3</table><label>Town <input value=Porto></label>`;
  await jev.goto(`${site.url}/docs/page`);
  expect((await jev.read()).markdown.replaceAll(site.url, '').split('\n')).toEqual([
    ...['# Guide', ''],
    ...['See [the **first**](/a?x=1), `a_b` and 2\\*3 \\<b>.  ', 'Was ~~$9~~ 10^2', ''],
    ...['3. One', '   - Inner', '', '4. Two', '', '   ````js', '   let a;', '', '     ```', '   ````', ''],
    ...['> \\# Not a heading', '', '![Plan](/p.png) Go', ''],
    ...['| Item | Note | Sum |', '| --- | --- | --- |', '| a\\|b |  | 3 |', '', 'Town Porto'],
  ]);
  expect((await jev.read({ scope: 'table' })).markdown).toMatch(/^\| Item.*3 \|$/s);
});

test('text that cannot be seen is left out, and frames and shadow roots are read', async ({ jev, page }) => {
  const styles = [
    'display: none',
    'visibility: hidden',
    'opacity: 0',
    'font-size: 0',
    'position: absolute; left: -9999px',
    'position: absolute; clip: rect(0, 0, 0, 0)',
    'height: 0; overflow: hidden',
    'text-indent: -9999px',
  ];
  await page.setContent(`${styles.map((style) => `<p style="${style}">${style}</p>`).join('')}
    <p style="opacity: 0; transition: opacity 1s">Fades in</p><iframe srcdoc="Framed"></iframe>
    <div><template shadowrootmode=open>Shadowed</template></div>`);
  expect((await jev.read()).markdown).toBe('Fades in\n\nFramed\n\nShadowed');
});

test('a long page is cut, says so, and can be read on to its end', async ({ jev, page }) => {
  await page.setContent(Array.from({ length: 3000 }, (_, n) => `<p>Zeile ${n} 🙂</p>`).join(''));
  const parts = [await jev.read()];
  while (parts.at(-1).truncated) parts.push(await jev.read({ offset: parts.at(-1).nextOffset }));
  expect(parts[0].notice).toContain('Cut at byte');
  expect(Buffer.byteLength(parts[0].markdown)).toBeLessThanOrEqual(20_000);
  expect(parts.map(({ markdown }) => markdown).join('')).toBe((await jev.read({ maxBytes: 1e6 })).markdown);
});

for (const [name, html] of Object.entries({
  landmarks: `<header>NOISE</header><nav>NOISE</nav><main><nav>NOISE</nav><h1>Title</h1>${PROSE}<aside>Warning</aside></main>
    <aside>NOISE</aside><footer>NOISE</footer>`,
  'class names': `<ul><li><a href=/a>NOISE</a></ul><div class=has-sidebar><div id=leftNav><a href=/b>NOISE</a></div>
    <h1>Title</h1>${PROSE}<section id=cookies>Warning</section></div><div class=site-footer>NOISE</div>
    <div style="position: fixed; bottom: 0">NOISE</div>`,
  'a layout table': `<table><tr><td class=menu><a href=/a>NOISE</a><td><h1>Title</h1>${PROSE}Warning</table>`,
})) {
  test(`the main content is found by ${name}`, async ({ jev, page }) => {
    await page.setContent(html);
    const { markdown, notice } = await jev.read({ main: true });
    expect(markdown).toMatch(/^# Title\n\nA sentence.*\n\nWarning$/);
    expect(notice).toContain('were left out');
    expect((await jev.read()).markdown).toContain('NOISE');
  });
}

test('find reaches any row of a large page, with refs that work', async ({ jev, page }) => {
  const rows = Array.from(
    { length: 2000 },
    (_, n) => `<tr><td>Order ${n}<td><button onclick="document.title = ${n}">Edit</button>`,
  );
  await page.setContent(`<table>${rows.join('')}</table><input placeholder=Town value=Porto>`);
  const { matches } = await jev.find('ORDER  1999');
  expect(matches).toMatchObject([{ role: 'cell', text: 'Order 1999', context: expect.stringContaining('row') }]);
  await jev.native({ command: 'click', target: /ref=(e\d+)/.exec(matches[0].controls[0])[1] });
  await expect(page).toHaveTitle('1999');
  const edits = await jev.find(/^edit$/i, { offset: 1500, maxResults: 2 });
  expect(edits).toMatchObject({
    total: 2000,
    truncated: true,
    matches: [{ context: expect.stringContaining('1500') }, {}],
  });
  expect((await jev.find('porto')).matches).toMatchObject([{ role: 'textbox', text: 'Town', value: 'Porto' }]);
  expect(await jev.find('(nothing')).toEqual({ matches: [], total: 0, truncated: false });
});

test.describe('research', () => {
  const article = (name) => `<title>${name}</title><nav>NOISE</nav><main><h1>${name}</h1>${PROSE}</main>`;

  test('keeps order and its limit, skips media, and leaves the tab alone', async ({ jev, page, site }) => {
    const seen = { open: 0, most: 0, images: 0 };
    site.routes['/picture'] = (_, response) => response.end(String(seen.images++));
    site.routes['/page'] = (request, response) => {
      const n = Number(request.url.split('=')[1]);
      seen.most = Math.max(seen.most, ++seen.open);
      setTimeout(
        () => {
          seen.open--;
          response.writeHead(200, { 'content-type': 'text/html' }).end(`${article(`Page ${n}`)}<img src=/picture>`);
        },
        n ? 0 : 600,
      );
    };
    const urls = [0, 1, 2, 3, 4].map((n) => `${site.url}/page?n=${n}`);
    const { results } = await jev.research(urls, { max_concurrent: 2 });
    expect(results).toMatchObject(urls.map((url, n) => ({ url, title: `Page ${n}`, truncated: false })));
    expect(results[4].markdown).toMatch(/^# Page 4\n\nA sentence[^\n]*$/);
    expect(seen.most).toBeLessThanOrEqual(2);
    expect(seen.images).toBe(0);
    await expect.poll(() => page.context().pages()).toEqual([page]);
    expect(page.url()).toBe('about:blank');
  });

  test('waits for content that a script brings late', async ({ jev, site }) => {
    const show = `(text = 'Arrived') => document.querySelector('main').insertAdjacentHTML('beforeend', '<p>' + text)`;
    const pages = {
      '/timer': `<main></main><script>setTimeout(${show}, 2000)</script>`,
      '/fetch': `<main>Docs</main><script>fetch('/data').then((reply) => reply.text()).then(${show})</script>`,
      '/after-prose': `<main>${PROSE}</main><script>setTimeout(${show}, 700)</script>`,
      '/interval': `<main>Docs</main><script>let n = 0; const id = setInterval(() => ++n == 5 && ((${show})(), clearInterval(id)), 100)</script>`,
      '/moved': '<meta http-equiv=refresh content="0; url=/fetch">Moved',
      '/polling': `<main>${PROSE}Arrived</main><script>(function poll() { fetch('/data'); setTimeout(poll, 50) })(); alert(1)</script>`,
    };
    Object.assign(site.routes, pages, { '/data': (_, response) => setTimeout(() => response.end('Arrived'), 600) });
    const { results } = await jev.research(Object.keys(pages).map((path) => site.url + path));
    for (const { url, markdown } of results) expect(markdown, url).toContain('Arrived');
    expect(results[4].finalUrl).toBe(`${site.url}/fetch`);
  });

  test('a URL that fails, stalls or hangs costs only its own entry', async ({ jev, site }) => {
    Object.assign(site.routes, {
      '/good': article('Good'),
      '/stalls': () => {},
      '/hangs': '<script>for (;;);</script>',
      '/resets': (request) => request.socket.destroy(),
    });
    const urls = ['nonsense', ...['missing', 'stalls', 'hangs', 'resets', 'good'].map((name) => `${site.url}/${name}`)];
    const { results } = await jev.research({ urls, maxConcurrent: 2, pageTimeoutMs: 5000, maxBytes: 200 });
    const codes = ['INVALID_URL', 'NAVIGATION_FAILED', 'TIMEOUT', 'TIMEOUT', 'NAVIGATION_FAILED', undefined];
    expect(results.map(({ error }) => error?.code)).toEqual(codes);
    expect(results[1].error.message).toContain('404');
    expect(results[5]).toMatchObject({ title: 'Good', truncated: true, notice: expect.stringContaining('Cut at') });
    expect((await failure(jev.research(urls, { max_concurrent: 0 }))).code).toBe('INVALID_ARGUMENT');
  });

  test('closes its pages when it is cancelled', async ({ jev, page, site }) => {
    const stop = new AbortController();
    site.routes['/'] = () => stop.abort();
    expect((await failure(jev.research([site.url, site.url], { signal: stop.signal }))).code).toBe('CANCELLED');
    await expect.poll(() => page.context().pages()).toEqual([page]);
  });

  test("has the session's cookies and allowed hosts, also beside a page that owns its context", async ({
    browser,
    site,
  }) => {
    const visits = [];
    site.routes['/me'] = (request, response) => {
      visits.push(request.headers.host);
      response.end(request.headers.cookie);
    };
    site.routes['/away'] = (_, response) => response.writeHead(302, { location: `${site.otherUrl}/me` }).end();
    const page = await browser.newPage();
    await page.context().addCookies([{ name: 'user', value: 'ann', url: site.url }]);
    const jev = new JevBrowser({ page, allowHosts: ['127.0.0.1'] });
    const { results } = await jev.research([`${site.url}/me`, `${site.otherUrl}/me`, `${site.url}/away`]);
    expect(results[0].markdown).toContain('user=ann');
    expect(results.map(({ error }) => error?.code)).toEqual([undefined, 'ACTION_DENIED', 'ACTION_DENIED']);
    expect(visits).toEqual([new URL(site.url).host]);
    await jev.close();
    await page.close();
  });
});
