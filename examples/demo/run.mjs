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

const app = await startApp();
const browser = await JevBrowser.launch();
const act = (step, values) =>
  show(
    `act: ${step}`,
    () => browser.act(step, { values }),
    ({ plan }) => [decided(plan)],
  );
try {
  await browser.goto(app.url);
  const refusals = [
    await act('Click New supplier'),
    await act('Fill Name with name', { name: 'Douro Glass' }),
    await act('Fill Email with email', { email: 'douro@example.test' }),
    await act('Select Portugal in Country'),
    await act('Click Save'),
  ];
  console.log('\nThe next step fits three buttons, so it should be declined.');
  const declined = await act('Click Delete');
  process.exitCode = declined && !refusals.includes(true) ? 0 : 1;
} finally {
  await browser.close();
  app.stop();
}
