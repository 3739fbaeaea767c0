// A ten-field form filled, saved and verified by `run`, against the same steps written with Playwright locators.
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { JevBrowser } from '@tontoko/jev-browser';
import { serve } from '../../tests-js/support/server.mjs';
import { compare, launch } from '../harness.mjs';

const LABELS = [
  'First name',
  'Last name',
  'Email',
  'Phone',
  'Company',
  'Street',
  'City',
  'Postcode',
  'Region',
  'Notes',
];
const FORM = `<h1>Contacts</h1><form>${LABELS.map((label) => `<p><label>${label} <input name="${label}"></label>`).join('')}
<button>Save</button></form><table></table><script>document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  const saved = await fetch('/save', { method: 'POST', body: new URLSearchParams(new FormData(event.target)) });
  document.querySelector('table').innerHTML = await saved.text();
}</script>`;

export default async function goal() {
  const values = Object.fromEntries(LABELS.map((label, at) => [label, `Sample ${at}x`]));
  const saves = [];
  const save = async (request, response) => {
    saves.push(Object.fromEntries(new URLSearchParams(await text(request))));
    response.end(`<tr><td>${Object.values(saves.at(-1)).join('<td>')}`);
  };
  const [site, browser] = await Promise.all([serve({ '/': FORM, '/save': save }), launch()]);
  const page = await browser.newPage();
  const jev = new JevBrowser({ page });
  const saving = (run) => ({
    before: () => page.goto(site.url),
    run,
    check: () => assert.deepEqual(saves.splice(0), [values]),
  });
  try {
    await compare('run, ten fields filled and saved', {
      jev: saving(async () =>
        assert.equal((await jev.run('Add a contact with these values', { values })).status, 'complete'),
      ),
      playwright: saving(async () => {
        for (const [name, value] of Object.entries(values)) await page.getByRole('textbox', { name }).fill(value);
        await page.getByRole('button', { name: 'Save' }).click();
        await page.getByRole('cell', { name: values.Notes }).waitFor();
      }),
    });
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
