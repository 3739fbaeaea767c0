// A suite of reworded steps, run as a process of its own so that its environment alone configures it.
// node replay-suite.mjs [original|changed] [engine] prints what each step did.
import { fileURLToPath } from 'node:url';
import { JevBrowser } from '@tontoko/jev-browser';
import { chromium } from 'playwright-core';
import { launchOptions } from './browser.mjs';
import { serve } from './fixtures.mjs';

export const VALUES = { family: 'Canário-Zeta', mail: 'canary@zeta.example', zip: '4050-777', number: '912345777' };

/** Each step, the id of the element that it means, and how a provider would know that element. */
export const STEPS = [
  ['Log me out', 'Sign out'],
  ['Store my changes', 'Save'],
  ['Reload the list', 'Refresh'],
  ['Create a supplier', 'Add supplier'],
  ['Open the preferences', 'Settings'],
  ['Get support', 'Help'],
  ['Make a printout', 'Print'],
  ['Revert that', 'Undo'],
  ['Get in touch', 'Contact us'],
  ['Show my basket', 'Cart'],
  ['Type family into the surname field', 'Last name'],
  ['Type mail into the e-mail address field', 'Email'],
  ['Type zip into the postcode field', 'ZIP'],
  ['Type number into the telephone field', 'Phone'],
  ['Tick stay signed in', 'Remember me'],
  ['Remove Douro Glass', 'Delete Douro Glass'],
  ['Trash Minho Paper', 'Delete Minho Paper'],
  ['Get rid of Tejo Steel', 'Delete Tejo Steel'],
  ['Modify Douro Glass', 'Edit Douro Glass'],
  ['Amend Tejo Steel', 'Edit Tejo Steel'],
  ['Clone Minho Paper', 'Duplicate Minho Paper'],
  ['Replicate Tejo Steel', 'Duplicate Tejo Steel'],
];

function html(changed) {
  const ordered = (items) => (changed ? items.toReversed() : items);
  const buttons = (names, of = '') =>
    ordered(names)
      .map((name) => `<button type=button id="${name}${of}">${name}</button>`)
      .join(' ');
  const suppliers = [...(changed ? ['Lima Wool'] : []), 'Douro Glass', 'Minho Paper', 'Tejo Steel'];
  const row = (name) => `<tr><td>${name}<td>${buttons(['Edit', 'Duplicate', 'Delete'], ` ${name}`)}`;
  const field = (name) => `<p><label>${name} <input id="${name}"></label>`;
  return `<nav>${buttons(['Settings', 'Help', 'Contact us', 'Cart', 'Sign out'])}</nav>
    <section><h2>Suppliers (${suppliers.length})</h2>${buttons(['Add supplier', 'Refresh', 'Print'])}
      <table><tr><th>Name<th>Actions${suppliers.map(row).join('')}</table></section>
    <form><h2>Profile</h2>${ordered(['Last name', 'Email', 'ZIP', 'Phone']).map(field).join('')}
      <label><input type=checkbox id="Remember me"> Remember me</label> ${buttons(['Save', 'Undo'])}</form>
    <script>touched = new Set(); onclick = oninput = ({ target }) => { touched.add(target.id) }</script>`;
}

async function main(variant, engine) {
  const site = await serve({ '/suppliers': html(variant === 'changed') });
  const browser = await chromium.launch(launchOptions(chromium));
  const page = await browser.newPage();
  const jev = new JevBrowser({ page, engine });
  await jev.goto(`${site.url}/suppliers`);
  const report = [];
  for (const [step] of STEPS) {
    const { plan, code } = await jev.act(step, { values: VALUES }).catch((error) => error);
    const touched = await page.evaluate(() => [...window.touched].filter((id) => window.touched.delete(id)));
    report.push({ step, touched, tier: plan?.decision.tier, code: plan ? undefined : code });
  }
  await browser.close();
  await site.close();
  console.log(JSON.stringify(report));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await main(...process.argv.slice(2));
