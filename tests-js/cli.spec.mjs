import fs from 'node:fs';
import { expect, isRunning, refOf, stall, test } from './support/cli.mjs';

const form = `<title>Form</title><label>City <input id=city></label><label><input type=checkbox checked> News</label>
<select aria-label=Size><option>S<option>M</select><button onclick="confirm('Sure?')">Delete</button>
<input type=file aria-label=Photo><div style="height: 3000px"></div>`;

test.beforeEach(({ site }) => {
  site.routes['/'] = form;
});

test('help lists the commands, and each command its arguments', async ({ cli }) => {
  const { status, stdout } = await cli.run(['--help']);
  expect(status).toBe(0);
  const documented = fs.readFileSync(new URL('../docs/commands.md', import.meta.url), 'utf8');
  const names = [...documented.matchAll(/^## (\w+)/gm)].map(([, name]) => name);
  expect(names).toContain('act');
  for (const name of ['open', 'doctor', ...names]) expect(stdout).toMatch(new RegExp(`^  ${name} `, 'm'));
  expect((await cli.run(['snapshot', '--help'])).stdout).toMatch(/--format <json\|tree>[\s\S]*--max-bytes <N>/);
  const { version } = JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  expect((await cli.run(['--version'])).stdout).toBe(`jev-browser ${version}\n`);
});

test('with --url a command gets a browser of its own, which ends with it', async ({ cli, site }) => {
  const { status, stdout, stderr, json } = await cli.run(['snapshot', '--url', site.url]);
  expect({ status, stderr, lines: stdout.split('\n').length }).toEqual({ status: 0, stderr: '', lines: 2 });
  expect(json.result.elements.map(({ name }) => name)).toContain('City');
  expect(cli.browsers().map(isRunning)).toEqual([false]);
  expect(await cli.ok('sessions')).toEqual({ sessions: [] });
});

test('a signal ends a browser of its own', async ({ cli, site }) => {
  const asked = stall(site, '/slow');
  const { child, ended } = cli.start(['snapshot', '--url', `${site.url}/slow`]);
  await asked;
  child.kill('SIGTERM');
  expect((await ended).status).toBe(130);
  expect(cli.browsers().map(isRunning)).toEqual([false]);
});

test('positionals, flags, aliases and --args reach the same commands', async ({ cli, site }) => {
  const { tree } = (await cli.ok('open', site.url)).snapshot;
  const city = refOf(tree, 'City');
  expect((await cli.ok('fill', city, 'São Paulo')).changes).toBe(`~ textbox "City" [ref=${city}]: São Paulo`);
  expect((await cli.ok('type', '--target', '#city', '-200')).changes).toContain(': -200');
  expect((await cli.ok('fill', city, '--', '--raw')).changes).toContain(': --raw');
  expect((await cli.ok('call', 'type', '--args', '{"target":"#city","text":"true"}')).changes).toContain(': true');
  expect((await cli.ok('uncheck', refOf(tree, 'News'))).changes).toMatch(/^~ checkbox "News" \[ref=e\d+\]$/);
  expect((await cli.ok('select', 'select', 'M')).changes).toMatch(/combobox "Size".*: M$/);
  expect(await cli.ok('press-key', 'End', city, '--no-snapshot')).not.toHaveProperty('changes');

  expect((await cli.ok('semantic-assert', 'City', 'true')).status).toBe('passed');
  await cli.ok('assert', 'title', 'Form');
  await cli.ok('assert', 'option', 'count', '2');
  await cli.ok('scroll', '500');
  await cli.ok('scroll', '-200');
  expect((await cli.ok('snapshot')).scroll.y).toBe(300);
  expect((await cli.run(['snapshot', '--format', 'tree', '--raw'])).stdout).toContain('\n  - button "Delete" [ref=');
});

test('exit statuses: 1 for a refusal, 2 for a waiting dialog', async ({ cli, site }) => {
  await cli.ok('open', site.url);
  expect((await cli.error('act', 'Click Publish', '--timeout-ms', '1500', '-s', 'default')).code).toBe('NO_MATCH');
  const { status, json } = await cli.run(['act', 'Click Delete']);
  expect({ status, message: json.result.dialog.message }).toEqual({ status: 2, message: 'Sure?' });
  expect(await cli.ok('dialog-dismiss')).toMatchObject({ status: 'executed' });
});

test('capabilities and upload folders are off until named', async ({ cli, site }) => {
  for (const args of [
    ['evaluate', '() => 1'],
    ['cookies', 'list'],
    ['trace', 'start'],
  ]) {
    expect((await cli.error(...args)).code).toBe('CAPABILITY_DISABLED');
  }
  expect(cli.browsers()).toEqual([]);
  const photo = cli.write('public/photo.txt', 'x');
  expect((await cli.error('upload', '[type=file]', photo, '--url', site.url)).code).toBe('FILE_ACCESS_DENIED');

  await cli.ok(
    'open',
    site.url,
    '--allow-evaluate',
    '--file-root',
    'public',
    '--allow-hosts',
    'example.test,127.0.0.1',
  );
  await cli.ok('upload', '[type=file]', photo);
  expect((await cli.ok('eval', '() => document.querySelector("[type=file]").files[0].name')).value).toBe('photo.txt');
  expect((await cli.error('navigate', site.otherUrl)).code).toBe('ACTION_DENIED');
});

test('a bad command line is refused before any browser starts', async ({ cli }) => {
  const cases = [
    [['snapshto'], 'snapshot'],
    [['snapshot', '--max-bytes', 'many'], 'max-bytes must be a number'],
    [['snapshot', '--formt', 'tree'], '--format'],
    [['observe'], '"instruction" is required'],
    [['observe', 'Click Save', '--instruction', 'Click Cancel'], 'both by name and by position'],
    [['call', 'snapshot', '--args', '[]'], 'must be a JSON object'],
    [['open', 'file:///etc/hostname'], 'file: URLs are not opened'],
    [['open', '--viewport', 'wide'], '1280x720'],
    [['open', '--caps', 'everything'], 'storage, network, trace, evaluate'],
    [['open', '--allow-hosts', 'https://example.test/docs'], 'CONFIG'],
    [['open', '--browser', 'netscape'], 'chromium, firefox or webkit'],
    [['open', '--allowed-origins', 'x'], '--allow-hosts'],
    [['open', '--storage-state', 'absent.json'], 'absent.json cannot be read'],
  ];
  for (const [args, words] of cases) expect((await cli.error(...args)).message).toContain(words);
  expect(cli.browsers()).toEqual([]);
});

test('option files and JSON arguments work as editors save them, or the cause is named', async ({ cli, site }) => {
  const saved = (value) => `\uFEFF${JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')}\r\n`;
  cli.write('options.json', saved({ contextOptions: { viewport: { width: 500, height: 400 } }, maxElements: 1 }));
  cli.write('values.json', saved({ city: 'Köln' }));
  await cli.ok('open', site.url, '--options-file', 'options.json', '--max-elements', '2');
  await cli.ok('act', 'Fill City with city', '--values', '@values.json');
  const { result } = (await cli.run(['snapshot', '--args', '-'], { stdin: saved({ format: 'json' }) })).json;
  expect(result).toMatchObject({ scroll: { height: 400 }, elements: [{ value: 'Köln' }, { name: 'News' }] });

  const faults = [
    [Buffer.from('\uFEFF{}', 'utf16le'), 'bad.json is not UTF-8'],
    ['{\n  // slow\n  "timeoutMs": 1\n}', /line 2[\s\S]*no comments/],
    ['{"headless": "false"}', 'headless must be true or false'],
    ['{"timeoutMS": 1}', 'Did you mean timeoutMs?'],
    [Buffer.alloc(17 << 20, ' '), 'larger than 16 MiB'],
  ];
  for (const [content, cause] of faults) {
    cli.write('bad.json', content);
    expect((await cli.error('open', '-s', 'bad', '--options-file', 'bad.json')).message).toMatch(cause);
  }
});

test('session answers each line in order, and reads on after a bad one', async ({ cli, site }) => {
  const lines = [
    JSON.stringify({ id: 1, command: 'goto', url: site.url, snapshot: false }),
    '',
    '{"id": 2, "command": ',
    JSON.stringify({ command: 'act', instruction: 'x'.repeat(17 << 20) }),
    JSON.stringify({ id: 'a', command: 'fly' }),
    JSON.stringify({ id: 'b', command: 'snapshot' }),
  ];
  const { status, stdout } = await cli.run(['session'], { stdin: lines.join('\r\n') });
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
    { id: 1, ok: true, result: { url: `${site.url}/` } },
    { ok: false, error: { message: expect.stringContaining('ends early') } },
    { ok: false, error: { message: expect.stringContaining('larger than 16 MiB') } },
    { id: 'a', ok: false, error: { code: 'INVALID_ARGUMENT' } },
    { id: 'b', ok: true, result: { title: 'Form' } },
  ]);
  expect(status).toBe(1);
  expect(cli.browsers().map(isRunning)).toEqual([false]);
});

test('doctor starts the browser, and says what is missing', async ({ cli }) => {
  const { json } = await cli.run(['doctor'], { env: { JEV_MODEL_DIR: cli.path('none') } });
  expect(json.result.checks).toEqual(
    expect.arrayContaining([
      { name: 'browser', ok: true, optional: false, detail: expect.stringMatching(/^chromium \d+/) },
      { name: 'similarity model', ok: false, optional: true, detail: expect.stringContaining('install models') },
    ]),
  );
  expect((await cli.error('doctor', '--executable-path', 'absent')).message).toMatch(/browser: .*absent/);
});

test('install --dry-run says what it would fetch', async ({ cli }) => {
  const { json, stderr } = await cli.run(['install', 'firefox', '--dry-run']);
  expect(json.result).toEqual({ status: 'dry-run', browser: 'firefox' });
  expect(stderr).toMatch(/firefox/i);
});
