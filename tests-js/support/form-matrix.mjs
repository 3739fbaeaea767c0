// Generated form tasks: every kind of form, for each of several sorts of record. The server keeps what is saved.
import { text } from 'node:stream/consumers';

/** Each field is its name in `values`, its label, and its value; the last has options. */
export const RECORDS = {
  contact: [
    ['name', 'Full name', 'Ines Vaz'],
    ['email', 'E-mail address', 'ines@example.invalid'],
    ['city', 'Town', 'Braga'],
    ['country', 'Country', 'Portugal', ['Spain', 'Portugal']],
  ],
  product: [
    ['title', 'Title', 'Ash "No. 2" stool'],
    ['sku', 'Product code', 'STL-302'],
    ['cost', 'Price', '89.50'],
    ['vendor', 'Supplier', 'North & Co', ['North & Co', 'Southwood']],
  ],
  ticket: [
    ['subject', 'Subject', 'Printer <b>jams</b>'],
    ['reporter', 'Reporter', 'Omar Said'],
    ['phone', 'Telephone', '555 0142'],
    ['urgency', 'Priority', 'High', ['Low', 'High']],
  ],
  employee: [
    ['firstName', 'Given name', 'Zoë'],
    ['surname', 'Last name', "O'Neill"],
    ['zip', 'Postal code', 'D02 X285'],
    ['dept', 'Department', 'Legal', ['Sales', 'Legal']],
  ],
  event: [
    ['name', 'Event name', '春の展示会'],
    ['venue', 'Location', 'Hall 4'],
    ['organiser', 'Organiser', 'Mio Kato'],
    ['category', 'Category', 'Exhibition', ['Talk', 'Exhibition']],
  ],
};

const html = (value) => String(value).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const options = (list) =>
  `<option value="">Choose…</option>${list.map((one) => `<option>${html(one)}</option>`).join('')}`;
const control = ({ id, choices }, more = '') =>
  choices ? `<select id=${id} name=${id} ${more}>${options(choices)}</select>` : `<input id=${id} name=${id} ${more}>`;
const labelled = (field, more) => `<p><label for=${field.id}>${field.label}</label> ${control(field, more)}</p>`;
const all = (fields, row = labelled) => fields.map((field) => row(field)).join('');
const form = (inner, button = '<button>Save</button>', more = '') =>
  `<form method=post action=save ${more}>${inner}${button}</form>`;
const lastAs = (fields, row) => all(fields.slice(0, -1)) + row(fields.at(-1));
const SEND = `<script>async function send(root) {
  const body = new URLSearchParams([...root.querySelectorAll('[name]')].map((field) => [field.name, field.value]));
  document.querySelector('#list').innerHTML = await (await fetch('save?part', { method: 'POST', body })).text();
}</script>`;

