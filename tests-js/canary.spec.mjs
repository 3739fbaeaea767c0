// A secret is typed, and the page echoes it everywhere. It must show in nothing that leaves, is logged or is stored.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { launchOptions } from './support/browser.mjs';
import { expect, test } from './support/fixtures.mjs';
import { choosing, startSystemOne } from './support/system-one.mjs';

const CANARY = 'Zq7-Canary Wharf/91';

const ECHOING = `<title>Account</title><h1>Account</h1><form onsubmit="event.preventDefault(); alert('Saved ' + echoed)">
  <label>Nickname <input oninput="echo(this.value)"></label><label>Password <input type=password name=password></label><button>Save</button></form>
  <div id=out></div><script>
  function echo(text) {
    document.title = echoed = text;
    console.log(text);
    history.replaceState(0, '', '/' + encodeURIComponent(text));
    const row = (n) => '<tr><td>' + text.toUpperCase() + '<td>Team ' + n + '<td><button title="' + text + '">Greet ' + text + '</button> <button>Wave</button>';
    out.innerHTML = '<h2>Hello ' + text + '</h2><table><tr><th>Member<th>Team<th></tr>' + row(1) + row(2) + '</table>' +
      '<select aria-label=Alias><option>' + text + '<option>Other</select>';
  }</script>`;

const SESSION = `const { JevBrowser } = await import('@tontoko/jev-browser');
  const { CANARY, SITE, PROVIDER, DIR, ARGS } = process.env;
  const jev = await JevBrowser.launch({ launchOptions: { args: JSON.parse(ARGS) }, engine: 'hosted', baseURL: PROVIDER, replay: { dir: DIR }, outputDir: DIR });
  const values = { secret: CANARY };
  const brief = { timeoutMs: 2000 };
  const calls = [
    () => jev.goto(SITE),
    () => jev.act('Fill Nickname with secret', { values }),
    () => jev.observe('Say hello to whoever is in Team 2'),
    () => jev.act('Click Wave'),
    () => jev.act('Select Nobody in Alias', brief),
    () => jev.act('Select secret in Alias', { values }),
    () => jev.act('Launch the rocket for ' + CANARY, brief),
    () => jev.act('Upload secret to Wave', { values }),
    () => jev.act('Click Save'),
    () => jev.snapshot(),
    () => jev.act('Accept the dialog'),
    () => jev.assertSemantic({ actual: { description: 'the greeting heading' }, expected: 'Goodbye' }, brief),
    () => jev.extract('Read the fax number', { type: 'object', properties: { fax: { type: 'string' } }, required: ['fax'] }, brief),
    () => jev.run('Save the account with this nickname', { values: { nickname: CANARY }, timeoutMs: 5000 }),
    () => jev.export(),
  ];
  for (const call of calls) console.log(JSON.stringify(await call().catch((error) => ({ ...error.toJSON(), stack: error.stack }))));
  await jev.close();`;

test('an echoed secret is in no request, plan, result, log, error, export or replay file', async ({ site }, {
  outputDir,
}) => {
  site.routes['/'] = ECHOING;
  const provider = await startSystemOne({ answer: choosing(/Greet.*Team 2/, /click/, /none/) });
  const env = {
    CANARY,
    SITE: site.url,
    PROVIDER: provider.url,
    DIR: outputDir,
    ARGS: JSON.stringify(launchOptions(chromium).args),
    JEV_LOG: 'trace',
  };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', SESSION], {
    env: { ...process.env, ...env },
  }).finally(provider.close);
  const files = fs
    .readdirSync(outputDir, { recursive: true })
    .map((file) => path.join(outputDir, file))
    .filter((file) => fs.statSync(file).isFile());
  const places = {
    results: stdout,
    log: stderr,
    requests: provider.requests.map(({ raw }) => raw).join('\n'),
    files: files.map((file) => file + fs.readFileSync(file, 'utf8')).join('\n'),
  };
  for (const [place, text] of Object.entries(places)) {
    expect(text, place).toContain('{secret}');
    expect(
      text.split('\n').filter((line) => /canary\W|wharf|zq7/i.test(line.replaceAll(outputDir, ''))),
      place,
    ).toEqual([]);
  }
});

test('a password is in no snapshot, extraction or reading, whoever typed it', async ({ page, jev }) => {
  await page.setContent(ECHOING);
  await page.getByLabel('Password').fill(CANARY);
  const schema = { type: 'object', properties: { password: { type: 'string' } } };
  const reads = [
    () => jev.snapshot(),
    () => jev.snapshot({ format: 'tree' }),
    () => jev.extract('Read the password', schema),
    () => jev.native({ command: 'read' }),
    () => jev.native({ command: 'find', text: 'Password' }),
    () => jev.compareSemantic({ actual: { locator: page.getByLabel('Password'), property: 'value' }, expected: 'x' }),
  ];
  for (const read of reads) expect(JSON.stringify(await read().catch((error) => error))).not.toMatch(/wharf|[•*]{5}/i);
});
