// The libraries of server-rendered sites: jQuery UI, Select2, Choices, Tom Select, Bootstrap and the like.
import './jquery-global.js';
import 'bootstrap';
import 'bootstrap/dist/css/bootstrap.css';
import 'choices.js/public/assets/styles/choices.css';
import 'jquery-ui/dist/jquery-ui.js';
import 'nouislider/dist/nouislider.css';
import 'pikaday/css/pikaday.css';
import 'select2/dist/css/select2.css';
import 'tom-select/dist/css/tom-select.css';
import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import Choices from 'choices.js';
import { EditorView, minimalSetup } from 'codemirror';
import Inputmask from 'inputmask';
import noUiSlider from 'nouislider';
import Pikaday from 'pikaday';
import addSelect2 from 'select2';
import TomSelect from 'tom-select';
import { COLOURS, COUNTRIES, isoDay } from './data.js';

const $ = window.jQuery;
addSelect2(window, $);

const field = (label, html) =>
  `<div class=mb-2><label class=d-block for="${/id=(\w+)/.exec(html)[1]}">${label}</label>${html}</div>`;
const select = (id, labels, more = '') =>
  `<select id=${id} class=w-100 ${more}>${labels.map((label) => `<option>${label}`).join('')}</select>`;

document.body.innerHTML = `<style>.ui-front { position: absolute; background: white; cursor: pointer } .ui-datepicker { display: none; background: white }
  .ui-helper-hidden-accessible { position: absolute; height: 1px; overflow: hidden }</style><main style="width: 480px; margin: 16px">
  ${field('Country', select('country', COUNTRIES))}
  ${field('Assignee', '<select id=assignee class=w-100></select>')}
  ${field('Origin', select('origin', COUNTRIES))}
  ${field('Colours', select('colours', COLOURS, 'multiple'))}
  ${field('Market', select('market', COUNTRIES))}
  ${field('Labels', select('labels', COLOURS, 'multiple'))}
  ${field('Speed', select('speed', ['Slow', 'Fast']))}
  ${field('Destination', '<input id=destination>')}
  ${field('Check-in', '<input id=checkin readonly>')}
  ${field('Check-out', '<input id=checkout readonly>')}
  ${field('Card', '<input id=card>')}
  ${field('Budget', '<div id=budget></div>')}
  ${field('Summary', '<div id=summary></div>')}
  ${field('Query', '<div id=query></div>')}
  <div class=dropdown><button class="btn dropdown-toggle" data-bs-toggle=dropdown aria-expanded=false>Sort</button>
    <ul class=dropdown-menu><li><a class=dropdown-item href=#newest>Newest</a><li><a class=dropdown-item href=#oldest>Oldest</a></ul></div>
  <input type=checkbox class=btn-check id=pinned><label class=btn for=pinned>Pinned</label>
  <button class=btn data-bs-toggle=modal data-bs-target=#modal>Rename</button>
  <div class="modal fade" id=modal tabindex=-1><div class=modal-dialog><div class=modal-content>
    <input id=title aria-label=Title><button data-bs-dismiss=modal onclick="window.renamed = this.previousElementSibling.value">Rename</button></div></div></div>
</main>`;

$('#country').select2();
const people = ({ data }, done) =>
  void setTimeout(done, 300, { results: data.term ? [{ id: 'ada', text: 'Ada Byron' }] : [] });
$('#assignee').select2({ ajax: { transport: people } });
const choices = { origin: new Choices('#origin'), colours: new Choices('#colours', { removeItemButton: true }) };
const toms = { market: new TomSelect('#market'), labels: new TomSelect('#labels') };
$('#speed').selectmenu();
let destination;
$('#destination').autocomplete({
  source: COUNTRIES,
  select: (_, { item }) => {
    destination = item.value;
  },
});
$('#checkin').datepicker({ defaultDate: new Date(2027, 0, 10) });
const checkout = new Pikaday({ field: document.getElementById('checkout'), defaultDate: new Date(2027, 0, 10) });
Inputmask('9999-9999').mask(document.getElementById('card'));
const budget = noUiSlider.create(document.getElementById('budget'), {
  start: 20,
  step: 5,
  range: { min: 0, max: 100 },
});
const summary = new Editor({
  element: document.getElementById('summary'),
  extensions: [StarterKit],
  content: '<p>Old</p>',
});
const query = new EditorView({ parent: document.getElementById('query'), extensions: [minimalSetup], doc: 'select 1' });

const readers = {
  destination: () => destination,
  checkin: () => isoDay($('#checkin').datepicker('getDate')),
  checkout: () => isoDay(checkout.getDate()),
  card: () => document.getElementById('card').inputmask.unmaskedvalue(),
  budget: () => Number(budget.get()),
  summary: () => summary.getText({ blockSeparator: '\n' }),
  query: () => query.state.doc.toString(),
  sort: () => location.hash,
  pinned: () => document.getElementById('pinned').checked,
  renamed: () => window.renamed,
};
const read = (name) =>
  readers[name]?.() ?? choices[name]?.getValue(true) ?? toms[name]?.getValue() ?? $(`#${name}`).val();
window.state = new Proxy({}, { get: (_, name) => read(name) });
