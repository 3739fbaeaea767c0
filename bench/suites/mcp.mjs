// The MCP server against Playwright MCP, through the official client.
import assert from 'node:assert/strict';
import { Workplace } from '../../tests-js/support/commands.mjs';
import { compare, report } from '../harness.mjs';
import { servePages } from '../pages.mjs';
import { peersIn } from '../peers/index.mjs';

export default async function mcp() {
  const [site, place] = [await servePages(), new Workplace()];
  const { config, playwrightMcp } = peersIn(place);
  const servers = {
    jev: () => place.connect(['--allow-evaluate']),
    playwright: () => place.connect(['--config', config], playwrightMcp),
    'playwright, no settle wait': () => place.connect(['--config', config, '--timeout-settle', '0'], playwrightMcp),
  };
  try {
    await starting({ jev: () => place.connect(), playwright: servers.playwright });
    const clients = {};
    for (const [name, connect] of Object.entries(servers)) clients[name] = await connect();
    await acting(clients, `${site.url}/form`);
  } finally {
    await Promise.all([place.close(), site.close()]);
  }
}

const each = (clients, make) =>
  Object.fromEntries(Object.entries(clients).map(([name, one]) => [name, make(one, name)]));

async function starting(servers) {
  const bytes = {};
  const listing = (connect, name) => ({
    async run() {
      const client = await connect();
      return { client, list: await client.listTools() };
    },
    check({ client, list }) {
      bytes[name] = Buffer.byteLength(JSON.stringify(list));
      return client.close();
    },
  });
  await compare('start to tools/list', each(servers, listing), { rounds: 21 });
  report('tools/list', { jev: bytes.jev / 1000, playwright: bytes.playwright / 1000 }, 'KB');
}

async function acting(clients, url) {
  const call = async (client, name, args) => {
    const { isError, content } = await client.callTool({ name: `browser_${name}`, arguments: args });
    assert(!isError, content[0].text);
    return content[0].text;
  };
  const read = async (client, expression) => call(client, 'evaluate', { function: `() => '<' + ${expression} + '>'` });
  const refs = {};
  for (const [name, client] of Object.entries(clients)) {
    await call(client, 'navigate', { url });
    const tree = await call(client, 'snapshot', name === 'jev' ? { format: 'tree' } : {});
    const refOf = (label) => new RegExp(`${label}\\\\?" \\[ref=(\\w+)\\]`).exec(tree)[1];
    refs[name] = { save: refOf('Save'), city: refOf('City') };
  }
  const clicking = (client, name) => {
    let saves = 0;
    return {
      run: () => call(client, 'click', { target: refs[name].save }),
      check: async () => assert((await read(client, 'window.saves')).includes(`<${++saves}>`)),
    };
  };
  await compare('click, form', each(clients, clicking), { rounds: 21 });
  const typing = (client, name) => {
    let count = 0;
    return {
      run: () => call(client, 'type', { target: refs[name].city, text: `Porto ${++count}` }),
      check: async () => assert((await read(client, 'f6.value')).includes(`<Porto ${count}>`)),
    };
  };
  await compare('type, form', each(clients, typing), { rounds: 21 });
}
