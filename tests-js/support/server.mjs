import { once } from 'node:events';
import http from 'node:http';

/** A loopback server. `routes` maps a path to HTML, or to a `(request, response)` handler; `otherwise` takes the rest. */
export async function serve(routes = {}, otherwise = undefined) {
  const server = http.createServer((request, response) => {
    const route = routes[new URL(request.url, 'http://127.0.0.1').pathname] ?? otherwise;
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
