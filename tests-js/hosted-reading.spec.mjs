// Extraction and comparisons, decided by a provider and then replayed.
import { z } from 'zod';
import { expect, failure, impatient } from './support/fixtures.mjs';
import { test as base } from './support/provider.mjs';
import { choosing } from './support/system-one.mjs';

const test = base.extend({
  auto: ({ hosted }, use, info) => use(hosted({ replay: { dir: info.outputPath('replay') } })),
  frozen: ({ hosted }, use, info) => use(hosted({ replay: { dir: info.outputPath('replay'), mode: 'frozen' } })),
});

const invoice = (number, net, gross) =>
  `<h1>Invoice ${number}</h1><table><tr><th>Net<td>$${net}<tr><th>Gross<td>$${gross}</table>`;
const SUMS = z.object({ owed: z.number(), untaxed: z.number() });
const bySubject =
  (patterns) =>
  (question, { state }) => {
    const wanted = question.instructions.wanted ?? state.wanted;
    return choosing(Object.entries(patterns).find(([word]) => wanted.includes(word))[1])(question);
  };

test('fields go out in one request, and a replay reads their values live', async ({ page, provider, auto, frozen }) => {
  await page.setContent(invoice(17, 100, 123));
  provider.answer = bySubject({ owed: /"Gross/, untaxed: /"Net/ });
  const { requests } = await auto.extract('The sums', SUMS, { showRequest: true });
  expect((await auto.extract('The sums', SUMS)).data).toEqual({ owed: 123, untaxed: 100 });
  expect(provider.requests.map(({ body }) => body)).toEqual([requests[0].body]);

  await page.setContent(invoice(204, 2000, 2460));
  expect((await frozen.extract('The sums', SUMS)).data).toEqual({ owed: 2460, untaxed: 2000 });
  await page.setContent(invoice(17, 100, 123).replace('Gross', 'Credit'));
  const error = await failure(frozen.extract('The sums', SUMS.partial(), impatient));
  expect(error.message).toMatch(/frozen replay: .*"Gross".* is gone/);
  expect(provider.requests).toHaveLength(1);
});

test('a list is replayed with its present rows', async ({ page, provider, auto, frozen }) => {
  const stock = (...rows) =>
    `<h2>Stock (${rows.length})</h2><table><tr><th>Wood<th>Planks${rows.map(([a, b]) => `<tr><td>${a}<td>${b}`).join('')}</table>`;
  const read = async (jev) =>
    (await jev.extract('The timber', z.array(z.object({ species: z.string(), held: z.number() })))).data;
  provider.answer = (question, about) =>
    about.id.startsWith('list') ? 'c1' : bySubject({ species: /"Wood/, held: /"Planks/ })(question, about);
  await page.setContent(stock(['Oak', 12], ['Elm', 9]));
  expect(await read(auto)).toHaveLength(2);
  await page.setContent(stock(['Ash', 3], ['Oak', 11], ['Elm', 9]));
  expect(await read(frozen)).toEqual([
    { species: 'Ash', held: 3 },
    { species: 'Oak', held: 11 },
    { species: 'Elm', held: 9 },
  ]);
});

test('a record picked by comparison is not reused when the data differ', async ({ page, provider, auto, frozen }) => {
  const prices = (oak) => `<table><tr><th>Wood<th>Cost<tr><td>Oak<td>${oak}<tr><td>Elm<td>9<tr><td>Ash<td>20</table>`;
  const read = (jev) => jev.extract('The bargain timber', z.string(), impatient);
  provider.answer = choosing(/: \\"Elm/);
  await page.setContent(prices(12));
  expect([(await read(auto)).data, (await read(frozen)).data]).toEqual(['Elm', 'Elm']);
  await page.setContent(prices(2));
  expect((await failure(read(frozen))).message).toContain('frozen replay');
});

test('a comparison is reused for the same two texts alone', async ({ page, provider, auto, frozen }) => {
  const check = (jev, expected = 'The parcel is on its way') =>
    jev.assertSemantic({ actual: { description: 'the outcome' }, expected }, impatient);
  await page.setContent('<h1>Order</h1><p role=status>We have handed it to the courier</p>');
  provider.answer = choosing(/^equivalent/, /courier/);
  expect((await check(auto)).status).toBe('passed');
  expect(provider.requests.at(-1).body.state).toEqual({
    actual: 'We have handed it to the courier',
    expected: 'The parcel is on its way',
  });
  const asked = provider.requests.length;
  expect((await check(frozen)).status).toBe('passed');
  expect((await failure(check(frozen, 'The parcel is with a driver'))).message).toContain('frozen replay');
  await page.getByRole('status').evaluate((status) => status.replaceChildren('We have handed it to the neighbour'));
  expect((await failure(check(frozen))).message).toContain('frozen replay');
  expect(provider.requests).toHaveLength(asked);
});

test('too little evidence neither passes nor fails', async ({ page, provider, hosted }) => {
  await page.setContent('<p>We are looking into it</p>');
  provider.answer = () => 'insufficient_evidence';
  const request = { actual: { locator: page.locator('p') }, expected: 'The parcel is on its way' };
  expect((await hosted().compareSemanticBatch([request], { showRequest: true })).requests).toHaveLength(1);
  expect(await hosted().compareSemantic(request)).toMatchObject({ status: 'inconclusive', usage: { requests: 1 } });
});
