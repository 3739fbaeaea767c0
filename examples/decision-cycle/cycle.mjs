// Observe, choose, check, act. The browser tool is plain Playwright; `jev-browser choose` only picks among its moves.
import { createHash } from 'node:crypto';

const GOALS = ['Fill the accounts-payable email; leave the delivery contact alone', 'Copy the amount due'];
const LOOKS_PER_GOAL = 3;
const ALWAYS = [
  { id: 'done', description: 'Stop: nothing is left to do' },
  { id: 'reobserve', description: 'Look at the page again' },
  { id: 'abstain', description: 'Stop and ask a person' },
];

/** The moves that this tool is willing to make. Submitting is not among them, so no answer can authorise it. */
async function observe(page, email) {
  const seen = await page.evaluate(() => ({
    fields: [...document.querySelectorAll('input')].map((input) => ({
      label: input.labels[0].textContent.trim(),
      group: input.closest('fieldset').querySelector('legend').textContent,
    })),
    figures: [...document.querySelectorAll('dt')].map((term) => ({
      label: term.textContent,
      text: term.nextElementSibling.textContent.trim(),
    })),
  }));
  const fill = ({ label, group }, index) => ({
    id: `fill:${index}`,
    description: `Fill ${label} in ${group}`,
    // The address itself is in no description, so it never reaches a judge.
    make: () => page.getByRole('group', { name: group, exact: true }).getByLabel(label, { exact: true }).fill(email),
  });
  const copy = ({ label, text }, index) => ({
    id: `copy:${index}`,
    description: `Copy ${label}`,
    make: () => ({ copied: text }),
  });
  const id = createHash('sha256').update(JSON.stringify(seen)).digest('hex').slice(0, 16);
  return { id, moves: [...seen.fields.map(fill), ...seen.figures.map(copy)] };
}

/** `choose` takes a request and gives the reply. The result says what was done, not whether it was right. */
export async function runCycle({ page, email, choose }) {
  const result = { history: [] };
  for (const goal of GOALS) {
    const ending = await pursue(goal, { page, email, choose }, result);
    if (ending) return { ...result, ...ending };
  }
  return result;
}

async function pursue(goal, { page, email, choose }, result) {
  for (let look = 0; look < LOOKS_PER_GOAL; look++) {
    const { id, moves } = await observe(page, email);
    const candidates = [...moves, ...ALWAYS].map(({ id, description }) => ({ id, description }));
    const { history } = result;
    const reply = await choose({
      schema: 'jev.action_choice_request_v1',
      goal,
      observation_id: id,
      history,
      candidates,
    });
    const selected = reply?.selected_id;
    if (reply?.schema !== 'jev.action_choice_v1' || !candidates.some(({ id }) => id === selected)) {
      throw new Error('The reply is not one of the moves that were offered.');
    }
    // An answer is about one observation. If the page has moved on, it is void.
    const isStale = reply.observation_id !== id || (await observe(page, email)).id !== id;
    history.push({ selected_id: selected, outcome: isStale ? 'void: the page changed' : reply.reason });
    if (isStale || selected === 'reobserve') continue;
    if (selected === 'abstain') return { review: `The judge abstained from: ${goal}` };
    if (selected === 'done') return {};
    Object.assign(result, await moves.find(({ id }) => id === selected).make());
    return undefined;
  }
  return { review: `No sure move after ${LOOKS_PER_GOAL} looks for: ${goal}` };
}
