import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { z } from 'zod';
import * as mini from 'zod/mini';
import { z as z3 } from 'zod3';
import { expect, failure, test } from './support/fixtures.mjs';

const row = (cells, tag = 'td') => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
const table = (head, ...rows) =>
  `<table><thead>${row(head, 'th')}</thead><tbody>${rows.map((cells) => row(cells)).join('')}</tbody></table>`;

const INVOICE = `<html lang=en><h1>Invoice #1042</h1><p>Customer: Ada Moreno</p><p>Due 5 March 2026</p>
  <table><tr><th>Subtotal<td>$1,200.00<tr><th>VAT (10%)<td>$120.00<tr><th>Total<td>$1,320.00</table>
  <p>Questions? Write to 💌 billing@example.com or read the <a href="https://example.com/terms?v=2">terms</a>.</p>`;

test('copies values, and shows where each came from', async ({ page, jev }) => {
  await page.setContent(INVOICE);
  const { data, evidence } = await jev.extract(
    'Read the invoice',
    z.object({
      client: z.string(),
      sums: z.object({ net: z.number(), tax: z.number(), gross: z.number() }),
      due: z.iso.date(),
      email: z.email(),
      terms: z.url(),
      discount: z.number().nullable(),
      phone: z.string().optional(),
    }),
  );
  expect(data).toEqual({
    client: 'Ada Moreno',
    sums: { net: 1200, tax: 120, gross: 1320 },
    due: '2026-03-05',
    email: 'billing@example.com',
    terms: 'https://example.com/terms?v=2',
    discount: null,
  });
  expect(evidence['sums.gross']).toMatchObject({
    text: '$1,320.00',
    label: 'Total',
    role: 'cell',
    frame: 0,
    copiedValue: 1320,
  });
  expect(evidence.terms.attribute).toBe('href');
  const { text, span } = evidence.email;
  expect(text.slice(span.start, span.end)).toBe('billing@example.com');
});

test('takes Zod 3, Zod 4, Zod Mini and JSON Schema alike', async ({ page, jev }) => {
  await page.setContent(INVOICE);
  for (const schema of [
    z.object({ total: z.number().positive() }),
    z3.object({ total: z3.number().refine((total) => total > 0) }),
    mini.object({ total: mini.number() }),
    z.toJSONSchema(z.object({ total: z.number() })),
    {
      type: 'object',
      properties: { total: { $ref: '#/$defs/sum' } },
      required: ['total'],
      $defs: { sum: { type: 'number' } },
    },
  ]) {
    expect(await jev.extract('Read the invoice', schema)).toMatchObject({
      data: { total: 1320 },
      decision: { tier: 'exact' },
    });
  }
  const lone = await jev.extract('Read the amount to pay', z3.number());
  expect([lone.data, Object.keys(lone.evidence)]).toEqual([1320, ['value']]);
  const dotted = await jev.extract('Read the invoice', z.object({ 'sum.total': z.number() }));
  expect(Object.keys(dotted.evidence)).toEqual(['sum\\.total']);
});

test('refuses by name what cannot be copied', async ({ page, jev }) => {
  await page.setContent(INVOICE);
  const tree = z.object({
    name: z.string(),
    get parts() {
      return z.array(tree);
    },
  });
  const tree3 = z3.lazy(() => z3.object({ parts: z3.array(tree3) }));
  const deep = Array.from({ length: 20 }).reduce((inner) => z.object({ inner }), z.string());
  for (const [schema, named] of [
    [z.object({ due: z.date() }), /Date/],
    [z3.object({ due: z3.date() }), /due is a ZodDate/],
    [z.object({ total: z.number().default(0) }), /total is a default/],
    [z.object({ total: z.number().catch(0) }), /total is a default or catch/],
    [z.object({ total: z.string().transform(Number) }), /Transform/],
    [z3.object({ total: z3.string().transform(Number) }), /total is a transform/],
    [z.object({ customer: z.string().toUpperCase() }), /transform that changes/],
    [z.union([z.object({ a: z.string() }), z.object({ b: z.string() })]), /union of objects/],
    [z.record(z.string(), z.string()), /unnamed properties/],
    [z.tuple([z.string()]), /tuple/],
    [tree, /recursive/],
    [tree3, /recursive/],
    [deep, /16 levels/],
    [{ $ref: 'other.json' }, /outside the schema/],
    [{ total: 'number' }, /no stated type/],
  ]) {
    expect(await failure(jev.extract('Read the invoice', schema))).toMatchObject({
      code: 'UNSUPPORTED_SCHEMA',
      message: named,
    });
  }
  for (const total of [z.number().max(100), z.number().refine((sum) => sum < 100)]) {
    const error = await failure(jev.extract('Read the invoice', z.object({ total })));
    expect(error).toMatchObject({ code: 'EXTRACTION_SCHEMA', message: /total: / });
  }
});

