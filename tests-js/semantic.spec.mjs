import { JevBrowser } from '@tontoko/jev-browser';
import { expect, failure, test } from './support/fixtures.mjs';
import { choosing, reply } from './support/system-one.mjs';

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

test('the entailment model settles rewordings, and says why a near miss does not pass', async ({ jev }) => {
  const pairs = [
    ['Your basket is empty', 'There are no items in the cart', 'passed'],
    ['Thanks!\nWe have received your payment.', 'The payment was received', 'passed'],
    ['Request turned down', 'The request was approved', 'failed'],
    ['Close ticket', 'The ticket is closed', 'inconclusive'],
    ['Subtotal $40 Total $45', 'The total is $40', 'failed'],
    [`${'Lamps and rugs are sold here. '.repeat(100)}It was not paid.`, 'Rugs are sold', 'inconclusive'],
  ];
  const results = await compareAll(jev, pairs);
  expect(verdicts(pairs, results)).toEqual(pairs);
  expect(results[0]).toMatchObject({ source: 'semantic', tier: 'embedded', model: 'nli-deberta-v3-base' });
  expect(results[3].reason).toContain('has happened');
  expect(results[5].reason).toContain('512 tokens');
});

const INVOICE = `<h1>Invoice</h1><dl><dt>Status<dd id=status>Paid<dt>Subtotal<dd>$40.00<dt>Total<dd id=total>$45.00</dl>
  <p>Customer: Ada Lovelace</p>`;

test('a description finds its source, and a target holds only while its text does', async ({ page, jev }) => {
  await page.setContent(INVOICE);
  const [total, customer] = await jev.locateSemanticBatch(['the total', 'the customer']);
  expect(total.evidence).toMatchObject({ text: '$45.00', label: 'Total' });
  await expect(jev.locator(total.ref)).toHaveId('total');
  const results = await jev.compareSemanticBatch([
    { actual: total, expected: '$45' },
    { actual: { ref: total.ref }, expected: '$40' },
    { actual: customer, expected: 'Ada Lovelace' },
    { actual: { description: 'the status' }, expected: 'paid' },
  ]);
  expect(results.map(({ status }) => status)).toEqual(['passed', 'failed', 'passed', 'passed']);
  expect((await failure(jev.locateSemantic('the tracking number'))).code).toBe('SEMANTIC_NO_MATCH');

  const forged = { ...total, evidence: { ...total.evidence, text: '$99.00' } };
  expect((await failure(jev.assertSemantic({ actual: forged, expected: '$99' }))).code).toBe('STALE_TARGET');
  await page.locator('#total').evaluate((cell) => cell.replaceChildren('$50.00'));
  expect((await failure(jev.assertSemantic({ actual: total, expected: '$45' }))).code).toBe('STALE_TARGET');
});

/** A JevBrowser whose engine gives `answer` to every question, and records its requests. */
function judgedBy(page, answer) {
  const requests = [];
  const decide = (request) => {
    requests.push(request);
    return reply(request, answer);
  };
  return { jev: new JevBrowser({ page, engine: { decide } }), requests };
}

test('no judge can overrule a guard, or pass under the threshold', async ({ page }) => {
  const { jev } = judgedBy(page, () => ({ choice: 'equivalent', confidence: 0.9 }));
  const pairs = [
    ['Alles erledigt', 'Nothing is left to do', 'passed'],
    ['Confirm your order', 'Order confirmed', 'inconclusive'],
    ['Alice paid Bob', 'Bob paid Alice', 'inconclusive'],
    ['Up to 5 users', 'At least 5 users', 'inconclusive'],
    ['3 passed, 1 failed', '1 passed, 3 failed', 'inconclusive'],
    ['15 seats left', 'Five seats remaining', 'failed'],
  ];
  expect(verdicts(pairs, await compareAll(jev, pairs))).toEqual(pairs);
  const request = { actual: { locator: page.locator('p').first() }, expected: pairs[0][1] };
  expect(await jev.compareSemantic(request, { minConfidence: 0.95 })).toMatchObject({
    status: 'inconclusive',
    choice: 'equivalent',
    confidence: 0.9,
  });
});

test('a batch takes two rounds of questions, however long it is', async ({ page }) => {
  await page.setContent(INVOICE);
  const { jev, requests } = judgedBy(page, choosing(/^equivalent/, /Paid/));
  const checks = ['settled', 'squared', 'cleared'].flatMap((word) =>
    ['state', 'condition', 'standing'].map((noun) => ({
      actual: { description: `what ${noun} the invoice status is in` },
      expected: `It is all ${word}`,
    })),
  );
  const results = await jev.assertSemanticBatch(checks);
  expect(requests).toHaveLength(2);
  expect(results.map(({ usage }) => usage.serialDecisionDepth)).toEqual(checks.map(() => 2));
});

for (const [what, change, now] of [
  ['changes', (cell) => cell.replaceChildren('Refunded'), 'Refunded'],
  ['is hidden', (cell) => cell.toggleAttribute('hidden'), undefined],
  ['is replaced', (cell) => cell.replaceWith(cell.cloneNode(true)), undefined],
]) {
  test(`an assertion is inconclusive if its source ${what} while it is judged`, async ({ page }) => {
    const status = page.locator('#status');
    const { jev } = judgedBy(page, async () => {
      await status.evaluate(change);
      return 'equivalent';
    });
    for (const actual of [{ locator: status }, { description: 'Status' }]) {
      await page.setContent(INVOICE);
      const error = await failure(jev.assertSemantic({ actual, expected: 'Nothing is owed' }));
      expect(error.code).toBe('SEMANTIC_ASSERTION_INCONCLUSIVE');
      expect(error.semantic.results[0]).toMatchObject({ freshness: 'changed', evidence: { text: 'Paid' } });
      if (now) expect(error.semantic.results[0].currentEvidence.text).toBe(now);
    }
  });
}
