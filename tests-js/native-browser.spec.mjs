import fs from 'node:fs';
import path from 'node:path';
import { expect, failure, impatient, test } from './support/fixtures.mjs';

const codeOf = async (call) => (await failure(call)).code;

test('assert polls each property, and fails with what it found', async ({ jev, page }) => {
  await page.setContent(`<title>Shop</title><p id=note>Wait</p><input value=7 disabled><input type=checkbox checked>
    <li>a<li>b</li><b hidden>c</b><script>setTimeout(() => { note.textContent = 'Done' }, 200)</script>`);
  const assert = (target, property, expected) =>
    jev.native({ command: 'assert', target, property, expected }, impatient);
  for (const holding of [
    ['#note', 'text', 'Done'],
    ['#note', 'visible'],
    ['b', 'hidden'],
    ['u', 'hidden'],
    ['[disabled]', 'enabled', false],
    ['[disabled]', 'value', '7'],
    [':checked', 'checked', true],
    ['li', 'count', 2],
    ['u', 'count', '0'],
    [undefined, 'title', 'Shop'],
    [undefined, 'url', 'about:blank'],
  ]) {
    expect(await assert(...holding)).toEqual({ status: 'complete', reason: 'verified' });
  }
  expect((await failure(assert('#note', 'text', 'Don'))).message).toMatch(/expected: "Don"\n {2}received: "Done"/);
  for (const failing of [
    ['li', 'hidden'],
    ['u', 'enabled', false],
    ['#note', 'checked', false],
  ]) {
    expect(await codeOf(assert(...failing)), String(failing)).toBe('ASSERTION_FAILED');
  }
});

test('a ref is hidden once it has left, and not because it has changed', async ({ jev, page }) => {
  await page.setContent('<button>Save</button>');
  const [{ ref }] = (await jev.find('Save')).matches;
  await page.evaluate(() => document.querySelector('button').replaceChildren('Saving'));
  expect(await codeOf(jev.native({ command: 'assert', ref, property: 'hidden' }))).toBe('STALE_TARGET');
  await page.evaluate(() => document.querySelector('button').remove());
  expect((await jev.native({ command: 'wait_for', ref, state: 'detached' })).status).toBe('complete');
});

test('a password shows in no failure, log or Markdown', async ({ jev, page }) => {
  await page.setContent(
    `<input id=old type=password value=prefilled-1><input id=new type=password oninput="console.log('got', value)">`,
  );
  await jev.native({ command: 'type', target: '#new', text: 'typed-secret-2' });
  const error = await failure(
    jev.native({ command: 'assert', target: '#old', property: 'value', expected: 'x' }, impatient),
  );
  const { messages } = await jev.native({ command: 'console_messages', level: 'info' });
  expect(messages.map(({ text }) => text)).toEqual(['got {password}']);
  expect(JSON.stringify([error, await jev.read(), await jev.find('textbox')])).not.toMatch(/prefilled|typed-secret/);
});

test('wait_for waits for text to come and go, and times out', async ({ jev, page }) => {
  await page.setContent(`<p>Loading</p><b hidden>Never</b>
    <script>setTimeout(() => { document.querySelector('p').innerHTML = 'All <i>done</i>' }, 300)</script>`);
  await jev.native({ command: 'wait_for', text: 'all done', textGone: 'Loading', target: 'i', time: 0.01 });
  expect(await page.locator('p').textContent()).toBe('All done');
  expect((await failure(jev.native({ command: 'wait_for', text: 'Never' }, impatient))).message).toMatch(
    /TIMEOUT: "Never" is still not shown/,
  );
  await jev.native({ command: 'wait_for', target: 'b', state: 'attached' });
});

test('history is walked, and its end is an error', async ({ jev, site }) => {
  Object.assign(site.routes, { '/a': 'A', '/b': 'B' });
  for (const name of ['a', 'b']) await jev.native({ command: 'navigate', url: `${site.url}/${name}?token=1` });
  expect((await jev.native({ command: 'navigate_back' })).url).toBe(`${site.url}/a`);
  expect((await jev.native({ command: 'navigate_forward' })).url).toBe(`${site.url}/b`);
  expect(await codeOf(jev.native({ command: 'navigate_forward' }))).toBe('NAVIGATION_FAILED');
});

