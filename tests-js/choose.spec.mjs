// `jev-browser choose` and `jev-browser ask`, as an agent's shell runs them.
import { execFile } from 'node:child_process';
import { expect } from './support/fixtures.mjs';
import { KEY, test } from './support/provider.mjs';

/** With no provider, the environment names none, so nothing can be sent. */
function filter(args, input, provider, variables = {}) {
  const own = Object.entries(process.env).filter(([name]) => !/^(JEV_(?!MODEL_DIR)|TYPESAFE_)/.test(name));
  const endpoint = provider && { JEV_BASE_URL: provider.url, JEV_ENDPOINT_API_KEY: KEY };
  const env = { ...Object.fromEntries(own), ...endpoint, ...variables };
  return new Promise((resolve) => {
    const child = execFile(process.execPath, ['dist/cli.js', ...args], { env }, (error, stdout, stderr) =>
      resolve({ exit: error?.code ?? 0, reply: stdout && JSON.parse(stdout), stderr }),
    );
    child.stdin.end(typeof input === 'string' ? input : JSON.stringify(input));
  });
}

const request = (goal, more) => ({
  schema: 'jev.action_choice_request_v1',
  goal,
  observation_id: 'o7',
  candidates: [
    { id: 'click:1', description: 'Click the Sign out link' },
    { id: 'click:2', description: 'Click Delete account' },
    { id: 'reobserve', description: 'Look again' },
    { id: 'abstain', description: 'Stop' },
  ],
  ...more,
});
const HARD = request('I am finished for today');

test.describe('choose', () => {
  test('answers what it can with no key, and declines the rest', async () => {
    expect(await filter(['choose'], request('Log out'))).toMatchObject({
      exit: 0,
      reply: { schema: 'jev.action_choice_v1', selected_id: 'click:1', reason: 'chosen', observation_id: 'o7' },
    });
    const declined = { selected_id: 'reobserve', confidence: 0, reason: 'Jev unavailable (no_key)' };
    expect(await filter(['choose'], HARD)).toMatchObject({ exit: 0, reply: declined });
    const again = request('Log out', { history: [{ selected_id: 'click:1', outcome: 'nothing happened' }] });
    expect((await filter(['choose'], again)).reply).toMatchObject(declined);
  });

  test('holds a provider to the floor', async ({ provider }) => {
    provider.answer = () => ({ choice: 'click:1', confidence: 0.7 });
    expect((await filter(['choose'], HARD, provider)).reply).toEqual({
      schema: 'jev.action_choice_v1',
      selected_id: 'click:1',
      confidence: 0.7,
      reason: 'chosen',
      observation_id: 'o7',
      probabilities: { 'click:1': 0.77, 'click:2': 0.08, reobserve: 0.08, abstain: 0.08 },
    });
    const raised = await filter(['choose'], HARD, provider, { JEV_MIN_CONFIDENCE: '0.8' });
    expect(raised.reply).toMatchObject({ selected_id: 'reobserve', confidence: 0.7, reason: 'low confidence' });
  });

  test('reports a provider that fails as a reason to look again', async ({ provider }) => {
    provider.script.push({ status: 401 }, 'stall');
    for (const word of ['auth_failed', 'timeout']) {
      const reply = { selected_id: 'reobserve', reason: `Jev unavailable (${word})` };
      expect(await filter(['choose'], HARD, provider)).toMatchObject({ exit: 0, reply });
    }
  });

  test('sends nothing under --mock or --show-request, or for a bad request', async ({ provider }) => {
    expect((await filter(['choose', '--mock'], HARD, provider)).reply.reason).toBe('mock');
    const { reply } = await filter(['choose', '--show-request'], HARD, provider);
    for (const [input, message] of [
      ['{', /JSON/],
      [{ ...HARD, page: 'x' }, /"page"/],
      [{ ...HARD, candidates: HARD.candidates.slice(0, 3) }, /abstain/],
      [request('Sign in with password=hunter2'), /goal looks as if it holds a secret/],
    ]) {
      expect(await filter(['choose'], input, provider)).toEqual({
        exit: 1,
        reply: '',
        stderr: expect.stringMatching(message),
      });
    }
    expect(provider.requests).toEqual([]);
    await filter(['choose'], HARD, provider);
    expect(reply.requests.map(({ body }) => JSON.stringify(body))).toEqual([provider.requests[0].raw]);
  });

  test("never sends the account's key to another endpoint", async ({ provider }) => {
    provider.key = undefined;
    await filter(['choose'], HARD, provider, { JEV_ENDPOINT_API_KEY: '', JEV_API_KEY: 'a', TYPESAFE_API_KEY: 'b' });
    expect(provider.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });
});

test.describe('ask', () => {
  const ASK = {
    state: 'Your order has shipped.',
    questions: [
      { kind: 'noul', text: 'Is the customer pleased?' },
      { id: 'mood', type: 'score', instructions: 'How urgent?', criteria: ['low', 'high'] },
    ],
  };

  test('prints the answers', async ({ provider }) => {
    provider.answer = ({ type }) => (type === 'noul' ? 0.4 : 0);
    expect(await filter(['ask'], ASK, provider)).toMatchObject({
      exit: 0,
      reply: {
        answers: { q1: { type: 'noul', noul: 0.4 }, mood: { type: 'score', legend: { 0: 'low', 1: 'high' } } },
        usage: { input_tokens: expect.any(Number), output_tokens: 0 },
        latency_ms: expect.any(Number),
      },
    });
  });

  test('with no key, confirms a claim that the state bears out and declines the rest', async () => {
    const claim = (text) => filter(['ask'], { state: ASK.state, questions: [{ type: 'noul', text }] });
    expect((await claim('The order has shipped')).reply.answers.q1.noul).toBeGreaterThanOrEqual(0.8);
    expect(await claim('The order was cancelled')).toMatchObject({ exit: 2, reply: { error: 'no_key' } });
  });

  test('names each failure, and exits 2', async ({ provider }) => {
    const busy = (status) => ({ status, headers: { 'retry-after': '30' } });
    provider.script.push({ status: 403 }, busy(429), busy(529), { body: '[]' }, 'stall');
    for (const [input, error] of [
      ['not JSON', 'invalid_request'],
      [{ state: 'x' }, 'invalid_request'],
      [{ ...ASK, questions: [] }, 'invalid_request'],
      [{ ...ASK, state: 'x'.repeat(60_001) }, 'state_too_large'],
      ...['auth_failed', 'rate_limited', 'overloaded', 'malformed', 'timeout'].map((error) => [ASK, error]),
    ]) {
      expect(await filter(['ask', '--timeout', '2'], input, provider)).toMatchObject({ exit: 2, reply: { error } });
    }
  });
});
