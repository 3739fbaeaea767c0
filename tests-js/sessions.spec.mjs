import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { expect, isRunning, stall, test } from './support/cli.mjs';

const counter = '<title>Counter</title><button onclick="out.textContent++">Add</button><p id=out>0</p>';
const patient = { timeout: 20_000 };

const folderOf = (cli) => cli.path(`jev-browser-${process.geteuid()}`);
function recordOf(cli) {
  const name = fs.readdirSync(folderOf(cli)).find((file) => file.endsWith('.json'));
  const file = `${folderOf(cli)}/${name}`;
  return { file, ...JSON.parse(fs.readFileSync(file, 'utf8')) };
}
const allGone = (pids) => expect.poll(() => pids.filter(isRunning), patient).toEqual([]);

test.beforeEach(({ site }) => {
  site.routes['/'] = counter;
});

test('a session outlives its commands, and close leaves nothing running', async ({ cli, site }) => {
  const opened = await cli.ok('open', site.url);
  expect(opened).toMatchObject({ session: 'default', status: 'open', reused: false, url: `${site.url}/` });
  expect(opened.snapshot.tree).toContain('button "Add" [ref=e1]');
  expect((await cli.ok('act', 'Click Add')).changes).toBe('~ text: 1');
  expect(await cli.ok('open')).toMatchObject({ reused: true });
  expect((await cli.ok('act', 'Click Add')).changes).toBe('~ text: 2');

  const { sessions } = await cli.ok('sessions');
  expect(sessions).toEqual([
    { name: 'default', cwd: cli.folder, pid: expect.any(Number), createdAt: expect.any(String) },
  ]);
  expect(fs.statSync(folderOf(cli)).mode & 0o777).toBe(0o700);
  expect(cli.browsers()).toHaveLength(1);

  expect(await cli.ok('close')).toEqual({ status: 'closed' });
  expect(cli.browsers().filter(isRunning)).toEqual([]);
  await allGone([sessions[0].pid]);
  expect(await cli.ok('sessions')).toEqual({ sessions: [] });
});

test('a command to a running session loads neither Playwright nor the host', async ({ cli, site }) => {
  await cli.ok('open', site.url);
  const hooks = cli.write(
    'hooks.mjs',
    `export function resolve(name, context, next) {
      if (/playwright|host-/.test(name)) throw new Error('loaded ' + name);
      return next(name, context);
    }`,
  );
  const register = cli.write('register.mjs', `(await import('node:module')).register('file://${hooks}');`);
  const env = { NODE_OPTIONS: `--import ${register}` };
  expect((await cli.run(['snapshot'], { env })).json.result.title).toBe('Counter');
  expect((await cli.run(['snapshot', '--url', site.url], { env })).json.error.message).toContain('loaded ');
});

test('racing opens share one browser', async ({ cli }) => {
  const results = await Promise.all([1, 2, 3].map(() => cli.ok('open', '-s', 'race')));
  expect(results.map(({ reused }) => reused).sort()).toEqual([false, true, true]);
  expect(cli.browsers()).toHaveLength(1);
});

test('names and working directories keep sessions apart', async ({ cli, site }) => {
  await cli.ok('-s=one', 'open', site.url);
  expect((await cli.error('snapshot', '--session', 'two')).code).toBe('SESSION_NOT_FOUND');
  fs.mkdirSync(cli.path('elsewhere'));
  const elsewhere = await cli.run(['snapshot', '-s', 'one'], { cwd: cli.path('elsewhere') });
  expect(elsewhere.json.error.code).toBe('SESSION_NOT_FOUND');
  for (const name of ['../one', '_one', 'x'.repeat(65), '']) {
    expect((await cli.error('open', '-s', name)).code).toBe('INVALID_ARGUMENT');
  }
});

test('other options, or another version, are explained and the session is kept', async ({ cli, site }) => {
  await cli.ok('open', site.url, '--viewport', '800x600', '--locale', 'de-DE');
  expect(await cli.ok('open', '--viewport-size', '800,600', '--headless')).toMatchObject({ reused: true });
  const other = await cli.error('open', '--caps', 'storage');
  expect(other.code).toBe('SESSION_MODE_MISMATCH');
  expect(other.message).toContain('caps');
  expect((await cli.ok('snapshot')).scroll.height).toBe(600);

  const { file, ...record } = recordOf(cli);
  fs.writeFileSync(file, JSON.stringify({ ...record, version: '0.0.1' }));
  const older = await cli.error('snapshot');
  expect(older.code).toBe('SESSION_MODE_MISMATCH');
  expect(older.message).toContain('version 0.0.1');
  await cli.ok('close');
  await allGone([record.pid, ...cli.browsers()]);
});

test('an unused session ends', async ({ cli }) => {
  await cli.ok('open', '--idle-timeout-ms', '2000');
  await allGone([recordOf(cli).pid, ...cli.browsers()]);
  expect(await cli.ok('sessions')).toEqual({ sessions: [] });
});

