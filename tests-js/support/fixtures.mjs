import { once } from 'node:events';
import http from 'node:http';
import { test as base, expect } from '@playwright/test';
import { JevBrowser } from '@tontoko/jev-browser';

/** A loopback server. `routes` maps a path to HTML, or to a `(request, response)` handler. */
export async function serve(routes = {}) {
  const server = http.createServer((request, response) => {
    const route = routes[new URL(request.url, 'http://127.0.0.1').pathname];
    if (typeof route === 'function') return route(request, response);
    response.writeHead(route === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(`<!doctype html>${route ?? 'Not found'}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  return {
    routes,
    url: `http://127.0.0.1:${port}`,
    /** The same server under another site, so its frames run in another process. */
    otherUrl: `http://localhost:${port}`,
    close: () => new Promise((closed) => server.close(closed).closeAllConnections()),
  };
}

export const test = base.extend({
  portable: [false, { option: true }],
  /** `jevOptions` is set with `test.use`. */
  jevOptions: [{}, { option: true }],
  page: async ({ page, portable }, use) => {
    process.env.JEV_PORTABLE = portable ? '1' : '';
    await use(page);
  },
  jev: async ({ page, jevOptions }, use, { outputDir }) => {
    const jev = new JevBrowser({ page, outputDir, ...jevOptions });
    await use(jev);
    await jev.close();
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    await site.close();
  },
});

/** The error that a call fails with. */
export async function failure(call) {
  const error = await call.then(
    (result) => expect(result, 'the call should have failed').toBeInstanceOf(Error),
    (thrown) => thrown,
  );
  return error;
}

/** Short enough that a refusal does not cost the usual five seconds of waiting. */
export const impatient = { timeoutMs: 1500 };

export { expect };
