import fs from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, test } from './support/cli.mjs';

const browse = (cli, url, goal, more = [], env = {}) =>
  cli.start(['browse', '--url', url, '--goal', goal, '--json', ...more], {
    env: { XDG_CONFIG_HOME: cli.path('config'), TEXT_MODEL: '', TEXT_MODEL_PROVIDER: '', ...env },
  }).ended;

test('the exit status says whether the goal was seen to be reached', async ({ cli, site }) => {
  site.routes['/'] = `<a href=/pricing>Pricing</a> <a href=/hop>Partners</a> <a href=/login>Members</a>`;
  site.routes['/pricing'] = '<h1>Plans and pricing</h1>';
  site.routes['/hop'] = (_, response) => response.writeHead(302, { location: `${site.otherUrl}/pricing` }).end();
  site.routes['/login'] = '<label>Password <input type=password></label>';
  const reached = await browse(cli, site.url, 'Open the pricing page', ['--expect', 'plans and']);
  expect([reached.status, reached.json.browser]).toEqual([0, 'owned']);
  expect((await browse(cli, site.url, 'Open the pricing page')).status).toBe(4);
  expect((await browse(cli, site.url, 'Open Partners', ['--expect', 'Plans'])).status).toBe(5);
  expect((await browse(cli, site.url, 'Open Partners', ['--allow-hosts', 'example.invalid'])).status).toBe(2);
  const guarded = await browse(cli, site.url, 'Open the members list', ['--expect', 'List']);
  expect([guarded.status, guarded.json.goals[0].blockers[0].reason]).toEqual([4, 'credentials']);
});

test('deleting needs --yes', async ({ cli, site }) => {
  let deletions = 0;
  site.routes['/'] = '<h1>Draft</h1><form method=post action=/gone><button>Delete draft</button></form>';
  site.routes['/gone'] = (_, response) => response.end(String(++deletions));
  const refused = await browse(cli, site.url, 'Delete the draft', ['--expect', '/gone']);
  expect([refused.json.goals[0].blockers[0].reason, deletions]).toEqual(['needs-consent', 0]);
  const allowed = await browse(cli, site.url, 'Delete the draft', ['--expect', '/gone', '--yes']);
  expect([allowed.status, deletions]).toEqual([0, 1]);
});

test('a review gives each path, and what a visitor is torn between', async ({ cli, site }) => {
  site.routes['/'] = '<a href=/a>Opening hours</a> <a href=/b>Winter rates</a> <a href=/c>Summer rates</a>';
  site.routes['/a'] = '<h1>Opening hours</h1>';
  const { json: review } = await browse(cli, site.url, 'Find the opening hours', [
    '--goal',
    'Find the rates',
    '--review',
  ]);
  expect(review.goals[0].path).toEqual([`${site.url}/`, `${site.url}/a`]);
  const torn = review.goals[1].blockers[0].candidates.slice(0, 2).map(({ name }) => name);
  expect([review.goals[1].steps, torn.sort()]).toEqual([[], ['Summer rates', 'Winter rates']]);
});

test('a text helper writes what the goal leaves open, and nothing does without one', async ({ cli, site }) => {
  const asked = [];
  site.routes['/'] =
    '<h1>Notes</h1><form method=post action=/kept><label>Text <input required></label><button>Add note</button></form>';
  site.routes['/kept'] = '<h1>Kept</h1>';
  site.routes['/v1/chat/completions'] = async (request, response) => {
    asked.push({ key: request.headers.authorization, body: await json(request) });
    response.end(JSON.stringify({ choices: [{ message: { content: '{"text": "High tide at six"}' } }] }));
  };
  const note = (env) => browse(cli, site.url, 'Add a note', ['--expect', 'Kept'], env);
  expect((await note()).json.goals[0].reason).toBe('missing-input');

  cli.write('config/jev/browser.json', JSON.stringify({ TEXT_MODEL: 'small', TEXT_MODEL_BASE_URL: `${site.url}/v1` }));
  const served = await note({ TEXT_MODEL_API_KEY: 'test-key' });
  expect([served.status, served.json.goals[0].steps[0].generated]).toEqual([0, true]);
  expect(asked).toMatchObject([{ key: 'Bearer test-key', body: { model: 'small' } }]);

  fs.chmodSync(
    cli.write('bin/claude', `#!/bin/sh\ncat > '${cli.path('asked')}'\necho '{"text": "Low tide"}'\n`),
    0o755,
  );
  const PATH = cli.path('bin') + path.delimiter + process.env.PATH;
  expect((await note({ TEXT_MODEL_PROVIDER: 'claude-cli', PATH })).status).toBe(0);
  expect(JSON.parse(fs.readFileSync(cli.path('asked'), 'utf8'))).toMatchObject({ goal: 'Add a note', field: 'Text' });
});
