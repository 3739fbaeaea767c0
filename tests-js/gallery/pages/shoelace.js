import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace/dist/shoelace.js';
import { COLOURS, COUNTRIES } from './data.js';

const listed = (labels) => labels.map((label, n) => `<sl-option value="v${n}">${label}</sl-option>`).join('');

document.body.innerHTML = `<main style="width: 400px; display: grid; gap: 12px">
  <sl-input id=name label=Name value=old></sl-input>
  <sl-textarea id=notes label=Notes></sl-textarea>
  <sl-select id=country label=Country>${listed(COUNTRIES)}</sl-select>
  <sl-select id=colours label=Colours multiple value=v0>${listed(COLOURS)}</sl-select>
  <sl-checkbox id=terms>Accept terms</sl-checkbox>
  <sl-switch id=dark checked>Dark mode</sl-switch>
  <sl-radio-group id=plan label=Plan><sl-radio value=free>Free</sl-radio><sl-radio value=pro>Pro</sl-radio></sl-radio-group>
  <sl-range id=volume label=Volume></sl-range>
  <sl-rating id=stars label=Rating></sl-rating>
  <sl-tab-group><sl-tab slot=nav panel=a>Overview</sl-tab><sl-tab id=billing slot=nav panel=b>Billing</sl-tab>
    <sl-tab-panel name=a>A</sl-tab-panel><sl-tab-panel name=b>B</sl-tab-panel></sl-tab-group>
  <sl-details id=more summary=Advanced>More</sl-details>
  <sl-dropdown><sl-button slot=trigger caret>Actions</sl-button><sl-menu><sl-menu-item value=archive>Archive</sl-menu-item></sl-menu></sl-dropdown>
  <sl-tree><sl-tree-item id=docs>Documents<sl-tree-item>CV</sl-tree-item></sl-tree-item></sl-tree>
</main>`;

let command;
addEventListener('sl-select', ({ detail }) => {
  command = detail.item.value;
});

const PROPERTIES = { terms: 'checked', dark: 'checked', billing: 'active', more: 'open', docs: 'expanded' };
window.state = new Proxy(
  {},
  { get: (_, id) => (id === 'command' ? command : document.getElementById(id)[PROPERTIES[id] ?? 'value']) },
);
