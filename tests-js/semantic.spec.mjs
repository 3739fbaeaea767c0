import { expect, failure, test } from './support/fixtures.mjs';

/** Shows each text in a paragraph of its own, and compares it with its expectation. */
async function compareAll(jev, pairs, lang = '') {
  await jev.page.setContent(`<html lang="${lang}"><body></body></html>`);
  await jev.page.evaluate(
    (texts) =>
      document.body.append(...texts.map((innerText) => Object.assign(document.createElement('p'), { innerText }))),
    pairs.map(([actual]) => actual),
  );
  return jev.compareSemanticBatch(
    pairs.map(([, expected], at) => ({ actual: { locator: jev.page.locator('p').nth(at) }, expected })),
  );
}

const verdicts = (pairs, results) => pairs.map(([actual, expected], at) => [actual, expected, results[at].status]);

test('code settles equal texts and different values, with no model', async ({ jev }) => {
  const pairs = [
    ['Order confirmed!', 'order  confirmed', 'passed'],
    ['ＰＡＩＤ', 'Paid', 'passed'],
    ['Total: $1,200.00', 'total: 1200 dollars', 'passed'],
    ['$265.24', '265.24', 'passed'],
    ['3 items', 'three items', 'passed'],
    ['2/22/2014', '22 February 2014', 'passed'],
    ['Starts 18:00', 'Starts 6 pm', 'passed'],
    ['(555) 539-1037', '555-539-1037', 'passed'],
    ['Total: $120.00', 'The total is $1200', 'failed'],
    ['€120.00', '$120.00', 'failed'],
    ['Balance: -$50', 'Balance is $50', 'failed'],
    ['Storage: 5 MB', 'Storage is 5 GB', 'failed'],
    ['Due Mar 5, 2026', 'Due on 2026-05-03', 'failed'],
    ['Invoice INV-1042 paid', 'Invoice INV-1043 is paid', 'failed'],
    ['Sent to anne@example.com', 'Sent to ann@example.com', 'failed'],
  ];
  const results = await compareAll(jev, pairs);
  expect(verdicts(pairs, results)).toEqual(pairs);
  for (const result of results) {
    expect(result).toMatchObject({
      source: 'deterministic',
      confidence: 1,
      sourceConfidence: 1,
      freshness: 'snapshot',
    });
    expect(result.models).toBeUndefined();
  }
});

test('spellings that can mean something else are never equal', async ({ jev }) => {
  const pairs = [
    ['Saved?', 'Saved'],
    ['Saving…', 'Saving'],
    ['sí', 'si'],
    ['02134', '2134'],
    ['Python 3.10', 'Python 3.1'],
    ['10²', '102'],
    ['03/04/2026', '4 March 2026'],
    ['Monday 2 March 2026', 'Tuesday 2 March 2026'],
    ['3:30', '3:30 am'],
    ['79.00', '$79'],
    ['20%', '20'],
    ['state != HI', 'state = HI'],
    ['C++', 'C'],
  ];
  const results = await compareAll(jev, pairs);
  const equal = pairs.filter((_, at) => results[at].status === 'passed' && results[at].source === 'deterministic');
  expect(equal).toEqual([]);
});

test("the page's language settles what could be read two ways", async ({ jev }) => {
  const pairs = [
    ['1.322', '1322'],
    ['03/04/2026', '3 April 2026'],
  ];
  const statuses = async (lang) => (await compareAll(jev, pairs, lang)).map(({ status }) => status);
  expect(await statuses('de')).toEqual(['passed', 'passed']);
  expect((await statuses('en-US'))[1]).toBe('failed');
  expect(await statuses('')).toEqual(['inconclusive', 'inconclusive']);
});

