import { expect, isRunning, MCP, refOf, stall, test } from './support/cli.mjs';

const form = `<title>Form</title><label>City <input id=city></label>
<button onclick="out.textContent = 'Saved ' + city.value">Save</button><p id=out></p>`;
const opening = {
  id: 0,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
};
const line = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;

const tool = (client, name, args, options) =>
  client.callTool({ name: `browser_${name}`, arguments: args }, undefined, options);

async function resultOf(calling) {
  const { isError, content, structuredContent } = await calling;
  expect(isError, content[0].text).toBeFalsy();
  expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  return structuredContent;
}

async function errorOf(calling) {
  const { isError, content } = await calling;
  expect(isError, content[0].text).toBe(true);
  return JSON.parse(content[0].text).error;
}

test.beforeEach(({ site }) => {
  site.routes['/'] = form;
});

test('the tool list is small and plain, and starts no browser', async ({ cli }) => {
  const client = await cli.connect();
  expect(client.getServerVersion().name).toBe('jev-browser');
  const { tools } = await client.listTools();
  expect(JSON.stringify({ tools }).length).toBeLessThanOrEqual(21_900);
  const hints = Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]));
  expect(hints).toMatchObject({
    browser_snapshot: { readOnlyHint: true },
    browser_observe: { readOnlyHint: true },
    browser_navigate: { destructiveHint: false },
    browser_act: { destructiveHint: true },
    browser_click: { destructiveHint: true },
  });
  const judged = ['extract', 'run', 'resume', 'assert', 'semantic_locate_batch', 'semantic_assert_batch', 'research'];
  expect(judged.filter((name) => !hints[`browser_${name}`])).toEqual([]);
  const gated = ['evaluate', 'init_script', 'cookies', 'storage', 'storage_state', 'route', 'trace'];
  expect(gated.filter((name) => hints[`browser_${name}`])).toEqual([]);
  expect((await errorOf(tool(client, 'cookies', { action: 'list' }))).code).toBe('CAPABILITY_DISABLED');
  await expect(tool(client, 'teleport', {})).rejects.toMatchObject({ code: -32602 });

  const everything = (await (await cli.connect(['--caps', 'storage,network,trace,evaluate'])).listTools()).tools;
  expect(everything).toHaveLength(tools.length + gated.length);
  const check = (schema, where) => {
    const allowed = ['type', 'description', 'enum', 'items', 'properties', 'required', 'anyOf', 'additionalProperties'];
    expect(allowed, where).toEqual(expect.arrayContaining(Object.keys(schema)));
    expect(Array.isArray(schema.type), where).toBe(false);
    const inner = { object: () => Object.values(schema.properties), array: () => [schema.items] }[schema.type];
    for (const part of inner?.() ?? schema.anyOf ?? []) check(part, where);
    for (const name of schema.required ?? []) expect(schema.properties, where).toHaveProperty([name]);
  };
  for (const { name, inputSchema } of everything) {
    expect(inputSchema).toMatchObject({ type: 'object', properties: { session_id: { type: 'string' } } });
    check(inputSchema, name);
  }
  expect(cli.browsers()).toEqual([]);
});

test('calls sent together run in order, and close starts afresh', async ({ cli, site }) => {
  const client = await cli.connect();
  const { snapshot } = await resultOf(tool(client, 'navigate', { url: site.url }));
  const city = refOf(snapshot.tree, 'City');
  const typing = [...'abcdefgh'].map((key) => tool(client, 'press_key', { key, target: city }));
  const saved = await resultOf(tool(client, 'act', { instruction: 'Click Save', scope: null }));
  await Promise.all(typing.map(resultOf));
  expect(saved.changes).toBe('+ text: Saved abcdefgh');

  const { content, structuredContent } = await tool(client, 'take_screenshot', {});
  const image = content.find(({ type }) => type === 'image');
  expect(image.mimeType).toBe('image/png');
  expect(Buffer.from(image.data, 'base64').subarray(1, 4).toString()).toBe('PNG');
  expect(structuredContent).not.toHaveProperty('data');

  await resultOf(tool(client, 'close', {}));
  expect(cli.browsers().map(isRunning)).toEqual([false]);
  expect(await resultOf(tool(client, 'navigate', { url: site.url, snapshot: false }))).toEqual({ url: `${site.url}/` });
});

test('each session_id has its own context in the one browser', async ({ cli, site }) => {
  site.routes['/visit'] =
    '<script>document.title = localStorage.visits = Number(localStorage.visits ?? 0) + 1</script>';
  const client = await cli.connect();
  const visit = async (session_id) =>
    (await resultOf(tool(client, 'navigate', { url: `${site.url}/visit`, session_id }))).snapshot.title;
  expect(await Promise.all([visit('a'), visit('b'), visit('a'), visit()])).toEqual(['1', '1', '2', '1']);
  await resultOf(tool(client, 'close', { session_id: 'a' }));
  expect(await Promise.all([visit('a'), visit('b'), visit()])).toEqual(['1', '2', '2']);
  expect(cli.browsers().map(isRunning)).toEqual([true]);
});

