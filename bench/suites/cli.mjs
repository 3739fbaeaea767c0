// Commands on a warm session, each a new process, against Playwright CLI and agent-browser's npm launcher.
import assert from 'node:assert/strict';
import { Workplace } from '../../tests-js/support/commands.mjs';
import { compare, report } from '../harness.mjs';
import { servePages } from '../pages.mjs';
import { peersIn } from '../peers/index.mjs';

export default async function cli() {
  const [site, place] = [await servePages(), new Workplace()];
  const { config, playwrightCli, agentBrowser } = peersIn(place);
  const runner =
    (options) =>
    async (...args) => {
      const { status, stdout, stderr } = await place.run(args, options);
      assert.equal(status, 0, `${args.join(' ')}: ${stdout}${stderr}`);
      return stdout;
    };
  const tools = {
    jev: { run: runner({}), opening: ['--allow-evaluate'], tree: ['--format', 'tree'], prefix: '' },
    playwright: { run: runner(playwrightCli), opening: ['--config', config], tree: [], prefix: '' },
    'agent-browser': { run: runner(agentBrowser), opening: [], tree: [], prefix: '@' },
  };
  const each = (make) => Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, make(tool)]));
  const shows = async ({ run }, expression, expected) =>
    assert((await run('eval', `'<' + ${expression} + '>'`)).includes(`<${expected}>`));
  try {
    for (const tool of Object.values(tools)) {
      await tool.run('open', `${site.url}/form`, ...tool.opening);
      const tree = await tool.run('snapshot', ...tool.tree);
      const refOf = (label) =>
        tool.prefix + new RegExp(`(?:button|textbox) \\\\?"${label} ?\\\\?" \\[ref=(\\w+)`).exec(tree)[1];
      Object.assign(tool, { save: refOf('Save'), city: refOf('City'), saves: 0, fills: 0 });
    }
    const rounds = { rounds: 15, warmups: 2 };
    const clicking = (tool) => ({
      run: () => tool.run('click', tool.save),
      check: () => shows(tool, 'window.saves', ++tool.saves),
    });
    await compare('click, form', each(clicking), rounds);
    const filling = (tool) => ({
      run: () => tool.run('fill', tool.city, `Porto ${++tool.fills}`),
      check: () => shows(tool, 'f6.value', `Porto ${tool.fills}`),
    });
    await compare('fill, form', each(filling), rounds);
    const looking = (tool) => ({ run: () => tool.run('snapshot'), check: (text) => assert(text.includes('Postcode')) });
    await compare('snapshot, form', each(looking), rounds);

    for (const [page, url, last] of [
      ['large real page', site.large, 'Integer string conversion length limitation'],
      ['5,000 rows', `${site.url}/table`, 'ORD-4999'],
    ]) {
      const sizes = {};
      for (const [name, { run }] of Object.entries(tools)) {
        await run('goto', url);
        sizes[name] = Buffer.byteLength(await run('snapshot')) / 1000;
      }
      assert.match(await tools.jev.run('find', last), /e\d+/);
      report(`default snapshot, ${page}`, sizes, 'KB');
    }
  } finally {
    await Promise.allSettled(Object.values(tools).map(({ run }) => run('close')));
    await Promise.all([place.close(), site.close()]);
  }
}
