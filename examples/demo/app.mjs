// A small supplier register, served on loopback for the demonstration.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

const escaped = (value) => String(value).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const layout = (title, body) => `<!doctype html><html lang=en><title>${title}</title>
<nav><a href=/>Suppliers</a> <a href=/new>New supplier</a></nav><main><h1>${title}</h1>${body}</main>`;

const FORM = `<form method=post action=/new>
  <p><label>Name <input name=name required></label>
  <p><label>Email <input name=email type=email required></label>
  <p><label>Country <select name=country><option>Germany<option>Japan<option>Portugal</select></label>
  <p><button>Save</button></form>`;

export async function startApp() {
  const suppliers = [
    { name: 'Kiso Works', email: 'kiso@example.test', country: 'Japan' },
    { name: 'Nordlicht', email: 'nord@example.test', country: 'Germany' },
  ];
  const row = ({ name, email, country }, index) => `<tr><td>${escaped(name)}<td>${escaped(email)}<td>${escaped(country)}
    <td><form method=post action="/delete?row=${index}"><button>Delete</button></form>`;
  const list =
    () => `<table><thead><tr><th>Name<th>Email<th>Country<th></thead><tbody>${suppliers.map(row).join('')}</table>
    <p role=status>${suppliers.length} suppliers</p>`;

  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    if (request.method === 'GET') {
      const page = pathname === '/new' ? layout('New supplier', FORM) : layout('Suppliers', list());
      return response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    }
    if (pathname === '/new') suppliers.push(Object.fromEntries(new URLSearchParams(await text(request))));
    else suppliers.splice(Number(searchParams.get('row')), 1);
    response.writeHead(303, { location: '/' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}
