// Libraries that need no framework: flatpickr, Quill, IMask and Sortable.
import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';
import IMask from 'imask';
import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import Sortable from 'sortablejs';
import { isoDay } from './data.js';

document.body.innerHTML = `<main style="width: 500px">
  <p><label>Arrival <input id=arrival></label> <label>Born <input id=born></label></p>
  <p><label>Departure <input id=departure></label></p>
  <p><label>Phone <input id=phone></label> <label>Amount <input id=amount></label></p>
  <div><label>Description</label><div id=editor><p>Old <b>text</b></p></div></div>
  <section><h3>To do</h3><ul id=todo><li>Write<li>Review</ul></section>
  <section><h3>Done</h3><ul id=done style="min-height: 60px"></ul></section>
</main>`;

const pickers = {
  arrival: flatpickr('#arrival', { defaultDate: '2027-01-10', maxDate: '2027-12-20' }),
  born: flatpickr('#born', { defaultDate: '2027-01-10', altInput: true, altFormat: 'F j, Y' }),
  departure: flatpickr('#departure', { allowInput: true }),
};
const phone = IMask(document.getElementById('phone'), { mask: '(000) 000-0000' });
const amount = IMask(document.getElementById('amount'), { mask: Number, thousandsSeparator: ',', radix: '.' });
const quill = new Quill('#editor', { theme: 'snow' });
const [, done] = ['todo', 'done'].map((id) => Sortable.create(document.getElementById(id), { group: 'work' }));

const readers = {
  phone: () => phone.unmaskedValue,
  amount: () => amount.typedValue,
  description: () => quill.getText(),
  done: () => done.el.textContent,
};
window.state = new Proxy({}, { get: (_, name) => readers[name]?.() ?? isoDay(pickers[name].selectedDates[0]) });
