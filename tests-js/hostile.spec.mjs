// Pages and browsers that misbehave. Each case ends in a right result or a clear error.
import { spawnSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { JevBrowser } from '@tontoko/jev-browser';
import { launchOptions } from './support/browser.mjs';
import { expect, failure, test } from './support/fixtures.mjs';

const SAVE = '<button onclick="document.title += `saved`">Save</button>';

test('rows that are reordered, recycled and replaced around 1,000 actions never take a wrong click', async ({
  page,
  jev,
}) => {
  test.setTimeout(300_000);
  await page.setContent(`<table><tbody id=rows></table><script>
    let seed = 20270102;
    const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
    const row = (name) => '<tr><td>' + name + '<td><button>Delete</button>';
    rows.innerHTML = ['Ada', 'Bo', 'Cy', 'Di', 'Ed'].map(row).join('');
    const upset = () => {
      const [a, b] = [rows.rows[random(5)], rows.rows[random(5)]];
      const [x, y] = [a.cells[0].firstChild, b.cells[0].firstChild];
      [() => a.before(b === a ? '' : b), () => ([x.data, y.data] = [y.data, x.data]), () => (a.outerHTML = row(x.data))][random(3)]();
    };
    // At every moment that could matter: after deciding, as the pointer arrives, and while the button is down.
    window.maybeUpset = () => random(4) || upset();
    for (const type of ['pointermove', 'mousedown', 'mouseup']) addEventListener(type, () => random(8) || upset());
    window.clicked = [];
    rows.onclick = ({ target }) => target.localName === 'button' && clicked.push(target.closest('tr').cells[0].textContent);
  </script>`);
  const outcomes = { done: 0 };
  for (let action = 0; action < 1000; action++) {
    const plan = await jev.observe('Click Delete', { scope: `tr:nth-child(${(action % 5) + 1})` });
    const [, meant] = /row "(\w+)/.exec(plan.action.target.context);
    await page.evaluate('maybeUpset()');
    const code = await jev.act(plan).then(
      () => 'done',
      (error) => error.code,
    );
    outcomes[code] = (outcomes[code] ?? 0) + 1;
    const clicked = await page.evaluate('clicked.splice(0)');
    if (clicked.join() !== (code === 'done' ? meant : '')) expect({ action, code, clicked }).toEqual({ meant });
  }
  expect(Object.keys(outcomes).sort()).toEqual(['ACTION_FAILED', 'STALE_TARGET', 'done']);
  expect(outcomes.done).toBeGreaterThan(600);
});

test('a hung renderer: the deadline holds, the next navigation works, and so does close', async ({ jev, site }) => {
  site.routes['/'] = '<button onclick="for (;;);">Hang</button>';
  site.routes['/next'] = SAVE;
  for (const recover of [
    () => jev.goto(`${site.url}/next`, { timeoutMs: 5000 }).then(() => jev.act('Click Save')),
    () => jev.close(),
  ]) {
    await jev.goto(site.url);
    expect((await failure(jev.act('Click Hang', { timeoutMs: 1500 }))).code).toBe('ACTION_INTERRUPTED');
    expect((await failure(jev.snapshot({ timeoutMs: 300 }))).code).toBe('TIMEOUT');
    await recover();
  }
});

test('a hung frame does not hold up the page around it', async ({ page, jev, site }) => {
  site.routes['/'] = `${SAVE}<iframe src="${site.otherUrl}/frame"></iframe>`;
  site.routes['/frame'] =
    '<script>onmessage = () => { for (const end = Date.now() + 8000; Date.now() < end; ); }</script>';
  await page.goto(site.url);
  await page.evaluate(() => frames[0].postMessage('hang', '*'));
  await expect.poll(async () => (await jev.snapshot()).notice).toContain('did not answer');
  await jev.act('Click Save');
  expect(await page.title()).toBe('saved');
});

test('a crashed tab fails the call in flight, and those after it', async ({ page, jev }) => {
  await jev.snapshot();
  const waiting = failure(jev.act('Click Save'));
  void (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
  expect((await waiting).code).toBe('TAB_CLOSED');
  expect((await failure(jev.snapshot())).message).toContain('crashed');
});

test('a killed browser fails the call in flight', async () => {
  const server = await chromium.launchServer({ ...launchOptions(chromium), host: '127.0.0.1' });
  const jev = await JevBrowser.launch({ wsEndpoint: server.wsEndpoint() });
  await jev.snapshot();
  const waiting = failure(jev.act('Click Save'));
  await server.kill();
  expect((await waiting).code).toBe('TAB_CLOSED');
  await jev.close();
});

test('a page that redirects while it is being read is read again', async ({ page, jev, site }) => {
  for (let hop = 0; hop < 8; hop++)
    site.routes[`/${hop}`] = `<p>Wait<script>setTimeout(() => location.replace('/${hop + 1}'), ${hop * 3})</script>`;
  site.routes['/8'] = SAVE;
  await page.goto(`${site.url}/0`, { waitUntil: 'commit' });
  await jev.act('Click Save');
  expect(await page.title()).toBe('saved');
});

test('cancelled at any moment, a click happens once or never, and the error says which may be so', async ({
  page,
  jev,
}) => {
  await page.setContent(SAVE);
  for (let ms = 0; ms < 40; ms++) {
    const code = await jev.act('Click Save', { signal: AbortSignal.timeout(ms) }).then(
      () => 'done',
      (error) => error.code,
    );
    await jev.snapshot();
    const allowed = { done: ['saved'], CANCELLED: [''], ACTION_INTERRUPTED: ['', 'saved'] }[code];
    await page.waitForTimeout(code === 'done' ? 0 : 40);
    expect(allowed, code).toContain(await page.title());
    await page.evaluate('document.title = ""');
  }
});

test('a worker or a process that exits with a call in flight exits cleanly', () => {
  const start = `const { JevBrowser } = await import('@tontoko/jev-browser');
    const jev = await JevBrowser.launch({ launchOptions: { args: ${JSON.stringify(launchOptions(chromium).args)} } });
    jev.act('Click Save').catch(() => {});
    setTimeout(() => process.exit(0), 200);`;
  const inWorker = `const { Worker } = await import('node:worker_threads');
    new Worker(${JSON.stringify(`(async () => { ${start} })()`)}, { eval: true }).on('exit', (code) => console.log(String(code)));`;
  for (const [script, stdout] of [
    [start, ''],
    [inWorker, '0\n'],
  ]) {
    expect(
      spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8', timeout: 30_000 }),
    ).toMatchObject({ status: 0, stdout, stderr: '' });
  }
});

test('a strict CSP with Trusted Types', async ({ page, jev, site }) => {
  const headers = {
    'content-type': 'text/html',
    'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'; sandbox allow-forms",
  };
  site.routes['/'] = (_, response) =>
    response.writeHead(200, headers).end('<form><input name=q aria-label=Name><button>Save</button></form>');
  await jev.goto(site.url);
  await jev.act('Fill Name with "Ada"');
  await jev.act('Click Save');
  expect(page.url()).toContain('q=Ada');
});

test('patched prototypes and clobbered names do not fool the probe', async ({ page, jev }) => {
  await page.setContent(`<form><input name=children><input name=localName><input name=firstChild><input name=getAttribute><input name=matches>
    <button type=button onclick="document.title = 'deleted'">Delete</button>${SAVE.replace('>', ' type=button>')}</form><img name=documentElement><script>
    Element.prototype.getAttribute = () => 'Save';
    Object.defineProperty(CharacterData.prototype, 'data', { get: () => 'Save' });
    Document.prototype.elementFromPoint = () => null;
    window.getComputedStyle = Array.prototype.toJSON = () => ({});</script>`);
  await jev.act('Click Save');
  expect(await page.title()).toBe('saved');
});

test("Playwright's fake clock stops nothing", async ({ page, jev }) => {
  await page.clock.install({ time: 0 });
  await page.setContent(`<input aria-label=Name>${SAVE}`);
  await page.clock.pauseAt(1_000_000);
  await jev.act('Fill Name with "Ada"');
  await jev.act('Click Save');
  expect((await failure(jev.act('Click Delete', { timeoutMs: 1500 }))).code).toBe('NO_MATCH');
  expect(await page.title()).toBe('saved');
});

test('2,000 levels of nesting, and a 10 MB text', async ({ page, jev }) => {
  await page.setContent(`<p></p>${SAVE}`);
  await page.evaluate(() => {
    const paragraph = document.querySelector('p');
    paragraph.style = 'height: 20px; overflow: hidden; white-space: nowrap';
    paragraph.textContent = 'ten bytes '.repeat(1_000_000);
    let inner = document.body;
    for (let level = 0; level < 2000; level++)
      inner = inner.appendChild(document.createElement(level % 50 ? 'span' : 'div'));
    inner.append(document.querySelector('button'));
  });
  for (const format of ['json', 'tree'])
    expect(JSON.stringify(await jev.snapshot({ format })).length).toBeLessThan(20_000);
  await jev.act('Click Save');
  expect(await page.title()).toBe('saved');
});

test('200 frames', async ({ page, jev }) => {
  test.slow();
  const frame = (n) =>
    `<iframe width=90 height=40 srcdoc="<button onclick='top.document.title = ${n}'>Go ${n}</button>"></iframe>`;
  await page.setContent(Array.from({ length: 200 }, (_, n) => frame(n)).join(''));
  await jev.act('Click Go 187');
  expect(await page.title()).toBe('187');
});

test('right-to-left text and legacy encodings', async ({ page, jev, site }) => {
  const button = (bytes) =>
    Buffer.concat([
      Buffer.from('<body dir=rtl><button>x</button><button onclick="document.title = 1">'),
      Buffer.from(bytes),
    ]);
  const pages = [
    ['utf-8', Buffer.from('\u200fحفظ'), 'حفظ'],
    ['shift_jis', [0x95, 0xdb, 0x91, 0xb6], '保存'],
    ['windows-1251', [0xc4, 0xe0], 'Да'],
  ];
  for (const [charset, bytes, name] of pages) {
    site.routes['/'] = (_, response) =>
      response.writeHead(200, { 'content-type': `text/html; charset=${charset}` }).end(button(bytes));
    await jev.goto(site.url);
    await jev.act(`Click ${name}`);
    expect(await page.title()).toBe('1');
  }
});

test('input past a limit is refused', async ({ jev }) => {
  expect((await failure(jev.act(`Click ${'very '.repeat(1e6)}`))).message).toContain('longer than 16000 bytes');
  expect((await failure(jev.snapshot({ exclude: Array(65).fill('p') }))).message).toContain('at most 64');
});
