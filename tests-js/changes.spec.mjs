// What the CLI and MCP show after a command.
import { expect, refOf, test } from './support/cli.mjs';

/** Opens `html` through MCP. `click` gives the result of clicking a selector. */
async function visit({ cli, site }, html) {
  const client = await cli.connect();
  const call = async (name, args) => {
    const { structuredContent, content } = await client.callTool({ name: `browser_${name}`, arguments: args });
    return structuredContent ?? JSON.parse(content[0].text);
  };
  const open = async (page) => {
    site.routes['/'] = page;
    return (await call('navigate', { url: site.url })).snapshot;
  };
  return { call, open, snapshot: await open(html), click: (target) => call('click', { target }) };
}

test('an action shows what came, changed and went', async ({ cli, site }) => {
  const row = (name) => `<tr><td>${name}<td>Open<td><button onclick="this.closest('tr').remove()">Delete</button>`;
  const { click, open } = await visit({ cli, site }, `<h1>Orders</h1><table>${row('Ann')}${row('Bob')}</table>`);
  expect((await click('h1')).changes).toBe('');
  expect((await click('tr:first-child button')).changes).toContain('- row: "Ann Open Delete"');

  await open(
    '<button onclick="box.show()">More</button><dialog id=box aria-label=Extra><button>Close</button></dialog>',
  );
  expect((await click('text=More')).changes).toMatch(
    /\+ dialog "Extra" \[ref=e\d+\]\n +\+ button "Close" \[ref=e\d+\]$/,
  );

  await open('<button onclick="list.append(list.firstChild)">Sort</button><ul id=list><li>One<li>Two<li>Three</ul>');
  expect((await click('text=Sort')).changes).toMatch(/~ listitem: One$/);

  await open(`<button onclick="box.innerHTML += ''">Again</button><div id=box><p>Same</p><a href=#>Link</a></div>`);
  const { changes } = await click('text=Again');
  expect(changes).toMatch(/\+ link "Link" \[ref=e\d+\]/);
  expect(changes).not.toContain('Same');
});

test('a recycled row gets a new ref, which is shown', async ({ cli, site }) => {
  const { click, snapshot } = await visit(
    { cli, site },
    `<button onclick="who.textContent = 'Bob'">Next</button>
     <table><tr><th>Name<th>Action<tr><td id=who>Ann<td><button>Edit</button></table>`,
  );
  const { changes } = await click('text=Next');
  expect((await click(refOf(snapshot.tree, 'Edit'))).error.code).toBe('STALE_TARGET');
  expect((await click(refOf(changes, 'button "Edit"'))).status).toBe('executed');
});

test('it waits for the fetch that the action started, and shows a new page as a tree', async ({ cli, site }) => {
  site.routes['/save'] = (_, response) => setTimeout(() => response.end('Saved'), 150);
  site.routes['/next'] = '<title>Next</title><h1>Arrived</h1>';
  const { click } = await visit(
    { cli, site },
    `<button onclick="fetch('/save').then((r) => r.text()).then((text) => { out.textContent = text })">Save</button>
     <p id=out></p><a href=/next>Go</a>`,
  );
  expect((await click('button')).changes).toBe('+ text: Saved');
  const arrived = await click('a');
  expect(arrived).not.toHaveProperty('changes');
  expect(arrived.snapshot).toEqual({ title: 'Next', tree: '- heading "Arrived" [level=1]', truncated: false });
});

test('values and passwords stay out of it, and refs stay whole', async ({ cli, site }) => {
  const { call } = await visit(
    { cli, site },
    `<label>Code <input oninput="echo.textContent = document.title = 'Got ' + this.value"></label><p id=echo></p>
     <label>Password <input type=password></label>`,
  );
  const typed = await call('act', { instruction: 'Fill Code with code', values: { code: 'e1' } });
  expect(typed.changes).toBe('~ title: "Got {code}"\n~ textbox "Code" [ref=e1]: {code}\n+ text: Got {code}');
  const secret = await call('type', { target: '[type=password]', text: 'hunter2-canary' });
  expect(secret.changes).toBe('~ textbox "Password" [filled] [ref=e2]');
  expect(JSON.stringify(secret)).not.toContain('hunter2');
});

test('a large page and a large change are bounded, say so, and leave everything reachable', async ({ cli, site }) => {
  const items = Array.from({ length: 2000 }, (_, n) => `<li><a href=#${n}>Item ${n}</a>`).join('');
  const { snapshot, click, call } = await visit(
    { cli, site },
    `<button onclick="list.append(...[...list.children].reverse())">Reverse</button><ul id=list>${items}</ul>`,
  );
  expect(snapshot.tree.length).toBeLessThan(4000);
  expect(snapshot.notice).toContain('Not shown');
  expect(JSON.stringify(await call('find', { text: 'Item 1999' }))).toMatch(/e\d+/);
  const { changes } = await click('button');
  expect(changes.length).toBeLessThan(4100);
  expect(changes).toContain('"Item 1999"');
  expect(changes).toMatch(/\(\d+ more lines changed/);
});
