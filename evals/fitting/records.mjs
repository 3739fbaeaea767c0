// Draws a table, list or set of cards, with steps that name its records by content and by position.
import { control, escaped } from './markup.mjs';
import { labelled } from './steps.mjs';

const POSITIONS = [
  ['first', '1st', 'top'],
  ['second', '2nd'],
  ['third', '3rd'],
  ['fourth', '4th'],
  ['fifth', '5th'],
];
const STRANGERS = ['Zelda Fox', 'QX-7781', 'Orion', 'Maple Court', '"Winter plan"', 'report.zip'];
const CLICKS = [
  'Click LABEL for {}',
  'Click LABEL next to {}',
  'Press the LABEL button of {}',
  'For {}, click LABEL',
  'Hit "LABEL" on {}',
  'Use the LABEL link beside {}',
];
const UNOFFERED = ['Block', 'Print', 'Duplicate', 'Export', 'Translate', 'Lock', 'Merge', 'Verify', 'Publish', 'Unpin'];
const OPENS = ['Open {}', 'View {}', 'Show me {}', 'Go to {}', 'Look at {}', 'Click on {}'];
const TICKS = ['Select {}', 'Tick {}', 'Check the box for {}', 'Mark the checkbox next to {}', 'Check {}'];
const SORTS = [
  'Sort by COLUMN',
  'Order the NOUNs by COLUMN',
  'Sort the table on the COLUMN column',
  'Click the COLUMN header',
  'Arrange them by COLUMN',
];
const PAGES = {
  Previous: ['Go back a page', 'Show the page before', 'Return to the previous page of results'],
  1: ['Go to page 1'],
  2: ['Go to page 2', 'Show page two', 'Open the second page'],
  3: ['Jump to page 3', 'Show the third page of results'],
  Next: ['Go to the next page', 'Show the following page', 'Page forward', 'Next page of NOUNs'],
};
const split = (text, mark) => text.split(mark).map((part) => part.trim());

