// The ways in which sites write one control.

export const OPERATIONS = {
  link: 'click',
  button: 'click',
  tab: 'click',
  icon: 'click',
  text: 'fill',
  area: 'fill',
  pass: 'fill',
  search: 'fill',
  check: 'check',
  switch: 'check',
  radio: 'check',
};

export const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

const ICONS = [
  (name) => `<i class="fas fa-${name}"></i>`,
  (name) => `<svg class="icon lucide lucide-${name}"></svg>`,
  (name) => `<i class="bi bi-${name}-fill"></i>`,
  (name) => `<svg><use href="#icon-${name}"></use></svg>`,
];

/** `key` marks the control for the cases; the probe does not report that attribute. */
export function control(kind, text, key, style, options = []) {
  const [label, mark] = [escaped(text), `data-case="${key}"`];
  const slug = text.toLowerCase().replace(/\W+/g, '_');
  const field = (tag, attributes, content) => {
    const element = (more) =>
      `<${tag} ${mark} ${attributes} ${more}>${content === undefined ? '' : `${content}</${tag}>`}`;
    return `<div>${
      [
        `<label for="f${key}">${label}</label>${element(`id="f${key}" name="${slug}"`)}`,
        `<div><span>${label}:</span></div><div>${element('')}</div>`,
        element(`${tag === 'select' ? 'aria-label' : 'placeholder'}="${label}"`),
        `<label for="f${key}">${label} *</label>${element(`id="f${key}"`)}`,
      ][style.field]
    }</div>`;
  };
  const box = (attributes) =>
    `<div><label><input ${mark} ${attributes} ${kind.endsWith('+') ? 'checked' : ''}> ${label}</label></div>`;
  const writers = {
    link: () => `<a ${mark} href="/${style.field % 2 ? `p${key}` : `${slug}/${key}`}">${label}</a>`,
    button: () =>
      style.icons === 3 ? `<a ${mark} class="btn" href="#">${label}</a>` : `<button ${mark}>${label}</button>`,
    tab: () => `<a ${mark} href="#t${key}" ${style.field ? 'role="tab"' : ''}>${label}</a>`,
    icon: () => `<button ${mark}>${ICONS[style.icons](label)}</button>`,
    text: () => field('input', ''),
    pass: () => field('input', 'type="password"'),
    search: () => field('input', 'type="search"'),
    area: () => field('textarea', '', ''),
    select: () =>
      field('select', '', ['Choose…', ...options].map((option) => `<option>${escaped(option)}</option>`).join('')),
    check: () => box('type="checkbox"'),
    switch: () => box('type="checkbox" role="switch"'),
    radio: () => box('type="radio"'),
  };
  return writers[kind.replace('+', '')]();
}
