// Turns the outlines into pages and labelled steps. README.md describes the outline format.
// Each outline is drawn several times, in different markup and with some controls left out: their steps then have no target.
import { readdirSync, readFileSync } from 'node:fs';
import { control, escaped, OPERATIONS } from './markup.mjs';
import { collection } from './records.mjs';
import { chance, labelled, WORDINGS } from './steps.mjs';

const DRAWINGS = [0, 0.25, 0.1, 0];
const REGIONS = { nav: 'nav', side: 'aside', foot: 'footer', main: 'div' };
const BYSTANDERS =
  'Widgets Typography Partners Press Investors Roadmap Labs Glossary Brand Affiliates Layouts Components Utilities Sustainability Developers Marketplace Webinars Awards'.split(
    ' ',
  );
const split = (text, mark) => text.split(mark).map((part) => part.trim());

function draw(outline, dropped, random) {
  const [title, ...lines] = outline.trim().split('\n');
  const style = { field: random.below(4), icons: random.below(4), section: random.below(3) };
  const drawing = { random, style, cases: [], keys: 0, heading: '' };
  const keeps = () => random.next() >= dropped;
  const crowding = random.next();
  const links = BYSTANDERS.filter(() => random.next() < crowding).map((name) => `<a href="/${name}">${name}</a>`);
  // Menus often link to the page that is open, and so repeat what its steps are about.
  const isLabel = lines.some((line) => split(line, '::')[0].endsWith(` ${title}`));
  if (!isLabel && random.next() < 0.6)
    links.push(`<a href="/here" ${random.next() < 0.7 ? 'aria-current="page"' : ''}>${title}</a>`);
  const menu = random.pick(['nav', 'nav', 'header', 'div']);
  let html = `<${menu}><ul>${links.map((link) => `<li>${link}</li>`).join('')}</ul></${menu}><h1>${title}</h1><div>`;
  let [region, section] = ['div', ''];
  const add = (steps, fields) => drawing.cases.push(...steps.map((step) => labelled(step, fields, random)));
  const isOnly = (label) => lines.filter((line) => split(line, '::')[0].endsWith(` ${label}`)).length === 1;

  function controls(line, kind) {
    const [labels, said] = split(line.slice(line.indexOf(' ')), '::');
    return split(labels, '|').map((label) => {
      const [key, kept, base] = [drawing.keys++, keeps(), kind.replace('+', '')];
      const fields = { op: OPERATIONS[base], target: kept ? key : null };
      // A step whose control has twins may fairly mean the twin that is left.
      if (!kept && !isOnly(label)) return '';
      const steps = said ? split(said, ' ; ') : [];
      add(steps, { ...fields, kind: kept ? 'paraphrase' : 'absent' });
      const worded = (wordings) =>
        random
          .pick(wordings)
          .replace('LABEL', random.next() < 0.5 ? label : label.toLowerCase())
          .replace('SECTION', drawing.heading);
      if (said && WORDINGS[base] && isOnly(label) && random.next() < 0.4)
        add([worded(WORDINGS[base])], { ...fields, kind: kept ? 'literal' : 'absent' });
      const [start] = label.split(' ');
      const isTelling =
        start !== label &&
        start.length > 3 &&
        outline
          .replace(/ ::.*|^none.*/gm, '')
          .toLowerCase()
          .split(start.toLowerCase()).length === 2;
      if (isTelling && fields.op === 'click' && random.next() < 0.3)
        add([`${random.pick(['Click', 'Press', 'Click on'])} ${start}`], {
          ...fields,
          kind: kept ? 'literal' : 'absent',
        });
      if (said && WORDINGS[base] && drawing.heading && random.next() < (isOnly(label) ? 0.15 : 0.9)) {
        const step = worded(WORDINGS[base]);
        add([(step.startsWith('-') ? '-' : '') + worded(WORDINGS.section).replace('STEP', step.replace(/^-/, ''))], {
          ...fields,
          kind: kept ? 'context' : 'absent',
        });
      }
      return kept ? control(kind, label, key, style) : '';
    });
  }

  const following = (at, pattern) =>
    lines.slice(at + 1, at + 1 + [...lines.slice(at + 1), ''].findIndex((line) => !pattern.test(line)));
  for (let at = 0; at < lines.length; at++) {
    const [kind] = lines[at].split(' ');
    const rest = lines[at].slice(kind.length + 1);
    if (kind in REGIONS || kind === 'dialog' || (kind === '#' && region === 'nav')) {
      html += `${section}</${region}>`;
      [region, section, drawing.heading] = [REGIONS[kind] ?? 'div', '', ''];
      html +=
        kind === 'dialog'
          ? `<div role="dialog" aria-modal="true" style="position:fixed;inset:10%;background:#fff"><h2>${escaped(rest)}</h2>`
          : `<${region}>`;
    }
    if (kind === '#') {
      const [open, close] = [
        [`<h2>${rest}</h2>`, ''],
        [`<fieldset><legend>${rest}</legend>`, '</fieldset>'],
        [`<div class="card"><div class="card-header"><h3>${rest}</h3></div><div>`, '</div></div>'],
      ][style.section];
      html += section + open;
      [section, drawing.heading] = [close, rest];
    } else if (kind === 'p') html += `<p>${escaped(rest)}</p>`;
    else if (kind === 'none') add(dropped ? [] : split(rest, ' ; '), { kind: 'absent', op: 'click', target: null });
    else if (kind === 'select') {
      const [key, listed] = [drawing.keys++, following(at, /^- /)];
      const options = listed.flatMap((line) => {
        const [[labels, said], kept] = [split(line.slice(2), '::'), keeps()];
        const steps = said
          ? [
              ...split(said, ' ; '),
              random.pick(WORDINGS.option).replace('LABEL', rest.toLowerCase()).replace('OPTION', labels),
            ]
          : [];
        add(steps, { op: 'select', value: labels, target: kept ? key : null, kind: kept ? 'paraphrase' : 'absent' });
        return kept ? split(labels, '|') : [];
      });
      html += control(kind, rest, key, style, options);
      at += listed.length;
    } else if (['table', 'cards', 'list', 'pairs'].includes(kind)) {
      const parts = following(at, /^(row|do|tick|sort|open|pages)\b/);
      html += collection(kind, rest, parts, drawing);
      at += parts.length;
    } else if (kind.replace('+', '') in OPERATIONS) html += controls(lines[at], kind).join(' ');
    else if (!(kind in REGIONS) && kind !== 'dialog') throw new Error(`Unknown line in "${title}": ${lines[at]}`);
  }
  return {
    group: title,
    html: `<!doctype html><title>${title}</title><base href="http://127.0.0.1/"><style>i,svg{display:inline-block;width:16px;height:16px}</style>${html}${section}</${region}>`,
    cases: drawing.cases,
  };
}

/** Every drawing of every outline, the same on each run. */
export function drawnPages() {
  const folder = new URL('outlines/', import.meta.url);
  const outlines = readdirSync(folder).flatMap((file) =>
    readFileSync(new URL(file, folder), 'utf8')
      .split(/^page /m)
      .slice(1),
  );
  return outlines.flatMap((outline) =>
    DRAWINGS.map((dropped, at) => draw(outline, dropped, chance(`${at} ${outline}`))),
  );
}
