import { Workplace } from './commands.mjs';
import { test as base } from './fixtures.mjs';

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  cli: async ({}, use) => {
    const workplace = new Workplace();
    await use(workplace);
    await workplace.close();
  },
});

/** The ref on the first line of a tree that holds `words`. */
export function refOf(tree, words) {
  const line = tree.split('\n').find((one) => one.includes(words) && one.includes('[ref='));
  if (!line) throw new Error(`No line with a ref holds ${words}:\n${tree}`);
  return /\[ref=(e\d+)\]/.exec(line)[1];
}

/** Adds a route that never answers, and gives a promise that it was asked for. */
export function stall(site, route) {
  return new Promise((asked) => {
    site.routes[route] = (_request, response) => asked(response);
  });
}

export { isRunning, MCP } from './commands.mjs';
export { expect } from './fixtures.mjs';