test('a Locator gives its text, value, state or attribute, in frames and shadow roots too', async ({ page, jev }) => {
  await page.setContent(`
    <input id=name value=Ada> <input type=checkbox checked> <select><option>Red<option selected>Blue</select>
    <p id=note data-order-state=open>Paid<span hidden> back</span></p> <iframe srcdoc="<b>Framed</b>"></iframe>
    <div id=host>paid<template shadowrootmode=open>Not <slot></slot></template></div>`);
  const results = await jev.assertSemanticBatch([
    { actual: { locator: page.locator('#name'), property: 'value' }, expected: 'Ada' },
    { actual: { locator: page.getByRole('checkbox'), property: 'checked' }, expected: 'checked' },
    { actual: { locator: page.locator('select') }, expected: 'Blue' },
    { actual: { locator: page.locator('#note') }, expected: 'Paid' },
    {
      actual: { locator: page.locator('#note'), property: 'attribute', attribute: 'data-order-state' },
      expected: 'open',
    },
    { actual: { locator: page.frameLocator('iframe').locator('b') }, expected: 'Framed' },
    { actual: { locator: page.locator('#host') }, expected: 'Not paid' },
  ]);
  expect(results.map(({ evidence }) => evidence.text)).toEqual([
    'Ada',
    'true',
    'Blue',
    'Paid',
    'open',
    'Framed',
    'Not paid',
  ]);
  expect(results[1].evidence.value).toBe(true);
  expect(results[4].evidence.attribute).toBe('data-order-state');
  expect(results.every(({ freshness }) => freshness === 'verified')).toBe(true);
  await expect(jev.locator(results[3].evidence.sourceId)).toHaveId('note');
});

test('a source must be one visible element, and a request must make sense', async ({ page, jev }) => {
  await page.setContent(
    '<p>A</p><p>A</p><i hidden>A</i><u style="visibility:hidden">A</u><b>A</b><input type=password value=A>',
  );
  const at = (selector, more) => ({ actual: { locator: page.locator(selector), ...more }, expected: 'A' });
  for (const [request, code] of [
    [at('p'), 'SEMANTIC_AMBIGUOUS'],
    [at('s'), 'SEMANTIC_NO_MATCH'],
    [at('i'), 'SEMANTIC_NO_MATCH'],
    [at('u'), 'SEMANTIC_NO_MATCH'],
    [at('b', { attribute: 'title' }), 'SEMANTIC_NO_MATCH'],
    [at('input'), 'INVALID_ARGUMENT'],
    [at('b', { property: 'checked' }), 'INVALID_ARGUMENT'],
    [at('b', { property: 'attribute' }), 'INVALID_ARGUMENT'],
    [at('b', { description: 'the letter' }), 'INVALID_ARGUMENT'],
    [{ ...at('b'), expected: ' ' }, 'INVALID_ARGUMENT'],
    [{ ...at('b'), minConfidence: 80 }, 'INVALID_ARGUMENT'],
    [{ actual: { ref: 'e999' }, expected: 'A' }, 'STALE_TARGET'],
  ]) {
    expect.soft((await failure(jev.assertSemantic(request))).code, JSON.stringify(request)).toBe(code);
  }
  expect(await jev.compareSemanticBatch([])).toEqual([]);
  expect((await failure(jev.assertSemanticBatch([]))).code).toBe('INVALID_ARGUMENT');
});

test('a batch throws by its first non-pass, with every result and no value', async ({ page, jev }) => {
  await page.setContent('<label>Card <input></label><p>Paid</p><output></output>');
  await jev.act('Fill Card', { values: { card: 'AB-4242' } });
  await page.locator('output').evaluate((output) => output.append('Card AB-4242'));
  const error = await failure(
    jev.assertSemanticBatch(
      [
        { actual: { locator: page.locator('p') }, expected: 'paid', minConfidence: 0.9 },
        { actual: { locator: page.locator('output') }, expected: 'Card AB-1111' },
      ],
      { minConfidence: 0.7 },
    ),
  );
  expect(error.code).toBe('SEMANTIC_ASSERTION_FAILED');
  expect(error.message).toContain('request 2 of 2');
  expect(error.semantic).toMatchObject({
    expected: ['paid', 'Card AB-1111'],
    results: [
      { status: 'passed', threshold: 0.9, sourceThreshold: 0.9 },
      { status: 'failed', threshold: 0.7, evidence: { text: 'Card {card}' } },
    ],
  });
  expect(JSON.stringify(error)).not.toContain('4242');
});
