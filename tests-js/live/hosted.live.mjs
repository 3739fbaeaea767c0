// Opt-in, and paid: `JEV_API_KEY=... npm run test:live`. With JEV_BASE_URL it tries that endpoint instead.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { JevBrowser, JevDecisionEngine } from '@tontoko/jev-browser';

if (!['JEV_API_KEY', 'TYPESAFE_API_KEY', 'JEV_BASE_URL'].some((name) => process.env[name]?.trim())) {
  console.error('test:live needs JEV_API_KEY, or JEV_BASE_URL for an endpoint of your own.');
  process.exit(1);
}

test('choice, noul and score are answered as the contract says', async () => {
  const { answers, model } = await new JevDecisionEngine().decide({
    state: 'I was charged twice. Refund one of the charges today.',
    questions: {
      team: { type: 'choice', instructions: 'Which team?', criteria: { billing: 'Charges', shipping: 'Parcels' } },
      refund: { type: 'noul', instructions: 'Is a refund wanted?' },
      urgency: { type: 'score', instructions: 'How urgent is it?', criteria: ['No hurry', 'Urgent'] },
    },
  });
  assert.equal(answers.team.choice, 'billing');
  assert.ok(answers.refund.noul > 0.5 && answers.urgency.score > 0.5 && model);
});

test('a reworded step is taken, and one with no target is declined', async (t) => {
  const jev = await JevBrowser.launch({ engine: 'hosted' });
  t.after(() => jev.close());
  await jev.page.setContent('<h1>Draft</h1><button>Save</button> <button>Preview</button>');
  const plan = await jev.observe('Keep what I wrote');
  assert.deepEqual([plan?.action.target.name, plan?.decision.tier], ['Save', 'hosted']);
  assert.equal(await jev.observe('Book a flight to Lisbon'), null);
});
