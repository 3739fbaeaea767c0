import { execFileSync, spawnSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { JevBrowser } from '@tontoko/jev-browser';
import { launchOptions } from './support/browser.mjs';
import { expect, failure, serve, test } from './support/fixtures.mjs';

const { args } = launchOptions(chromium);

test('a borrowed Page outlives close, which can be repeated', async ({ page }) => {
  const jev = new JevBrowser({ page });
  await jev.snapshot();
  await jev[Symbol.asyncDispose]();
  await jev.close();
  expect([jev.isClosed, page.isClosed()]).toEqual([true, false]);
  expect((await failure(jev.snapshot())).code).toBe('CLOSED');
});

test('one call at a time on a Page, whichever JevBrowser makes it', async ({ page, jev }) => {
  const first = jev.snapshot();
  expect((await failure(new JevBrowser({ page }).snapshot())).code).toBe('BUSY');
  await first;
  await jev.snapshot();
});

test('a signal or close cancels a wait, and nothing happens afterwards', async ({ page, jev }) => {
  expect((await failure(jev.act('Click Save', { signal: AbortSignal.abort() }))).code).toBe('CANCELLED');
  expect((await failure(jev.act('Click Save', { signal: AbortSignal.timeout(100) }))).code).toBe('CANCELLED');
  const waiting = failure(jev.act('Click Save'));
  await jev.close();
  expect((await waiting).code).toBe('CANCELLED');
  await page.setContent('<button onclick="document.title = `clicked`">Save</button>');
  await page.waitForTimeout(200);
  expect(await page.title()).toBe('');
});

test('timeoutMs bounds a call, and says whether input was sent', async ({ jev, site }) => {
  site.routes['/'] = '<a href=/never>Next</a>';
  site.routes['/never'] = () => {};
  expect(await failure(jev.goto(`${site.url}/never`, { timeoutMs: 200 }))).toMatchObject({
    code: 'TIMEOUT',
    retryable: true,
  });
  await jev.goto(site.url);
  expect(await failure(jev.act('Click Next', { timeoutMs: 2000 }))).toMatchObject({
    code: 'ACTION_INTERRUPTED',
    retryable: false,
  });
});

test('bad arguments are named, and their values are not', async ({ page, jev }) => {
  expect(() => new JevBrowser({})).toThrow(/CONFIG: new JevBrowser takes \{ page \}/);
  expect(() => new JevBrowser({ page, timeout: 5 })).toThrow(/does not take "timeout"\nDid you mean timeoutMs\?/);
  const message = async (call) => (await failure(call)).message;
  expect(await message(jev.act(''))).toBe('INVALID_ARGUMENT: the instruction is empty');
  expect(await message(jev.act('Click Save', { scope: 42 }))).toMatch(/^INVALID_ARGUMENT: act: scope is not of type/);
  expect(await message(jev.act('Click Save', { values: 'hunter2' }))).not.toContain('hunter2');
  expect(await message(jev.act('Fill A with a', { values: { a: { b: 1 } } }))).toContain('values.a must be a string');
  expect(await message(jev.goto('file:///etc/hostname'))).toMatch(/^INVALID_URL/);
});

test('a closed tab is reported as such', async ({ page, jev }) => {
  await jev.snapshot();
  await page.close();
  expect((await failure(jev.snapshot())).code).toBe('TAB_CLOSED');
});

test('launch owns its browser, and takes context options', async ({ site }) => {
  site.routes['/'] = '<button>Save</button>';
  const jev = await JevBrowser.launch({
    launchOptions: { args },
    contextOptions: { viewport: { width: 500, height: 400 } },
  });
  await jev.goto(site.url);
  expect((await jev.snapshot()).scroll.height).toBe(400);
  const browser = jev.page.context().browser();
  await jev.close();
  expect(browser.isConnected()).toBe(false);
});

test('a profile keeps its cookies between launches', async ({ site }, { outputDir }) => {
  site.routes['/'] = '<script>document.title = document.cookie; document.cookie = "seen=1; max-age=999"</script>';
  const titles = [];
  for (const _ of [1, 2]) {
    const jev = await JevBrowser.launch({ userDataDir: outputDir, launchOptions: { args } });
    titles.push((await jev.goto(site.url).then(() => jev.snapshot())).title);
    await jev.close();
  }
  expect(titles).toEqual(['', 'seen=1']);
});

test('attaching borrows the browser, and leaves it running', async () => {
  const probe = await serve();
  await probe.close();
  const options = launchOptions(chromium);
  const browser = await chromium.launch({
    ...options,
    args: [...args, `--remote-debugging-port=${new URL(probe.url).port}`],
  });
  const server = await chromium.launchServer({ ...options, host: '127.0.0.1' });
  try {
    expect((await failure(JevBrowser.launch({ cdpEndpoint: probe.url, contextOptions: { locale: 'de' } }))).code).toBe(
      'CONFIG',
    );
    for (const endpoint of [{ cdpEndpoint: probe.url }, { wsEndpoint: server.wsEndpoint() }]) {
      const jev = await JevBrowser.launch(endpoint);
      await jev.page.setContent('<input type=checkbox aria-label=Ready>');
      await jev.act('Check Ready');
      await expect(jev.page.getByLabel('Ready')).toBeChecked();
      await jev.close();
    }
    expect([browser.isConnected(), server.process().exitCode]).toEqual([true, null]);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
});

test('launch refuses options that conflict, and names a browser that is missing', async () => {
  expect((await failure(JevBrowser.launch({ userDataDir: 'a', wsEndpoint: 'b' }))).code).toBe('CONFIG');
  const script = `import('@tontoko/jev-browser').then((m) => m.JevBrowser.launch()).catch((e) => console.log(e.message))`;
  const printed = execFileSync(process.execPath, ['-e', script], {
    env: { ...process.env, JEV_EXECUTABLE_PATH: '/no/chrome' },
    encoding: 'utf8',
  });
  expect(printed).toMatch(/^BROWSER_LAUNCH_FAILED: .*\/no\/chrome/);
});

test('logs are off unless JEV_LOG is set, go to stderr, and hold no values', () => {
  const script = `const { JevBrowser } = await import('@tontoko/jev-browser');
    const jev = await JevBrowser.launch({ launchOptions: { args: ${JSON.stringify(args)} } });
    await jev.page.setContent('<input aria-label=Name>');
    await jev.act('Fill Name with name', { values: { name: 'canary' } });
    await jev.close();`;
  const run = (JEV_LOG) =>
    spawnSync(process.execPath, ['--input-type=module', '-e', script], {
      env: { ...process.env, JEV_LOG },
      encoding: 'utf8',
    });
  expect(run('')).toMatchObject({ status: 0, stdout: '', stderr: '' });
  const { stdout, stderr } = run('trace');
  expect(stdout).toBe('');
  expect(stderr).toContain('decided');
  expect(stderr).not.toContain('canary');
});
