import { z } from 'zod';
import { expect, failure } from './support/fixtures.mjs';
import { test } from './support/provider.mjs';
import { choosing } from './support/system-one.mjs';

const PRODUCTS = [
  ['Lamp', '$49.90', 'Paid'],
  ['Desk', '$1,200.00', 'Open'],
  ['Chair', '$80.00', 'Open'],
];
const each = (write) => PRODUCTS.map((cells) => write(...cells)).join('');
const cells = (tag, texts, attributes = '') => texts.map((text) => `<${tag} ${attributes}>${text}</${tag}>`).join('');
const HEAD = ['Product', 'Price', 'Status'];
const rows = each((...texts) => `<tr>${cells('td', texts)}`);
const products = z.array(z.object({ name: z.string(), price: z.number(), status: z.string() }));
const EXPECTED = [
  { name: 'Lamp', price: 49.9, status: 'Paid' },
  { name: 'Desk', price: 1200, status: 'Open' },
  { name: 'Chair', price: 80, status: 'Open' },
];

const LAYOUTS = {
  'a table with a sum and a divider': `<table><thead><tr>${cells('th', HEAD)}<tbody><tr><td colspan=3>Furniture${rows}<tr><td>Total<td>$1,329.90<td><tfoot><tr>${cells('th', HEAD)}</table>`,
  'a table whose header is plain cells': `<table><tr>${cells('td', HEAD)}${rows}</table>`,
  'a table whose header is a table apart': `<div><table><tr>${cells('th', HEAD)}</table></div><div><table>${rows}</table></div>`,
  'an ARIA grid': `<div role=grid><div role=row>${cells('div', HEAD, 'role=columnheader')}</div>${each((...texts) => `<div role=row>${cells('div', texts, 'role=gridcell')}</div>`)}</div>`,
  'rows of divs': `<div><div class="line head">${cells('div', HEAD)}</div>${each((...texts) => `<div class=line>${cells('div', texts)}</div>`)}</div>`,
  cards: each(
    (name, price, status) =>
      `<div class=card>${name === 'Desk' ? '<div class=ribbon>Bestseller</div>' : ''}<h3>${name}</h3><p>${price}</p><span class=badge>${status}</span><button>Buy</button></div>`,
  ),
  'a list with labels': `<ul>${each((name, price, status) => `<li><a href=#>${name}</a><br>${name === 'Desk' ? `Status: ${status}<br>Price: ${price}` : `Price: ${price}<br>Status: ${status}`}`)}</ul>`,
  'definition lists': each(
    (...texts) => `<article><dl>${texts.map((text, at) => `<dt>${HEAD[at]}<dd>${text}`).join('')}</dl></article>`,
  ),
};

test('finds the records in each way that sites lay them out', async ({ page, jev }) => {
  for (const [layout, html] of Object.entries(LAYOUTS)) {
    await page.setContent(
      `<html lang=en><nav><ul><li><a href=#>Home</a><li><a href=#>Shop</a></ul></nav><main>${html}</main>`,
    );
    const data = await jev.extract('Read the products', products).then(
      (result) => result.data,
      (error) => error.message,
    );
    expect.soft(data, layout).toEqual(EXPECTED);
  }
});

test('an item draws on its own record only', async ({ page, jev }) => {
  await page.setContent(
    '<ul><li><h3>Lamp</h3><p class=price>$5</p><li><h3>Desk</h3><li><h3>Chair</h3><p class=price>$9</p></ul>',
  );
  const list = (price) =>
    jev.extract('Read the products', z.object({ rows: z.array(z.object({ name: z.string(), price })) }), {
      recordsScope: 'li',
    });
  const { data, evidence } = await list(z.number().nullable());
  expect(data.rows.map(({ price }) => price)).toEqual([5, null, 9]);
  expect(evidence['rows.2.price']).toMatchObject({ text: '$9', context: expect.stringContaining('Chair') });
  expect(await failure(list(z.number()))).toMatchObject({ code: 'EXTRACTION_MISSING', message: /rows\.1\.price/ });
});

test('reads nested arrays, links, ticks and terms', async ({ page, jev }) => {
  const order = (
    id,
    tags,
    lines,
  ) => `<section class=order><h2><a href="https://example.com/${id}">Order ${id}</a></h2><div>${cells('span', tags, 'class=tag')}</div>
    <table><tr><th>Item<th>Qty<th>Gift</tr>${lines.map(([item, count, gift]) => `<tr><td>${item}<td>${count}<td><img alt=${gift} src="data:,">`).join('')}</table></section>`;
  await page.setContent(
    order(
      'A1',
      ['rush', 'fragile'],
      [
        ['Lamp', 2, 'Yes'],
        ['Desk', 1, 'No'],
      ],
    ) + order('B2', ['bulk'], [['Chair', 6, 'No']]),
  );
  const line = z.object({ item: z.string(), quantity: z.int(), gift: z.boolean() });
  const { data, evidence } = await jev.extract(
    'Read the orders',
    z.array(z.object({ title: z.string(), url: z.url(), tags: z.array(z.string()), lines: z.array(line) })),
  );
  expect(data).toEqual([
    {
      title: 'Order A1',
      url: 'https://example.com/A1',
      tags: ['rush', 'fragile'],
      lines: [
        { item: 'Lamp', quantity: 2, gift: true },
        { item: 'Desk', quantity: 1, gift: false },
      ],
    },
    {
      title: 'Order B2',
      url: 'https://example.com/B2',
      tags: ['bulk'],
      lines: [{ item: 'Chair', quantity: 6, gift: false }],
    },
  ]);
  expect([evidence['1.tags.0.value'].text, evidence['0.lines.1.quantity'].text]).toEqual(['bulk', '1']);

  await page.setContent('<h1>Glossary</h1><dl><dt>Ref<dd>A name for one element<dt>Plan<dd>A step not yet taken</dl>');
  const glossary = await jev.extract(
    'Read the glossary',
    z.array(z.object({ term: z.string(), definition: z.string() })),
  );
  expect(glossary.data).toEqual([
    { term: 'Ref', definition: 'A name for one element' },
    { term: 'Plan', definition: 'A step not yet taken' },
  ]);
});

