// The pages that suites share. The real ones are Python's documentation, from Debian's python3-doc.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { serve } from '../tests-js/support/server.mjs';

const FIELDS = [
  'First name',
  'Last name',
  'Email',
  'Phone',
  'Company',
  'Street',
  'City',
  'Postcode',
  'Website',
  'Job title',
];
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join('');

/** Twenty controls. `saves` counts clicks on Save. */
export const form = `<title>Contact</title><nav>${times(5, (n) => `<a href="/section/${n}">Section ${n}</a> `)}</nav>
<main><h1>New contact</h1><form onsubmit="event.preventDefault(); window.saves = (window.saves ?? 0) + 1">
${FIELDS.map((field, n) => `<p><label for=f${n}>${field}</label> <input id=f${n} name=f${n}></p>`).join('')}
<p><label>Country <select><option>Japan<option>Portugal<option>Germany</select></label></p>
<p><label><input type=checkbox> Newsletter</label> <label><input type=checkbox> Partner</label></p>
<button>Save</button> <button type=button>Cancel</button></form></main>`;

/** Four fields and a button in each row. A click puts the row's number in the title. */
export const table = (rows) => `<title>Orders</title><h1>Orders</h1>
<table onclick="document.title = event.target.closest('tr').rowIndex - 1"><thead><tr><th>Order<th>Customer<th>Status<th>Total<th>Actions</thead>
<tbody>${times(rows, (n) => `<tr><td>ORD-${n}<td>Customer ${(n * 7919) % 1000}<td>${n % 3 ? 'Paid' : 'Open'}<td>$${(n % 500) + 10}.50<td><button>Edit</button>`)}</table>`;

/** The folder of Python's HTML documentation: `BENCH_DOCS`, the installed one, or one fetched with apt. */
export function documentation() {
  const cache = path.join(os.tmpdir(), 'jev-bench-docs');
  const find = (root) => {
    const doc = path.join(root, 'usr/share/doc');
    const folders = fs.existsSync(doc) ? fs.readdirSync(doc).filter((name) => /^python3\.\d+/.test(name)) : [];
    return folders
      .map((name) => path.join(doc, name, 'html'))
      .find((html) => fs.existsSync(path.join(html, 'library')));
  };
  const found = process.env.BENCH_DOCS ?? find('/') ?? find(cache);
  if (found) return found;
  fs.mkdirSync(cache, { recursive: true });
  const [name] = /python3\.\d+-doc/.exec(execFileSync('apt-cache', ['depends', 'python3-doc'], { encoding: 'utf8' }));
  execFileSync('apt-get', ['download', name], { cwd: cache });
  execFileSync('dpkg-deb', ['-x', fs.readdirSync(cache).find((file) => file.endsWith('.deb')), '.'], { cwd: cache });
  return find(cache);
}

/** Serves `/form`, `/table` (5,000 rows), `/docs/…` and any `routes` given. `large` is the largest real page. */
export async function servePages(routes = {}) {
  const docs = documentation();
  const site = await serve({ '/form': form, '/table': table(5000), ...routes }, (request, response) => {
    const file = path.join(docs, new URL(request.url, 'http://127.0.0.1').pathname.replace(/^\/docs/, ''));
    fs.readFile(file, (error, body) =>
      response.writeHead(error ? 404 : 200, { 'content-type': TYPES[path.extname(file)] ?? 'text/plain' }).end(body),
    );
  });
  return { ...site, large: `${site.url}/docs/library/stdtypes.html` };
}