test('tabs are reported, selected, opened and closed', async ({ jev, page, site }) => {
  Object.assign(site.routes, {
    '/': '<title>Home</title><a href=/help target=_blank>Help</a>',
    '/help': '<title>Help</title>Read me',
  });
  const tabs = async (action, rest) =>
    (await jev.native({ command: 'tabs', action, ...rest })).tabs.map(({ title, selected }) =>
      selected ? `*${title}` : title,
    );
  await jev.goto(site.url);
  expect((await jev.native({ command: 'click', target: 'a' })).popups).toMatchObject([{ url: `${site.url}/help` }]);
  await tabs('select', { index: 1 });
  expect((await jev.read()).markdown).toBe('Read me');
  expect(await tabs('close')).toEqual(['*Home']);
  expect(jev.page).toBe(page);
  expect(await tabs('new', { url: `${site.url}/help` })).toEqual(['Home', '*Help']);
  expect(await codeOf(tabs('select', { index: 5 }))).toBe('INVALID_ARGUMENT');
  await jev.page.close();
  expect(await codeOf(jev.read())).toBe('TAB_CLOSED');
  expect(await tabs('select', { index: 0 })).toEqual(['*Home']);
});

test('screenshots and PDFs are written inside the output folder only, and over nothing', async ({
  jev,
  page,
}, info) => {
  await page.setContent('<p style="width: 120px; height: 50px">Hello</p>');
  expect(await jev.native({ command: 'resize', width: 500, height: 300 })).toEqual({ width: 500, height: 300 });
  const size = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];
  expect(size(await jev.screenshot())).toEqual([500, 300]);
  expect(size(await jev.screenshot({ ref: (await jev.find('Hello')).matches[0].ref }))).toEqual([120, 50]);
  const shoot = (filename) => jev.native({ command: 'take_screenshot', filename });
  const shot = await shoot('shots/a.jpg');
  expect(shot).toMatchObject({ mimeType: 'image/jpeg', path: info.outputPath('shots/a.jpg') });
  expect(fs.readFileSync(shot.path, 'base64')).toBe(shot.data);
  fs.symlinkSync(path.dirname(shot.path), info.outputPath('link'));
  for (const filename of ['shots/a.jpg', '../b.png', path.join(info.outputDir, '..', 'b.png'), 'link/b.png']) {
    expect(await codeOf(shoot(filename)), filename).toBe('FILE_ACCESS_DENIED');
  }
  await failure(jev.screenshot({ target: 'u', filename: 'shots/none.png', ...impatient }));
  expect(fs.readdirSync(path.dirname(shot.path))).toEqual(['a.jpg']);
  expect(fs.readFileSync((await jev.native({ command: 'pdf' })).path, 'latin1')).toMatch(/^%PDF/);
});