/** Each gives the markup of a page that adds a record. */
export const KINDS = {
  plain: (fields) => form(all(fields)),
  wrappingLabels: (fields) =>
    form(all(fields, (field) => `<label>${field.label} * ${control(field, 'required')}</label><br>`)),
  placeholders: (fields) =>
    form(all(fields, (field) => control(field, `${field.choices ? 'aria-label' : 'placeholder'}="${field.label}"`))),
  layoutTable: (fields) =>
    form(`<table>${all(fields, (field) => `<tr><td>${field.label}:<td>${control(field)}`)}</table>`),
  nearLabels: (fields) =>
    form(all(fields, (field) => `<div><div>${field.label}</div><div>${control(field)}</div></div>`)),
  reversed: (fields) => form(all(fields.toReversed()), '<input type=submit value=Create>'),
  radios: (fields) =>
    form(
      lastAs(
        fields,
        ({ id, label, choices }) =>
          `<fieldset><legend>${label}</legend>${choices.map((one) => `<label><input type=radio name=${id} value="${html(one)}">${html(one)}</label>`).join('')}</fieldset>`,
      ),
    ),
  longSelect: (fields) =>
    form(
      lastAs(fields, (field) =>
        labelled({ ...field, choices: [...Array.from({ length: 1500 }, (_, n) => `Entry ${n}`), ...field.choices] }),
      ),
    ),
  combobox: (fields) =>
    form(
      lastAs(
        fields,
        ({ id, label, choices }) => `<span id=l>${label}</span><input type=hidden name=${id} id=h>
      <div role=combobox tabindex=0 aria-labelledby=l aria-controls=o aria-expanded=false id=c onclick="o.hidden = false; this.ariaExpanded = true">Choose</div>
      <ul role=listbox id=o hidden onclick="h.value = c.textContent = event.target.textContent; this.hidden = true; c.ariaExpanded = false">${choices.map((one) => `<li role=option>${html(one)}`).join('')}</ul>`,
      ),
    ),
  dependent: (fields) =>
    form(
      all(fields.slice(1, -1)) +
        labelled(fields.at(-1), `onchange="setTimeout(() => (later.hidden = false), 80)"`) +
        `<div id=later hidden>${labelled(fields[0])}</div>`,
    ),
  resetting: (fields) => form(lastAs(fields, (field) => labelled(field, `onchange="f1.value = ''"`))),
  repeated: (fields) =>
    form(
      `${all(fields)}<label>Confirm ${fields[1].label.toLowerCase()} <input id=again></label>`,
      undefined,
      'onsubmit="return again.value === f1.value"',
    ),
  folded: (fields) =>
    form(`${all(fields.slice(0, 2))}<details><summary>More</summary>${all(fields.slice(2))}</details>`),
  tabbed: (fields) =>
    form(`<div role=tablist><button type=button role=tab aria-controls=a onclick="a.hidden = false; b.hidden = true">Basics</button>
      <button type=button role=tab aria-controls=b onclick="a.hidden = true; b.hidden = false">Extras</button></div>
      <div id=a role=tabpanel>${all(fields.slice(0, 2))}</div><div id=b role=tabpanel hidden>${all(fields.slice(2))}</div>`),
  wizard: (fields) =>
    form(
      `<div id=a>${all(fields.slice(0, 2))}<button type=button onclick="a.hidden = true; b.hidden = false">Next</button></div>
      <div id=b hidden>${all(fields.slice(2))}<button type=button>Back</button><button>Finish</button></div>`,
      '',
    ),
  review: (fields) =>
    form(
      `<div id=a>${all(fields)}<button type=button onclick="a.hidden = true; b.hidden = false; for (const f of a.querySelectorAll('[name]')) d.appendChild(document.createElement('dd')).textContent = f.value">Continue</button></div>
      <div id=b hidden><h2>Check your answers</h2><dl id=d></dl><button>Submit</button></div>`,
      '',
    ),
  confirmDialog: (fields) => form(all(fields), undefined, `onsubmit="return confirm('Save this record?')"`),
  confirmModal: (fields) =>
    form(
      `${all(fields)}<dialog id=d><p>Are you sure?</p><button type=button>No</button><button>Yes</button></dialog>`,
      '<button type=button onclick="d.showModal()">Save</button>',
    ),
  modal: (fields, noun) =>
    `<button onclick="d.showModal()">New ${noun}</button><dialog id=d><h2>New ${noun}</h2>${form(all(fields))}</dialog>`,
  formless: (fields) =>
    `<div id=box>${all(fields)}<div><button>Cancel</button><button onclick="send(box)">Add</button></div></div>${SEND}`,
  slowScript: (fields) => form(all(fields), undefined, 'onsubmit="setTimeout(send, 300, this); return false"') + SEND,
  manyButtons: (fields) =>
    form(
      all(fields),
      '<button formaction=other>Delete</button><button formaction=other>Save as draft</button><button>Save</button><button formaction=other>Save and add another</button>',
    ),
  besideOthers: (fields) =>
    `<form><label>${fields[0].label} <input name=q></label><button>Filter</button></form>${form(all(fields))}
      <footer><form method=post action=other><label>Email <input type=email name=email></label><button>Subscribe</button></form></footer>`,
  shadow: (fields) => `<div><template shadowrootmode=open>${form(all(fields))}</template></div>`,
  framed: (fields) =>
    `<iframe width=600 height=300 srcdoc="${html(form(all(fields), undefined, 'target=_top'))}"></iframe>`,
  popup: (_, noun) => `<a href="new" target=_blank>Add ${noun}</a>`,
};

/** Serves one task on `site`, and gives what to ask and what the server should then hold. */
export function mount(site, kind, noun) {
  const fields = RECORDS[noun].map(([key, label, value, choices], at) => ({
    id: `f${at}`,
    key,
    label,
    value,
    choices,
  }));
  const [base, saved] = [`/${kind}/${noun}/`, []];
  const row = (record) => `<tr>${fields.map(({ id }) => `<td>${html(record[id] ?? '')}`).join('')}`;
  const list = () =>
    `<table><tr>${fields.map(({ label }) => `<th>${label}`).join('')}${saved.map(row).join('')}</table>`;
  const page = (inner) => (_, response) =>
    response
      .setHeader('content-type', 'text/html; charset=utf-8')
      .end(`<!doctype html><h1>${noun}s</h1>${inner}<div id=list>${list()}</div>`);
  site.routes[base] = page(KINDS[kind](fields, noun));
  site.routes[`${base}new`] = page(KINDS.plain(fields));
  site.routes[`${base}save`] = site.routes[`${base}other`] = async (request, response) => {
    const record = Object.fromEntries(new URLSearchParams(await text(request)));
    saved.push(request.url.includes('/other') ? { stray: true } : record);
    if (request.url.endsWith('?part')) response.setHeader('content-type', 'text/html; charset=utf-8').end(list());
    else response.writeHead(303, { location: base }).end();
  };
  return {
    url: site.url + base,
    instruction: `Add a new ${noun} with these values`,
    values: Object.fromEntries(fields.map(({ key, value }) => [key, value])),
    expected: Object.fromEntries(fields.map(({ id, value }) => [id, value])),
    saved,
  };
}