export function collection(form, heading, lines, drawing) {
  const { random, style } = drawing;
  const [noun, columnList = ''] = split(heading, ':');
  const columns = split(columnList, '|');
  const after = (word) =>
    lines.filter((line) => line.split(' ')[0] === word).map((line) => line.slice(word.length + 1));
  const has = (word) => after(word).length > 0;
  const rows = after('row').map((row) => split(row, '|'));
  const isEnglish = /^[a-z]*$/.test(noun);
  const add = (step, fields) => drawing.cases.push(labelled(step.replaceAll('NOUN', noun), fields, random));

  function byContent(row) {
    const at = 1 + random.below(row.length - 1);
    const [name, other, column] = [row[0], row[at], columns[at]?.toLowerCase()];
    if (form === 'pairs' || !isEnglish) return random.pick([name, name.toLowerCase()]);
    const part =
      name
        .split(' ')
        .find((word) => word.length > 2 && rows.filter((one) => one.join(' ').includes(word)).length === 1) ?? name;
    const named = [
      name,
      name,
      name.toLowerCase(),
      part,
      `"${name}"`,
      `the ${name} NOUN`,
      `NOUN ${name}`,
      `the NOUN called ${name}`,
      `the ${name} row`,
      `${part}'s NOUN`,
    ];
    const isUnique = rows.filter((one) => one.includes(other)).length === 1;
    const described = [
      `the NOUN whose ${column} is ${other}`,
      `the NOUN with ${column} ${other}`,
      `the ${other} NOUN`,
      `the one with ${other}`,
      `the row containing "${other}"`,
    ];
    return random.pick(isUnique && random.next() < 0.4 ? described : named);
  }
  const position = (index) =>
    random.pick(
      index === rows.length - 1
        ? ['last', 'last', 'final', 'bottom', POSITIONS[index][0]]
        : index === rows.length - 2 && random.next() < 0.3
          ? ['second to last']
          : POSITIONS[index],
    );
  const byPosition = (index) =>
    random.pick([
      `the ${position(index)} NOUN`,
      `the ${position(index)} NOUN`,
      `the ${position(index)} NOUN in the ${form === 'table' ? 'table' : 'list'}`,
      `the ${position(index)} ${form === 'table' ? 'row' : 'one'}`,
      `${form === 'table' ? 'row' : 'item'} ${index + 1}`,
    ]);

  /** One control in each record, and steps for some of them. */
  function column(wordings, op, write, label) {
    const say = (reference, kind, target) =>
      add(
        random.pick(wordings).replace('{}', () => reference),
        { op, kind, target },
      );
    if (form !== 'pairs' && isEnglish && random.next() < 0.6)
      say(random.pick([...STRANGERS, 'the ninth NOUN', 'the NOUN', 'a NOUN']), 'absent', null);
    return rows.map((row, index) => {
      const key = drawing.keys++;
      if (random.next() < 0.75) say(byContent(row), 'context', key);
      if (form !== 'pairs' && isEnglish && random.next() < 0.3) say(byPosition(index), 'ordinal', key);
      if (form !== 'pairs' && isEnglish && label && random.next() < 0.15)
        add(`Click the ${position(index)} ${label} ${random.pick(['button', 'link', ''])}`, {
          op,
          kind: 'ordinal',
          target: key,
        });
      return write(key, row);
    });
  }

  const actions = after('do').map((line) => {
    const [what, said] = split(line, ' = ');
    const [, kind = random.pick(['button', 'link']), label] = what.match(/^(?:(icon|text) )?(.*)/);
    const isPlain = kind !== 'icon' && kind !== 'text';
    const wordings = [
      ...split(said, ';'),
      ...(isPlain && isEnglish ? [random.pick(CLICKS).replace('LABEL', label)] : []),
    ];
    return column(
      wordings,
      kind === 'text' ? 'fill' : 'click',
      (key, row) => control(kind, isPlain && style.field === 3 ? `${label} ${row[0]}` : label, key, style),
      isPlain && label,
    );
  });
  const names = has('open')
    ? column(OPENS, 'click', (key, row) => control('link', row[0], key, style))
    : rows.map((row) => escaped(row[0]));
  if (has('open'))
    add(`${random.pick(UNOFFERED)} ${byContent(random.pick(rows))}`, { op: 'click', kind: 'absent', target: null });
  const box = (key, label) =>
    `<input type="checkbox" data-case="${key}" ${style.field % 2 ? `aria-label="${label}"` : ''}>`;
  const ticks = has('tick')
    ? column(after('tick')[0] ? split(after('tick')[0].slice(1), ';') : TICKS, 'check', (key) => box(key, 'Select row'))
    : undefined;

  const headers = columns.map((name, at) => {
    if (!has('sort')) return name;
    const key = drawing.keys++;
    const reworded = split(split(after('sort')[0].slice(1), ';')[at] ?? '', ',').filter(Boolean);
    for (const step of [random.pick(SORTS).replace('COLUMN', name.toLowerCase().replaceAll('_', ' ')), ...reworded])
      add(step, { op: 'click', kind: 'paraphrase', target: key });
    return control('link', name, key, style);
  });
  if (ticks && form === 'table') {
    add(random.pick(['Select every NOUN', 'Tick all the rows', 'Check all NOUNs']), {
      op: 'check',
      kind: 'paraphrase',
      target: drawing.keys,
    });
    headers.unshift(box(drawing.keys++, 'Select all'));
  }
  const pager = Object.entries(has('pages') ? PAGES : {}).map(([label, steps]) => {
    add(random.pick(steps), { op: 'click', kind: 'paraphrase', target: drawing.keys });
    return `<li>${control('link', (style.icons === 1 && { Previous: '‹', Next: '›' }[label]) || label, drawing.keys++, style)}</li>`;
  });
  if (has('pages')) add('Go to page 8', { op: 'click', kind: 'absent', target: null });

  const records = rows.map((row, index) => {
    const [tick, name, details, buttons] = [
      ticks?.[index] ?? '',
      names[index],
      row.slice(1).map(escaped),
      actions.map((all) => all[index]).join(' '),
    ];
    const each = (tag, parts) => parts.map((part) => `<${tag}>${part}</${tag}>`).join(' ');
    return {
      table: `<tr>${each('td', [...(tick ? [tick] : []), name, ...details, buttons])}</tr>`,
      cards: `<div class="tile">${tick}<h4>${name}</h4>${each('p', details)}<div>${buttons}</div></div>`,
      list: `<li>${tick} <b>${name}</b> ${each('span', details)} ${buttons}</li>`,
      pairs: `<div class="pair"><dt>${name}</dt>${each('dd', [...details, buttons])}</div>`,
    }[form];
  });
  const tag = { table: 'table', cards: 'div', list: 'ul', pairs: 'dl' }[form];
  const head =
    form === 'table'
      ? `<thead><tr>${headers.map((header) => `<th>${header}</th>`).join('')}<th></th></tr></thead>`
      : '';
  return `<${tag}>${head}${records.join('')}</${tag}><ul class="pagination">${pager.join('')}</ul>`;
}