test('a download is reported by its click, and can be listed and saved', async ({ jev, site }) => {
  site.routes['/'] = '<a href="/file?key=1">Get</a>';
  site.routes['/file'] = (_, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment; filename=a.csv' }).end('1,2');
  await jev.goto(site.url);
  const { downloads } = await jev.native({ command: 'click', target: 'a' });
  expect(fs.readFileSync(downloads[0].path, 'utf8')).toBe('1,2');
  const [listed] = (await jev.native({ command: 'downloads', action: 'list' })).downloads;
  expect(listed).toMatchObject({ index: 0, filename: 'a.csv', url: `${site.url}/file` });
  const saved = await jev.native({ command: 'downloads', action: 'save', id: listed.id, filename: 'mine.csv' });
  expect(fs.readFileSync(saved.path, 'utf8')).toBe('1,2');
  expect(await codeOf(jev.native({ command: 'downloads', action: 'cancel', index: 3 }))).toBe('NO_MATCH');
});

test('the console and the network are logged by tab, filtered and cleared', async ({ jev, page, site }) => {
  Object.assign(site.routes, {
    '/': `<link rel=icon href="data:,"><script src=/app.js></script><script>console.log('one'); console.warn('two'); throw new Error('three')</script>`,
    '/app.js': (_, response) => response.end(`fetch('/api?token=1')`),
    '/api': 'ok',
  });
  await page.goto(site.url, { waitUntil: 'networkidle' });
  const texts = async (how) =>
    (await jev.native({ command: 'console_messages', ...how })).messages.map(({ text }) => text);
  const urls = async (how) =>
    (await jev.native({ command: 'network_requests', ...how })).requests.map(({ url }) => url.replace(site.url, ''));
  expect(await texts({ level: 'warning' })).toEqual(['two', 'Error: three']);
  expect(await urls()).toEqual(['/', '/app.js', '/api']);
  expect(await urls({ static: false })).toEqual(['/', '/api']);
  expect(await urls({ filter: '/API/i' })).toEqual(['/api']);
  await page.goto(`${site.url}/api`);
  expect(await texts({ all: false, level: 'warning' })).not.toContain('two');
  await jev.native({ command: 'tabs', action: 'new' });
  expect(await texts()).toEqual([]);
  expect(await texts({ allTabs: true, clear: true })).toContain('one');
  expect(await texts({ allTabs: true })).toEqual([]);
});

test('script runs only with allowEvaluate', async ({ jev, page }) => {
  for (const request of [
    { command: 'evaluate', function: '() => { document.title = "ran" }' },
    { command: 'init_script', script: '1' },
  ]) {
    expect(await codeOf(jev.native(request))).toBe('CAPABILITY_DISABLED');
  }
  expect(await page.title()).toBe('');
});

test.describe('with allowEvaluate', () => {
  test.use({ jevOptions: { allowEvaluate: true } });

  test('script runs in the page, under a strict content policy too', async ({ jev, site }) => {
    site.routes['/'] = `<meta http-equiv=content-security-policy content="default-src 'none'"><p>Text</p>`;
    await jev.native({ command: 'init_script', script: 'window.early = 2' });
    await jev.goto(site.url);
    const evaluate = (source, rest) => jev.native({ command: 'evaluate', function: source, ...rest });
    expect(await evaluate('async (n) => [n * early, typeof process]', { arg: 4 })).toEqual({ value: [8, 'undefined'] });
    expect(await evaluate('(p, end) => p.textContent + end', { target: 'p', arg: '!' })).toEqual({ value: 'Text!' });
    expect(await evaluate('1 + 1')).toEqual({ value: 2 });
    expect((await failure(evaluate('() => { throw new Error("mine") }'))).message).toContain('mine');
    expect(await evaluate('() => confirm("Sure?")')).toMatchObject({ status: 'dialog', dialog: { message: 'Sure?' } });
  });
});

test('storage and cookies are read, changed and saved', async ({ jev, site }) => {
  site.routes['/'] = 'Home';
  await jev.goto(site.url);
  const storage = async (action, rest) =>
    (await jev.native({ command: 'storage', area: 'local', action, ...rest })).value;
  const cookies = (action, rest) => jev.native({ command: 'cookies', action, ...rest });
  await storage('set', { name: 'theme', value: 'dark' });
  expect([
    await storage('get', { name: 'theme' }),
    await storage('list'),
    await storage('list', { area: 'session' }),
  ]).toEqual(['dark', { theme: 'dark' }, {}]);
  await cookies('add', { cookies: [site.url, site.otherUrl].map((url, at) => ({ name: `c${at}`, value: '1', url })) });
  await cookies('clear', { urls: [site.otherUrl] });
  expect((await cookies('list')).cookies).toMatchObject([{ name: 'c0' }]);
  const { path: file } = await jev.native({ command: 'storage_state' });
  expect(JSON.parse(fs.readFileSync(file, 'utf8')).origins[0].localStorage).toEqual([{ name: 'theme', value: 'dark' }]);
  if (process.platform !== 'win32') expect(fs.statSync(file).mode & 0o777).toBe(0o600);
});

test('a route answers until it is removed or the session closes', async ({ jev, page, site }) => {
  site.routes['/'] = 'Real';
  const route = (action, rest) => jev.native({ command: 'route', action, pattern: '**/', ...rest });
  expect(await route('fulfill', { body: 'Mock', contentType: 'text/html' })).toEqual({ status: 'installed' });
  await jev.goto(site.url);
  await expect(page.locator('body')).toHaveText('Mock');
  expect(await route('remove')).toEqual({ status: 'removed' });
  await jev.native({ command: 'reload' });
  await expect(page.locator('body')).toHaveText('Real');
  await route('abort');
  expect(await codeOf(jev.goto(site.url))).toBe('NAVIGATION_FAILED');
  await jev.close();
  const other = await page.context().newPage();
  expect((await other.goto(site.url)).status()).toBe(200);
});

test('a trace is recorded between start and stop', async ({ jev }) => {
  expect(await codeOf(jev.native({ command: 'trace', action: 'stop' }))).toBe('NO_TRACE');
  expect(await jev.native({ command: 'trace', action: 'start' })).toEqual({ status: 'recording' });
  expect(fs.readFileSync((await jev.native({ command: 'trace', action: 'stop' })).path, 'latin1')).toMatch(/^PK/);
});