test('progress is reported, and a cancelled or closed call has no later effect', async ({ cli, site }) => {
  site.routes['/late'] =
    `<script>fetch('/ready').then(() => document.write('<button onclick="this.remove()">Pay</button>'))</script>`;
  const ready = stall(site, '/ready');
  const client = await cli.connect();
  const notes = [];
  const onprogress = (note) => notes.push(note);
  await resultOf(tool(client, 'navigate', { url: `${site.url}/late`, snapshot: false }, { onprogress }));
  expect(notes).toEqual([{ progress: 1, message: 'starting the browser' }]);

  const cancelling = new AbortController();
  const paying = tool(client, 'act', { instruction: 'Click Pay' }, { signal: cancelling.signal });
  await client.ping();
  cancelling.abort();
  await expect(paying).rejects.toThrow();
  await client.ping();
  (await ready).end();
  await resultOf(tool(client, 'wait_for', { text: 'Pay' }));
  expect((await resultOf(tool(client, 'snapshot', {}))).elements).toMatchObject([{ name: 'Pay' }]);

  const asked = stall(site, '/slow');
  const stuck = tool(client, 'navigate', { url: `${site.url}/slow`, timeoutMs: 0 });
  await asked;
  await resultOf(tool(client, 'close', {}));
  expect((await errorOf(stuck)).code).toBe('CANCELLED');
});

test('stdout holds only protocol, with logging on, and closing stdin ends the browser', async ({ cli, site }) => {
  site.routes['/'] = '<script>console.log("noise"); document.title = "\\uD800 broken"</script>';
  const { child, output, ended } = cli.start([], { script: MCP, env: { JEV_LOG: 'trace', DEBUG: 'pw:api' } });
  const navigate = (id, url) =>
    line({ id, method: 'tools/call', params: { name: 'browser_navigate', arguments: { url } } });
  child.stdin.write(line(opening) + line({ method: 'notifications/initialized' }));
  child.stdin.write(navigate(1, 'x'.repeat(17 << 20)) + navigate(2, site.url));
  await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('"id":2');
  child.stdin.end();
  const { status, stdout, stderr } = await ended;
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
    { jsonrpc: '2.0', id: 0 },
    { jsonrpc: '2.0', id: 1, error: {} },
    { jsonrpc: '2.0', id: 2, result: { structuredContent: { snapshot: { title: '\uFFFD broken' } } } },
  ]);
  expect({ status, logged: stderr.length > 0 }).toEqual({ status: 0, logged: true });
  expect(cli.browsers().map(isRunning)).toEqual([false]);
});

test("Playwright MCP's flags work, or name their alternative on stderr", async ({ cli, site }) => {
  site.routes['/me'] = (request, response) => response.end(`Cookie ${request.headers.cookie}`);
  const cookie = { name: 'user', value: 'ann', domain: '127.0.0.1', path: '/', expires: -1, sameSite: 'Lax' };
  cli.write('state.json', `\uFEFF${JSON.stringify({ cookies: [{ ...cookie, httpOnly: false, secure: false }] })}`);
  const flags = ['--headless', '--isolated', '--browser=chromium', '--viewport-size=640x480', '--caps=vision,pdf'];
  const client = await cli.connect([...flags, '--executable-path', cli.browser, '--storage-state', 'state.json'], {
    env: { JEV_EXECUTABLE_PATH: 'absent' },
  });
  expect((await resultOf(tool(client, 'navigate', { url: `${site.url}/me` }))).snapshot.tree).toContain('user=ann');
  expect((await resultOf(tool(client, 'snapshot', {}))).scroll.height).toBe(480);

  for (const [args, words] of [
    [['--port', '8931'], 'stdio only'],
    [['--secrets=.env'], 'values'],
    [['--allow-hosts', 'https://example.test'], 'CONFIG'],
  ]) {
    expect(await cli.run(args, { script: MCP })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  }
});

test("Playwright MCP's calls work as they are", async ({ cli, site }) => {
  const client = await cli.connect(['--caps', 'storage,network,evaluate']);
  const call = (name, args) => resultOf(tool(client, name, args));
  await call('navigate', { url: site.url });
  await call('fill_form', { fields: [{ name: 'City', type: 'textbox', target: '#city', value: 'Porto' }] });
  expect((await call('click', { element: 'Save button', target: 'button' })).changes).toContain('Saved Porto');
  expect((await call('snapshot', { target: '#out', depth: 3 })).texts).toMatchObject([{ text: 'Saved Porto' }]);
  await call('take_screenshot', { type: 'png', scale: 'css' });
  await call('console_messages', { level: 'info', all: false });
  await call('network_requests', { static: false });
  await call('mouse_move_xy', { x: 5, y: 5 });
  await call('localstorage_set', { key: 'theme', value: 'dark' });
  expect((await call('evaluate', { function: '() => localStorage.theme' })).value).toBe('dark');
  expect((await call('pdf_save', { filename: 'page.pdf' })).path).toMatch(/page\.pdf$/);
  expect((await errorOf(tool(client, 'run_code_unsafe', { code: '1' }))).message).toContain('browser_evaluate');
});