test('a killed session takes its browser along, says so, and can be opened again', async ({ cli, site }) => {
  await cli.ok('open', site.url);
  const { pid } = recordOf(cli);
  const asked = stall(site, '/slow');
  const inFlight = cli.error('goto', `${site.url}/slow`);
  await asked;
  process.kill(pid, 'SIGKILL');
  expect(await inFlight).toMatchObject({ code: 'SESSION_UNAVAILABLE', retryable: false });
  await allGone([pid, ...cli.browsers()]);

  const lost = await cli.error('act', 'Click Add');
  expect(lost.code).toBe('SESSION_NOT_FOUND');
  expect(lost.message).toContain('has ended');
  expect(await cli.ok('open', site.url)).toMatchObject({ reused: false });
});

test('a killed browser is reported once, and navigating starts another', async ({ cli, site }) => {
  await cli.ok('open', site.url);
  // The whole group, since a distribution's launcher script may stay as the browser's parent.
  process.kill(-cli.browsers()[0], 'SIGKILL');
  await allGone(cli.browsers());
  expect((await cli.error('act', 'Click Add')).code).toBe('TAB_CLOSED');
  expect((await cli.ok('goto', site.url)).snapshot.tree).toContain('button "Add" [ref=e2]');
});

test('a daemon whose socket is deleted exits, even from a very deep folder', async ({ cli }) => {
  const deep = cli.path('d'.repeat(120));
  const { json } = await cli.run(['open'], { env: { JEV_SESSION_DIR: deep } });
  expect(json.result.status).toBe('open');
  const { pid, socket } = recordOf({ path: (name) => `${deep}/${name}` });
  expect(socket.length).toBeLessThanOrEqual(100);
  fs.rmSync(socket);
  await allGone([pid, ...cli.browsers()]);
});

test('a session folder that others can enter is refused', async ({ cli }) => {
  fs.mkdirSync(folderOf(cli));
  fs.chmodSync(folderOf(cli), 0o777);
  expect((await cli.error('open')).code).toBe('SESSION_ACCESS');
  fs.rmdirSync(folderOf(cli));
  fs.mkdirSync(cli.path('linked'), 0o700);
  fs.symlinkSync(cli.path('linked'), folderOf(cli));
  expect((await cli.error('open')).code).toBe('SESSION_ACCESS');
  expect(cli.browsers()).toEqual([]);
});

test('a page in an endless loop holds up neither a deadline nor close', async ({ cli, site }) => {
  site.routes['/hang'] = '<button onclick="for(;;);">Hang</button>';
  await cli.ok('open', `${site.url}/hang`);
  expect((await cli.error('act', 'Click Hang', '--timeout-ms', '2000')).code).toBe('ACTION_INTERRUPTED');
  expect((await cli.error('snapshot', '--timeout-ms', '500')).code).toBe('TIMEOUT');
  const waiting = cli.start(['snapshot', '--timeout-ms', '0', '-s', 'default']);
  await cli.ok('close');
  expect((await waiting.ended).json.ok).toBe(false);
  await allGone(cli.browsers());
});

test('a signal cancels the command, exits 130 and leaves the session usable', async ({ cli, site }) => {
  await cli.ok('open', site.url);
  const asked = stall(site, '/slow');
  const { child, ended } = cli.start(['goto', `${site.url}/slow`]);
  await asked;
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 130, json: { error: { code: 'CANCELLED' } } });
  expect((await cli.ok('goto', site.url)).snapshot.title).toBe('Counter');
});

test('a profile keeps its login, and its lock names the holder', async ({ cli, site }) => {
  site.routes['/login'] = (_, response) =>
    response.writeHead(200, { 'set-cookie': 'user=ann; Max-Age=3600' }).end('In');
  site.routes['/me'] = (request, response) => response.end(`Cookie ${request.headers.cookie}`);
  await cli.ok('open', `${site.url}/login`, '-s', 'first', '--user-data-dir', 'profile');
  const locked = await cli.error('open', '-s', 'second', '--user-data-dir', 'profile');
  expect(locked.code).toBe('BROWSER_LAUNCH_FAILED');
  expect(locked.message).toContain(`the session "first" (process ${recordOf(cli).pid})`);
  await cli.ok('close', '-s', 'first');
  expect((await cli.ok('goto', `${site.url}/me`, '--user-data-dir', 'profile')).snapshot.tree).toContain('user=ann');
});

test('an attached browser stays when the session ends', async ({ cli, site }) => {
  const flags = ['--headless', '--no-sandbox', '--remote-debugging-port=0', `--user-data-dir=${cli.path('own')}`];
  const browser = spawn(cli.browser, [...flags, 'about:blank'], { stdio: 'ignore', detached: true });
  try {
    const portFile = cli.path('own', 'DevToolsActivePort');
    await expect.poll(() => fs.existsSync(portFile) && fs.readFileSync(portFile, 'utf8'), patient).toContain('\n');
    const endpoint = `http://127.0.0.1:${Number.parseInt(fs.readFileSync(portFile, 'utf8'), 10)}`;
    await cli.ok('open', site.url, '--cdp-endpoint', endpoint);
    await cli.ok('close');
    const tabs = await (await fetch(`${endpoint}/json/list`)).json();
    expect(tabs.filter(({ type }) => type === 'page').map(({ title }) => title)).toEqual(['Counter']);
  } finally {
    process.kill(-browser.pid, 'SIGKILL');
    await once(browser, 'exit');
  }
});
