// `npm start`: drives the bundled app in plain words, and prints each decision, its evidence and its time.
import { JevBrowser } from '@tontoko/jev-browser';
import { startApp } from './app.mjs';

async function show(title, call, explain) {
  const started = performance.now();
  const outcome = await call().catch((error) => error);
  console.log(`\n${title}  [${Math.round(performance.now() - started)} ms]`);
  const refused = outcome instanceof Error;
  for (const line of refused ? outcome.message.split('\n') : explain(outcome)) console.log(`    ${line}`);
  return refused;
}

const decided = ({ description, decision, confidence }) =>
  `${description}  (${decision.tier}, confidence ${confidence.toFixed(2)}, decided in ${decision.elapsedMs} ms)`;

const ran = ({ status, reason, steps }) => [...steps.map(({ plan }) => decided(plan)), `${status} (${reason})`];
const extracted = ({ data, evidence }) =>
  data.map((row, n) => `${JSON.stringify(row)}  from ${evidence[`${n}.country`].context}`);
const compared = ({ status, source, evidence }) => [`${status} (${source}); the page says "${evidence.text}"`];

const SALT = { name: 'Aveiro Salt', email: 'salt@example.test', country: 'Portugal' };
const ROWS = {
  type: 'array',
  items: { type: 'object', properties: { name: { type: 'string' }, country: { type: 'string' } } },
};

const app = await startApp();
const browser = await JevBrowser.launch();
const act = (step, values) =>
  show(
    `act: ${step}`,
    () => browser.act(step, { values }),
    ({ plan }) => [decided(plan)],
  );
const COUNT = { actual: { locator: browser.page.getByRole('status') }, expected: 'three suppliers' };
try {
  await browser.goto(app.url);
  const refusals = [
    await act('Click New supplier'),
    await act('Fill Name with name', { name: 'Douro Glass' }),
    await act('Fill Email with email', { email: 'douro@example.test' }),
    await act('Select Portugal in Country'),
    await act('Store this supplier'),
    await show(
      'run: Add a supplier with these values',
      () => browser.run('Add a supplier with these values', { values: SALT }),
      ran,
    ),
    await show('extract: Read the suppliers', () => browser.extract('Read the suppliers', ROWS), extracted),
    await act('Remove the supplier in Germany'),
    await show('assert: the status says "three suppliers"', () => browser.assertSemantic(COUNT), compared),
  ];
  console.log('\nThe next step fits three buttons, so it should be declined.');
  const declined = await act('Click Delete');
  process.exitCode = declined && !refusals.includes(true) ? 0 : 1;
} finally {
  await browser.close();
  app.stop();
}