test('declines what the page lacks, and what it shows twice', async ({ page, jev }) => {
  const refusal = async (html, instruction, schema) => {
    await page.setContent(html);
    const error = await failure(jev.extract(instruction, schema));
    expect(error.code).toBe('EXTRACTION_MISSING');
    return error.message;
  };
  const prices = table(['Product', 'Price'], ['Lamp', '$5'], ['Desk', '$90']);
  expect(await refusal('<p>Subtotal: $99</p>', 'Read the order', z.object({ total: z.number() }))).toContain(
    'total: no source',
  );
  await refusal('<p>Billing address: 1 Quay Road</p>', 'Read the shipping address', z.string());
  await refusal(
    '<p>Name: Ada Moreno</p>',
    'Read the order',
    z.object({ company: z.string().describe('Company name') }),
  );
  await refusal('<p>Tax due: $5.00</p>', 'Read the due date', z.string());
  await refusal('<p>Last name: Moreno</p>', 'Read the person', z.object({ firstName: z.string() }));
  await refusal(prices, 'Read the price of the Chair', z.number());
  await refusal('<label>Password <input type=password value=hunter2></label>', 'Read the password', z.string());
  expect(await refusal(prices, 'Read the price', z.number())).toMatch(/"\$5" labelled "Price"[\s\S]*"\$90"|no source/);
  await refusal('<p>Total: $5</p><p>Total: $7</p>', 'Read the order', z.object({ total: z.number().nullable() }));
});

test('reads numbers by the page’s language and their neighbours', async ({ page, jev }) => {
  const amounts = async (lang, ...cells) => {
    await page.setContent(`<html lang="${lang}">${table(['Größe', 'Amount'], ...cells.map((cell) => ['x', cell]))}`);
    const call = jev.extract('Read the rows', z.array(z.object({ amount: z.number().nullable() })), {
      recordsScope: 'tr',
    });
    return call.then(
      ({ data }) => data.map(({ amount }) => amount),
      (error) => error.message,
    );
  };
  expect(await amounts('en', '$1,234.56', '(12.00)', '−7', '12%', '１２３', '—', '1,234', '(3)')).toEqual([
    1234.56,
    -12,
    -7,
    12,
    123,
    null,
    1234,
    -3,
  ]);
  expect(await amounts('de', '1.234', '2.500')).toEqual([1234, 2500]);
  expect(await amounts('en', '1.234', '1 234,56')).toEqual([1234, 1234.56]);
  expect(await amounts('', '1.234', '2.500')).toContain('"1.234" can be read two ways');
  expect(await amounts('en', '9007199254740993')).toContain('too large');
  expect(await amounts('en', '5', '6', '7', '10-20')).toContain('3.amount: "10-20" is not one number');
});

test('reads the state of a form, in frames and shadow roots too', async ({ page, jev }) => {
  await page.setContent(`<label>Surname <input value=Moreno></label><label>Country <select><option>Japan<option selected>Peru</select></label>
    <label><input type=checkbox checked> Newsletter</label><label>Nickname <input></label>
    <fieldset><legend>Plan</legend><label><input type=radio name=p>Free</label><label><input type=radio name=p checked>Pro plus</label></fieldset>
    <iframe srcdoc="<dl><dt>Balance<dd>€12,50</dl>"></iframe><div id=host></div>
    <script>host.attachShadow({ mode: 'open' }).innerHTML = '<p>Rating: 4.5</p>'</script>`);
  const schema = z.object({
    lastName: z.string(),
    country: z.string(),
    newsletter: z.boolean(),
    nickname: z.string().nullable(),
    plan: z.enum(['free', 'pro_plus']),
    balance: z.number(),
    rating: z.number(),
  });
  const { data, evidence } = await jev.extract('Read the account', schema);
  expect(data).toEqual({
    lastName: 'Moreno',
    country: 'Peru',
    newsletter: true,
    nickname: null,
    plan: 'pro_plus',
    balance: 12.5,
    rating: 4.5,
  });
  expect([evidence.lastName.attribute, evidence.newsletter.value, evidence.balance.frame]).toEqual(['value', true, 1]);
});

test('takes the named row, the current price, and only what is in scope', async ({ page, jev }) => {
  await page.setContent(`${table(['Product', 'Price'], ['Desk lamp', '$49'], ['Desk lamp XL', '$79'])}
    <aside><h2>Offer</h2><p><span style="text-decoration: line-through">$30</span> $24</p></aside>`);
  expect((await jev.extract('Read the price of Desk lamp', z.number())).data).toBe(49);
  expect((await jev.extract('Read the details of Desk lamp XL', z.object({ cost: z.number() }))).data).toEqual({
    cost: 79,
  });
  expect((await jev.extract('Read the price', z.number(), { scope: 'aside' })).data).toBe(24);
});

test('the CLI takes fields in place of a schema', async ({ site }) => {
  site.routes['/'] = INVOICE;
  const fields = { total: 'number', fee: { type: 'number', description: 'Delivery charge', nullable: true } };
  const flags = ['--url', site.url, '--fields', JSON.stringify(fields)];
  const { stdout } = await promisify(execFile)(process.execPath, [
    'dist/cli.js',
    'extract',
    'Read the invoice',
    ...flags,
  ]);
  expect(JSON.parse(stdout).result.data).toEqual({ total: 1320, fee: null });
});