test('the instruction filters records, or the call declines', async ({ page, jev }) => {
  await page.setContent(`<h1>Invoices</h1><table><tr>${cells('th', ['Number', 'Customer', 'Due', 'Amount', 'Status'])}
    <tr>${cells('td', [1, 'Acme Ltd', '2026-01-10', '$90.00', 'Open'])}<tr>${cells('td', [2, 'Birch & Co', '2026-02-10', '$500.00', 'Paid'])}
    <tr>${cells('td', [3, 'Acme Ltd', '2026-03-10', '$700.00', 'Open'])}<tr>${cells('td', [4, 'Cedar', '2026-04-10', '$20.00', 'Cancelled'])}</table>`);
  const numbers = (instruction) =>
    jev.extract(instruction, z.array(z.object({ number: z.int() }))).then(
      ({ data }) => data.map(({ number }) => number),
      (error) => error.code,
    );
  for (const [instruction, expected] of [
    ['Read every invoice', [1, 2, 3, 4]],
    ['Read each invoice and whether it is paid', [1, 2, 3, 4]],
    ['Read the invoices, including cancelled ones', [1, 2, 3, 4]],
    ['open invoices', [1, 3]],
    ['Read the canceled invoices', [4]],
    ['Read the paid or cancelled invoices', [2, 4]],
    ['Read the invoices that are not paid', [1, 3, 4]],
    ['Read all invoices except the paid and cancelled ones', [1, 3]],
    ["Read Acme's invoices", [1, 3]],
    ['Read the open invoices over $100', [3]],
    ['Read the invoices of $500 or more', [2, 3]],
    ['Read the invoices with an amount between 50 and 500', [1, 2]],
    ['Read the invoices due before March 2026', [1, 2]],
    ['Read the invoices over $5,000', []],
    ['Read the last two invoices', [3, 4]],
    ['Read the overdue invoices', 'EXTRACTION_MISSING'],
    ['Read the unpaid invoices', 'EXTRACTION_MISSING'],
    ['Read the invoices of Dune', 'EXTRACTION_MISSING'],
    ['Read the largest invoices', 'EXTRACTION_MISSING'],
    ['Read the suspicious invoices', 'EXTRACTION_MISSING'],
    ['Read the invoices due next week', 'EXTRACTION_MISSING'],
    ['Read the invoices due in March', 'EXTRACTION_MISSING'],
    ['Read the invoices from 2025', 'EXTRACTION_MISSING'],
  ]) {
    expect.soft(await numbers(instruction), instruction).toEqual(expected);
  }
});

test('no records give an empty array, and a partly mounted list says so', async ({ page, jev }) => {
  for (const html of [
    `<table><tr>${cells('th', HEAD)}<tr><td colspan=3>Nothing here</table>`,
    '<h1>Shop</h1><p>No products yet.</p>',
  ]) {
    await page.setContent(html);
    expect((await jev.extract('Read the products', products)).data).toEqual([]);
  }
  expect((await jev.extract('Read the products', products, { recordsScope: '.none' })).data).toEqual([]);
  await page.setContent(`<table><tr>${cells('th', HEAD)}${rows}</table>`);
  expect(await jev.extract('Read the products', products)).not.toHaveProperty('incomplete');
  await page.setContent(`<table aria-rowcount=500><tr>${cells('th', HEAD)}${rows}</table>`);
  expect(await jev.extract('Read the products', products)).toMatchObject({ data: EXPECTED, incomplete: true });
});

test('a provider is asked as much for 500 rows as for 5, and never offered a subtotal for a total', async ({
  page,
  provider,
  hosted,
}) => {
  const jev = hosted({ engine: 'hosted' });
  provider.answer = choosing(/Kosten/);
  const questions = [];
  for (const count of [5, 500]) {
    await page.setContent(
      `<table><tr><th>Ware<th>Kosten${Array.from({ length: count }, (_, at) => `<tr><td>W<td>${at} €`).join('')}</table>`,
    );
    const { data, decision } = await jev.extract('Read the rows', z.array(z.object({ price: z.number() })), {
      recordsScope: 'tr',
    });
    expect([data.length, data.at(-1), decision.tier]).toEqual([count, { price: count - 1 }, 'hosted']);
    questions.push(decision.usage.questions);
  }
  expect(questions).toEqual([1, 1]);

  await page.setContent('<table><tr><th>Subtotal<td>$99<tr><th>Kosten<td>$120</table>');
  expect((await jev.extract('Read the order', z.object({ total: z.number() }))).data).toEqual({ total: 120 });
  expect(provider.requests.at(-1).raw).not.toContain('$99');
});
