import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect } from './support/fixtures.mjs';
import { test } from './support/project.mjs';

const ORDERS = ['0', '1', '2', '3'];

const PAGE = `<form method=post action=/order enctype=multipart/form-data>
  <label>Order <input name=order></label><label>Attachment <input type=file name=file></label><button>Send</button>
  </form><a href=/receipt download=receipt.txt>Receipt</a>`;

const SUITE = {
  'note.txt': 'attached note',
  'orders.spec.mjs': `
    import fs from 'node:fs';
    import { test, expect } from '@tontoko/jev-browser/playwright';
    for (const order of ${JSON.stringify(ORDERS)}) test('order ' + order, async ({ page, jev }) => {
      await page.goto('/');
      const { downloads } = await jev.act('Click Receipt');
      expect(fs.readFileSync(downloads[0].path, 'utf8')).toBe('paid');
      await jev.act('Fill Order with order', { values: { order } });
      await jev.act('Upload note to Attachment', { values: { note: 'note.txt' } });
      await jev.act('Click Send');
      await expect(page.locator('p')).toSemanticallyMatch('Thank you');
    });`,
};

/** Serves the shop, and gives the orders that arrive with their attachment. */
function openShop({ routes }) {
  const orders = [];
  routes['/'] = PAGE;
  routes['/receipt'] = (_, response) => response.end('paid');
  routes['/order'] = async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    if (body.includes('attached note')) orders.push(/name="order"\s+(\d)/.exec(body)[1]);
    response.setHeader('content-type', 'text/html').end('<p>Thank you</p>');
  };
  return orders;
}

test('a suite in two shards of two workers', async ({ site, newProject }) => {
  const orders = openShop(site);
  const project = newProject().install().write(SUITE);
  project.configure({ fullyParallel: true, use: { baseURL: site.url } });
  for (const shard of ['1/2', '2/2']) {
    const { tests, output } = await project.test(['--workers=2', `--shard=${shard}`]);
    expect(tests.map(({ status, parallelIndex }) => [status, parallelIndex]).sort(), output).toEqual([
      ['passed', 0],
      ['passed', 1],
    ]);
  }
  expect(orders.sort()).toEqual(ORDERS);
});

test('a suite against playwright run-server', async ({ site, newProject }) => {
  const orders = openShop(site);
  const project = newProject().install().write(SUITE);
  // Only with --unsafe does the server launch the browser that the client names.
  const server = spawn(process.execPath, [
    path.join(project.runner, 'cli.js'),
    'run-server',
    '--host=127.0.0.1',
    '--unsafe',
  ]);
  try {
    const [wsEndpoint] = /ws:\S+/.exec(await once(server.stdout, 'data'));
    const { output } = await project.configure({ use: { baseURL: site.url, connectOptions: { wsEndpoint } } }).test();
    expect(output).toContain(`${ORDERS.length} passed`);
    expect(orders).toEqual(ORDERS);
  } finally {
    server.kill();
  }
});
