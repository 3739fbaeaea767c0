import { exec } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from '@tontoko/jev-browser/playwright';

const PAGE = `<button onclick="out.textContent = 'Saved'">Save</button><p id=out>Draft</p>`;
const server = http.createServer((_, response) => response.setHeader('content-type', 'text/html').end(PAGE));
let url;

test.beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${server.address().port}/`;
});
test.afterAll(() => server.close().closeAllConnections());

test('the fixture and the matchers', async ({ page, jev }) => {
  await page.goto(url);
  await jev.act('Click Save');
  await expect(page.locator('#out')).toSemanticallyMatch('Saved');
});

test('the SDK, from CommonJS', async () => {
  const jev = await createRequire(import.meta.url)('@tontoko/jev-browser').JevBrowser.launch();
  await jev.goto(url);
  await jev.act('Click Save');
  await expect(jev.page.locator('#out')).toHaveText('Saved');
  await jev.close();
});

test('npx jev-browser', async () => {
  const { stdout } = await promisify(exec)(`npx --no-install jev-browser act "Click Save" --url ${url}`);
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, result: { status: 'executed' } });
});

test('npx jev-browser-mcp', async () => {
  const client = new Client({ name: 'check', version: '1' });
  const args = ['--no-install', 'jev-browser-mcp'];
  await client.connect(new StdioClientTransport({ command: 'npx', args, env: process.env }));
  await client.callTool({ name: 'browser_goto', arguments: { url } });
  const result = await client.callTool({ name: 'browser_act', arguments: { instruction: 'Click Save' } });
  await client.close();
  expect(result.structuredContent).toMatchObject({ status: 'executed' });
});
