// The client by itself, and beside the vendor's SDK on the same loopback endpoint.
import { JevDecisionEngine } from '@tontoko/jev-browser';
import { choice, noul, score, TypeSafeClient } from '@typesafe-ai/sdk';
import { expect, failure } from './support/fixtures.mjs';
import { KEY, test } from './support/provider.mjs';
import { startSystemOne } from './support/system-one.mjs';

const REQUEST = {
  state: { ticket: 'Charged twice — 二重請求' },
  questions: {
    team: choice('Which team?', { billing: 'Charges', other: null }),
    refund: noul('Is a refund wanted?'),
    urgency: score('How urgent?', ['low', 'middle', 'high']),
  },
};
const ours = ({ url }, options) => new JevDecisionEngine({ baseURL: url, apiKey: KEY, ...options });
const vendors = ({ url }, options) =>
  new TypeSafeClient({ baseURL: url, apiKey: KEY, defaultModel: 'jev-latest', logLevel: 'off', ...options });
const soon = (status) => ({ status, headers: { 'retry-after-ms': '1' } });

test("a request and its answers are those of the vendor's SDK", async ({ provider }) => {
  provider.answer = ({ type }) => ({ choice: 'billing', noul: 0.8, score: 2 })[type];
  const [theirs, mine] = [await vendors(provider).systemOne(REQUEST), await ours(provider).decide(REQUEST)];
  const seen = ({ method, path, body, headers: { authorization, accept, 'content-type': type } }) => [
    ...[method, path, body],
    ...[authorization, accept, type],
  ];
  expect(seen(provider.requests[1])).toEqual(seen(provider.requests[0]));
  expect(mine).toEqual({ ...theirs, elapsedMs: expect.any(Number) });
});

const FAULTS = {
  '408, 429': [soon(408), soon(429)],
  '500, 529': [soon(500), soon(529)],
  '503 three times': [soon(503), soon(503), soon(503)],
  'Retry-After in seconds and as a date': [
    { status: 429, headers: { 'retry-after': '0' } },
    { status: 429, headers: { 'retry-after': new Date(0).toUTCString() } },
  ],
  'a wait of over a minute': [{ status: 429, headers: { 'retry-after': '3600' } }],
  'a reset': ['reset'],
  'a reset in the body': ['reset-body'],
  'a stall': ['stall'],
  ...Object.fromEntries([400, 401, 402, 403, 404, 413, 415, 422].map((status) => [status, [soon(status)]])),
};

for (const [name, script] of Object.entries(FAULTS)) {
  test(`retries as the vendor's SDK does after ${name}`, async ({ provider }) => {
    const course = async (call) => {
      provider.script.push(...script);
      const succeeded = await call().then(Boolean, () => false);
      const retryCounts = provider.requests.splice(0).map(({ headers }) => headers['x-typesafe-retry-count']);
      return { succeeded, retryCounts };
    };
    const timeout = name.includes('stall') ? 1000 : 15_000;
    const theirs = await course(() => vendors(provider, { timeout }).systemOne(REQUEST));
    expect(await course(() => ours(provider, { timeoutMs: timeout }).decide(REQUEST))).toEqual(theirs);
  });
}

// The vendor's SDK leaves an unhandled rejection here, so it cannot be compared.
test('the time for an attempt covers its body', async ({ provider }) => {
  provider.script.push('stall-body');
  await ours(provider, { timeoutMs: 1000 }).decide(REQUEST);
  expect(provider.requests).toHaveLength(2);
});

test('an error gives the status and the setting to fix, and never the key or the body', async ({ provider }) => {
  for (const [options, message] of [
    [{ apiKey: 'mistaken-key' }, /answered 401 \(request req_loopback\)\n.*check apiKey/],
    [{ apiKey: ' ' }, /answered 403.*\n.*JEV_ENDPOINT_API_KEY/],
    [{ model: 'jev-0' }, /answered 400.*\n.*JEV_MODEL.*"jev-0"/],
    [{ baseURL: `${provider.url}/elsewhere` }, /answered 404.*\n.*baseURL/],
  ]) {
    const error = await failure(ours(provider, options).decide(REQUEST));
    expect(error).toMatchObject({ code: 'PROVIDER_ERROR', retryable: false, message: expect.stringMatching(message) });
    expect(JSON.stringify(error)).not.toMatch(/mistaken-key|Invalid key/);
  }
  expect(provider.violations.splice(0)).toHaveLength(4);
});

test('a redirect is not followed', async ({ provider }) => {
  const other = await startSystemOne();
  provider.script.push({ status: 307, headers: { location: `${other.url}/v1/systemone` } });
  const error = await failure(ours(provider).decide(REQUEST));
  await other.close();
  expect(error.message).toContain('Redirects are not followed');
  expect(other.requests).toEqual([]);
});

test('connections are kept alive, across engines too', async ({ provider }) => {
  for (let round = 0; round < 10; round++) await ours(provider).decide(REQUEST);
  expect(provider.connections).toBeLessThanOrEqual(2);
});

test('many questions go out as concurrent chunks', async ({ provider }) => {
  const questions = Object.fromEntries(Array.from({ length: 130 }, (_, i) => [`q${i}`, noul(`Is it ${i}?`)]));
  let release;
  const allArrived = new Promise((resolve) => {
    release = resolve;
  });
  provider.answer = async (_, { id }) => {
    if (provider.requests.length === 3) release();
    await allArrived;
    return Number(id.slice(1)) / 1000;
  };
  const { answers } = await ours(provider).decide({ state: 'counting', questions });
  expect(provider.requests.map(({ body }) => Object.keys(body.questions).length).sort()).toEqual([2, 64, 64]);
  expect(Object.values(answers).map((answer) => answer.noul * 1000)).toEqual(
    Object.keys(questions).map((_, i) => expect.closeTo(i)),
  );
});

test('aborting ends the request in flight', async ({ provider }) => {
  const controller = new AbortController();
  provider.script.push(() => controller.abort());
  expect((await failure(ours(provider).decide(REQUEST, { signal: controller.signal }))).code).toBe('CANCELLED');
  await provider.requests[0].closed;
  expect(provider.requests).toHaveLength(1);
});

test('a request that breaks the contract is not sent', async ({ provider }) => {
  const one = { state: 'x', questions: { q: choice('Which?', { only: null }) } };
  expect((await failure(ours(provider).decide(one))).message).toContain('2 to 255 options');
  expect((await failure(ours(provider).decide({ ...REQUEST, state: 'x'.repeat(140_000) }))).code).toBe(
    'CANDIDATE_LIMIT',
  );
  expect((await failure(ours(provider, { baseUrl: 'x' }).decide(REQUEST))).message).toContain('Did you mean baseURL?');
  expect(provider.requests).toEqual([]);
});
