// The sites that the cases run on. README.md says which of them the ranker is fitted on.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromNpm, fromPyPi, serveFiles, servePython } from './sites/hosting.mjs';

const FLASK = [
  'Flask==3.1.3',
  'blinker==1.9.0',
  'click==8.5.1',
  'itsdangerous==2.2.0',
  'Jinja2==3.1.6',
  'MarkupSafe==3.0.4',
  'Werkzeug==3.1.9',
];
const SWAGGER = `<!doctype html><html lang="en"><title>Swagger UI</title><link rel="stylesheet" href="swagger-ui.css"><div id="ui"></div>
<script src="swagger-ui-bundle.js"></script><script>SwaggerUIBundle({ dom_id: '#ui', filter: true,
spec: ${readFileSync(new URL('sites/parcels.json', import.meta.url), 'utf8')} })</script>`;

// Each page joins examples that the design system ships, by component and name.
const NHS_PAGES = {
  '/record.html':
    'header:with account (logged in),summary-list:with actions,task-list:default,pagination:numbered,footer:with meta links',
  '/questions.html':
    'back-link:default,input:example email address,input:example mobile phone number,input:example address postcode,input:example address town or city,checkboxes:default,radios:default,select:default,textarea:default,button:default',
  '/advice.html':
    'header:with navigation,breadcrumb:default,contents-list:default,tabs:default,details:default,action-link:default,pagination:default',
};

function nhs() {
  const folder = join(fromNpm('nhsuk-frontend@10.6.1'), 'dist/nhsuk');
  const example = ([component, wanted]) =>
    JSON.parse(readFileSync(join(folder, 'components', component, 'fixtures.json'))).fixtures.find(
      ({ name }) => name === wanted,
    ).html;
  const page = (parts) =>
    `<!doctype html><title>NHS</title><link rel="stylesheet" href="nhsuk-frontend.min.css">${parts
      .split(',')
      .map((part) => example(part.split(':')))
      .join('')}`;
  return serveFiles(folder, Object.fromEntries(Object.entries(NHS_PAGES).map(([path, parts]) => [path, page(parts)])));
}

const SITES = {
  nhs,
  stisla: () => serveFiles(fromNpm('stisla@2.3.0')),
  flaskadmin: () =>
    servePython(
      'rentals.py',
      fromPyPi('Flask-Admin==2.2.1', 'WTForms==3.3.2', 'wtf-peewee==3.2.1', 'peewee==4.5.5', ...FLASK),
    ),
  gentelella: () => serveFiles(fromNpm('gentelella@1.4.0')),
  sbadmin: () => serveFiles(fromNpm('startbootstrap-sb-admin-2@4.1.4')),
  sneat: () => serveFiles(fromNpm('sneat-bootstrap-html-admin-template-free@1.0.0')),
  tabler: () => serveFiles(join(fromNpm('@tabler/preview@1.2.0'), 'dist')),
  material: () => serveFiles(fromNpm('material-dashboard@3.1.0')),
  tablerui: () => serveFiles(join(fromNpm('tabler-ui@0.0.34'), 'dist')),
  business: () => serveFiles(join(fromNpm('startbootstrap-modern-business@5.0.7'), 'dist')),
  resume: () => serveFiles(join(fromNpm('startbootstrap-resume@7.0.6'), 'dist')),
  shop: () => serveFiles(join(fromNpm('startbootstrap-shop-homepage@5.0.6'), 'dist')),
  item: () => serveFiles(join(fromNpm('startbootstrap-shop-item@5.0.6'), 'dist')),
  blog: () => serveFiles(join(fromNpm('startbootstrap-clean-blog@6.0.9'), 'dist')),
  swagger: () => serveFiles(fromNpm('swagger-ui-dist@5.35.0'), { '/index.html': SWAGGER }),
  sqliteweb: () =>
    servePython('library.py', fromPyPi('sqlite-web==0.8.2', 'peewee==4.5.5', 'Pygments==2.21.1', ...FLASK)),
  roundup: () => servePython('tracker.py', fromPyPi('roundup==2.6.0')),
};

/** The ranker is never fitted on these. */
export const HELD_OUT = ['nhs', 'stisla', 'flaskadmin'];

/** Starts the named sites. No case changes a site, so there is nothing to prepare or reset. */
export async function startSites(names = Object.keys(SITES)) {
  const [urls, stops] = [{}, []];
  const stop = () => Promise.all(stops.map((one) => one()));
  try {
    for (const name of names) {
      const site = await SITES[name]();
      urls[name] = site.url;
      stops.push(site.stop);
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { urls, stop, prepare: async () => {}, reset: async () => {} };
}
