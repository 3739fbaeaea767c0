// Runs the snippets of docs/playwright.md and the last column of each table in docs/migration.md.
import fs from 'node:fs';
import { mergeTests } from '@playwright/test';
import { JevBrowser } from '@tontoko/jev-browser';
import { z } from 'zod';
import { test as withCli } from './support/cli.mjs';
import { expect, failure } from './support/fixtures.mjs';
import { test as withProjects } from './support/project.mjs';

const test = mergeTests(withCli, withProjects);
const AsyncFunction = (async () => {}).constructor;

const CONTACTS = `<title>Contacts</title><nav><a href=/contacts>Contacts</a></nav>
  <h2>Account</h2><dl><dt>Owner<dd>Grace Hopper<dt>Balance<dd>42</dl>
  <form onsubmit="out.textContent = 'Contact saved'; return false">
    <label>Email <input id=email></label><label>City <input id=city></label>
    <label>Plan <select id=plan><option>Free<option>Team</select></label>
    <label><input type=checkbox id=agree> I agree</label><label>Photo <input type=file id=photo></label>
    <button id=save>Save</button>
  </form>
  <button id=delete onclick="if (confirm('Sure?')) out.textContent = 'Contact deleted'">Delete</button>
  <p id=card draggable=true>Card</p><p id=bin ondragover="return false" ondrop="this.append(card)">Bin</p>
  <p role=status id=out></p>`;

const read = (name) => fs.readFileSync(new URL(`../docs/${name}`, import.meta.url), 'utf8');

function snippetsUnder(heading) {
  const section = read('migration.md')
    .split(/^## /m)
    .find((part) => part.startsWith(heading));
  const rows = section.split('\n').filter((line) => line.startsWith('|') && !/ (Here|---) \|$/.test(line));
  expect(rows.length).toBeGreaterThan(10);
  return rows.map((row) => /\| `([^`]+)` \|$/.exec(row)[1]);
}

test.beforeEach(({ site }) => {
  site.routes['/contacts'] = CONTACTS;
});

test('the tests in playwright.md', async ({ site, newProject }) => {
  const specs = [...read('playwright.md').matchAll(/```js\n(.*?)```/gs)].map(([, code], at) => [
    `${at}.spec.mjs`,
    code,
  ]);
  const project = newProject().install().write(Object.fromEntries(specs));
  const { output } = await project.configure({ use: { baseURL: site.url } }).test();
  expect(output).toMatch(new RegExp(` ${specs.length} passed`));
});

test('the way over from Stagehand', async ({ page, site }, info) => {
  test.slow();
  const scope = {
    JevBrowser,
    z,
    page,
    url: `${site.url}/contacts`,
    replayFolder: info.outputPath(),
    jev: null,
    plan: null,
  };
  const results = [];
  await page.goto(scope.url);
  for (const code of snippetsUnder('From Stagehand')) {
    results.push(await test.step(code, () => new AsyncFunction('scope', `with (scope) return ${code}`)(scope)));
  }
  const data = [{ owner: 'Grace Hopper' }, 42, 'Grace Hopper', expect.stringContaining('## Account')];
  expect(results).toEqual(expect.arrayContaining([...data, expect.stringContaining("getByRole('button'")]));
  expect(results.at(-1).steps.at(-1).plan.action.target.name).toBe('Save');
  await expect(page.getByLabel('City')).toHaveValue('Leeds');
});

test('a habit that does not work fails with its replacement', async ({ page, jev }) => {
  await page.setContent(CONTACTS);
  const said = async (call) => (await failure(call)).message;
  expect(await said(jev.extract('the owner'))).toContain('pass z.string()');
  expect(await said(jev.extract({ instruction: 'the owner' }))).toContain('pass z.string()');
  expect(await said(jev.extract())).toContain('read()');
  expect(await said(jev.extract('Summarize this page', z.object({ summary: z.string() })))).toContain('read()');
  expect(await said(jev.observe())).toContain('snapshot()');
  expect(await said(jev.act({ selector: 'xpath=/html', method: 'click' }))).toContain('plan.code');
  expect(await said(jev.act('Click Save', { page }))).toContain('new JevBrowser({ page })');
  expect(await said(jev.act('Click Save', { model: 'any' }))).toContain('No model is needed');
  expect(await said(jev.observe('Click Save', { selector: '//form' }))).toContain('Pass scope');
  expect(await said(jev.act('Type %a% into City', { values: {}, variables: {} }))).toContain('not both');
  expect(await said(jev.act('Type %town% into City', { timeout: 600 }))).toContain('not the name of a value');
  expect(() => new JevBrowser({ page, cacheDir: 'cache' })).toThrow('replay: { dir }');
  expect(() => new JevBrowser({ env: 'LOCAL' })).toThrow('JevBrowser.launch()');
  await expect(page.getByRole('status')).toBeEmpty();
  await expect(page.getByLabel('City')).toBeEmpty();
});

test('the way over from Playwright MCP, and its export', async ({ cli, site, newProject }) => {
  cli.write('photo.txt', 'photo');
  const client = await cli.connect(['--caps', 'evaluate,storage,network,trace', '--file-root', '.']);
  const results = {};
  for (const snippet of snippetsUnder('From Playwright MCP')) {
    const [, name, json] = /^(\w+) (.*)$/.exec(snippet);
    const args = JSON.parse(json.replace(': url', `: "${site.url}/contacts"`));
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: args });
    expect(isError, `${snippet}\n${content[0].text}`).toBeFalsy();
    results[name] = structuredContent;
  }
  const { code } = results.browser_export;
  expect(code).toContain("await expect(page.locator('#city')).toHaveValue('Porto');");
  expect(code).toContain("// Not exported: 'evaluate'.");
  const project = newProject().write({
    'session.spec.mjs': code.replace(/'[^']*photo.txt'/, "'photo.txt'"),
    'photo.txt': '',
  });
  expect((await project.test([], { VALUE_EMAIL: 'ada@example.com' })).output).toContain('1 passed');
});

test('the way over from Playwright CLI', async ({ cli, site }) => {
  test.slow();
  cli.write('photo.txt', 'photo');
  for (const snippet of snippetsUnder('From Playwright CLI')) {
    const words = snippet.replace('$url', `${site.url}/contacts`).match(/"[^"]*"|\S+/g);
    const { status, stdout, stderr } = await cli.run(words.slice(1).map((word) => word.replaceAll('"', '')));
    expect(status, `${snippet}\n${stdout}${stderr}`).toBe(snippet.includes('#delete') ? 2 : 0);
  }
  expect(fs.readFileSync(cli.path('.jev-browser/artifacts/contacts.spec.ts'), 'utf8')).toContain(".fill('Porto');");
});
