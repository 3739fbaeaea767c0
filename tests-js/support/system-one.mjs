// A loopback System One endpoint. It refuses what the documented contract refuses, and answers as the test tells it to.
import { once } from 'node:events';
import { createServer } from 'node:http';

const MODELS = {
  'jev-latest': 'jev-1.14.0',
  'jev-preview': 'jev-1.14.0',
  'jev-1.14.0': 'jev-1.14.0',
  'jev-1.13.0': 'jev-1.13.0',
};
// The one known overflow is a 77 KB request of dense JSON, against a limit of 32k tokens.
const tokens = (value) => Math.ceil(JSON.stringify(value).length / 2.4);
const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const isProse = (value) => typeof value === 'string' || (typeof value === 'object' && value !== null);
const isOptionalProse = (value) => value === undefined || value === null || isProse(value);
const round = (number) => Math.round(number * 100) / 100;

/**
 * `answer(question, { id, state })` returns a label, a level or a probability of yes, or `{ choice, confidence }`.
 * With no answer a choice gets "none". `script` holds faults for the next requests, one each:
 * `{ status, headers, body }`, `'stall'`, `'stall-body'`, `'reset'`, `'reset-body'`, or a function of `(response, entry)`.
 */
export async function startSystemOne({ key, answer = () => undefined } = {}) {
  const provider = { key, answer, script: [], requests: [], violations: [], connections: 0 };
  const server = createServer(async (request, response) => {
    const raw = Buffer.concat(await request.toArray().catch(() => [])).toString();
    const entry = { method: request.method, path: request.url, headers: request.headers, raw, body: parse(raw) };
    entry.closed = once(response, 'close');
    provider.requests.push(entry);
    const refusal = refuse(entry, provider.key);
    if (refusal) provider.violations.push(refusal);
    const fault = refusal ?? provider.script.shift();
    if (fault) return perform(fault, response, entry);
    send(response, { body: await reply(entry.body, provider.answer) });
  });
  server.on('connection', () => provider.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(provider, {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  });
}

/** An `answer` that takes, in each choice, the first option that matches a pattern; earlier patterns come first. */
export function choosing(...patterns) {
  return (question) => {
    const options = Object.entries(question.criteria ?? {}).map(([label, about]) => [
      label,
      `${label} ${JSON.stringify(about)}`,
    ]);
    return patterns.flatMap((pattern) => options.filter(([, text]) => pattern.test(text)))[0]?.[0];
  };
}

/** The body of a reply, which is also what a custom engine returns. */
export async function reply({ model = 'jev-latest', state, questions }, answer) {
  const answers = {};
  for (const [id, question] of Object.entries(questions)) {
    answers[id] = { type: question.type, ...shape(question, await answer(question, { id, state })) };
  }
  return { model: MODELS[model], answers, usage: { input_tokens: tokens({ state, questions }), output_tokens: 0 } };
}

function shape({ type, criteria }, given) {
  if (type === 'noul') return { noul: given ?? 0.5 };
  const labels = Object.keys(criteria);
  const { choice = labels.includes('__none__') ? '__none__' : labels.at(-1), confidence = 0.97 } = isMap(given)
    ? given
    : { choice: given };
  const rest = (1 - confidence) / labels.length;
  const probabilities = Object.fromEntries(
    labels.map((label) => [label, round(label === String(choice) ? confidence + rest : rest)]),
  );
  if (type === 'choice') return { choice, confidence, probabilities };
  const score = round(labels.reduce((sum, level) => sum + level * probabilities[level], 0));
  return { score, confidence, legend: { ...criteria }, probabilities };
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function refuse({ method, path, headers, body }, key) {
  const error = (status, detail) => ({ status, body: { detail } });
  const invalid = (msg, ...loc) => error(422, [{ loc: ['body', ...loc], msg, type: 'value_error' }]);
  if (path !== '/v1/systemone') return error(404, 'Not Found');
  if (method !== 'POST') return error(405, 'Method Not Allowed');
  if (key && !headers.authorization) return error(403, 'Not authenticated');
  if (key && headers.authorization !== `Bearer ${key}`) return error(401, `Invalid key: ${headers.authorization}`);
  if (headers['content-type'] !== 'application/json') return error(415, 'Unsupported Media Type');
  if (!isMap(body)) return invalid('a JSON object is required');
  const { model, state, questions, ...unknown } = body;
  if (Object.keys(unknown).length > 0) return invalid('extra inputs are not permitted', ...Object.keys(unknown));
  if (typeof model !== 'string') return invalid('field required', 'model');
  if (!isProse(state)) return invalid('must be a string, an object or an array', 'state');
  if (!isMap(questions) || Object.keys(questions).length === 0) return invalid('field required', 'questions');
  if (!MODELS[model]) return error(400, { error_type: 'api_usage_error', message: `unknown model ${model}` });
  for (const [id, question] of Object.entries(questions)) {
    if (!isQuestion(question)) return invalid('not a valid question', 'questions', id);
    if (Object.keys(question.criteria ?? {}).length > (question.type === 'score' ? 10 : 255))
      return error(400, 'too many options');
    if (tokens([state, question]) > 32_000) return error(400, { error_type: 'max_tokens_exceeded' });
  }
  if (tokens(body) > 64_000) return error(400, { error_type: 'max_tokens_exceeded' });
}

function isQuestion(question) {
  const { type, instructions, criteria, ...unknown } = question ?? {};
  if (Object.keys(unknown).length > 0 || !isOptionalProse(instructions)) return false;
  if (type === 'score') return Array.isArray(criteria) && criteria.length >= 2 && criteria.every(isProse);
  if (!Object.values(criteria ?? {}).every(isOptionalProse)) return false;
  if (type === 'choice') return isMap(criteria) && Object.keys(criteria).length >= 2;
  const sides = Object.keys(criteria ?? {});
  return (
    type === 'noul' &&
    sides.every((side) => side === 'true' || side === 'false') &&
    (isProse(instructions) || sides.length > 0)
  );
}

function perform(fault, response, entry) {
  if (typeof fault === 'function') return fault(response, entry);
  if (isMap(fault)) return send(response, fault);
  const end = () => fault.startsWith('reset') && response.socket.resetAndDestroy();
  if (fault.endsWith('-body')) response.writeHead(200, { 'content-length': 1000 }).write('{"answers":', end);
  else end();
}

function send(response, { status = 200, headers, body = { detail: 'scripted fault' } }) {
  response.writeHead(status, {
    'content-type': 'application/json',
    'x-typesafe-request-id': 'req_loopback',
    ...headers,
  });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}
