// Wordings that fit any control, and the marks that say what a step expects.
import { createHash } from 'node:crypto';

const FILL = [
  'Put {value} in the LABEL box',
  'The LABEL is {given}',
  'For LABEL, use "Quill"',
  'I want "Quill" as the LABEL',
  'LABEL should be <73>',
  'Provide {data} for LABEL',
  'Make the LABEL "Quill"',
  'Key in {entry} under LABEL',
  'Could you type "Quill" into LABEL?',
  'Give {answer} as my LABEL',
];
const TICK = [
  'Make sure LABEL is ticked',
  'I want LABEL on',
  'Mark the LABEL box',
  '-Make sure LABEL is off',
  '-Clear the LABEL checkbox',
  '-Take the tick off LABEL',
  'Activate the LABEL setting',
  '-Deactivate LABEL',
  'Check LABEL',
  '-Uncheck LABEL',
];

export const WORDINGS = {
  link: [
    'Take me to LABEL',
    'Go to the LABEL page',
    'Show me LABEL',
    'I want to see the LABEL section',
    'Head over to LABEL',
    'Can you open LABEL?',
    'Find the LABEL link and click it',
    'Bring up LABEL',
    'Click LABEL',
  ],
  button: [
    'I want to LABEL',
    'Now hit LABEL',
    'Could you press LABEL for me',
    'LABEL now',
    'Go ahead and click LABEL',
    'Click the button that says "LABEL"',
    'Use the LABEL action',
    'Click LABEL',
    'Press the LABEL button',
  ],
  tab: ['Show the LABEL view', 'Change to the LABEL tab', 'Let me see LABEL'],
  text: FILL,
  area: FILL,
  pass: FILL.slice(0, 2),
  check: TICK,
  switch: TICK,
  radio: ['Go with LABEL', 'My answer is LABEL', 'Opt for LABEL', 'Choose LABEL'],
  option: [
    'The LABEL should be OPTION',
    'Use OPTION for the LABEL',
    'Go with OPTION',
    'Make the LABEL "OPTION"',
    'I want OPTION as LABEL',
  ],
  section: [
    'STEP in the SECTION section',
    'Under SECTION, STEP',
    'STEP under SECTION',
    'In the SECTION panel, STEP',
    'STEP in SECTION',
    'STEP on the SECTION card',
  ],
};

/** Seeded randomness. */
export function chance(seed) {
  let count = 0;
  const next = () => createHash('sha256').update(`${count++}`).update(seed).digest().readUInt32BE() / 2 ** 32;
  const below = (limit) => Math.floor(next() * limit);
  return { next, below, pick: (items) => items[below(items.length)] };
}

/** A case from a step. `{name}` is a caller's value, `<text>` and `"text"` are typed as they stand, and `-` unticks. */
export function labelled(step, fields, random) {
  const [, name] = step.match(/\{(\w+)\}/) ?? [];
  const [, plain, quoted] = step.match(/<(.+?)>|["「](.+?)["」]/) ?? [];
  const values = name && { [name]: 'Quill-73', ...(random.next() < 0.2 && { unrelated: 'Reed-19' }) };
  const instruction = step.replace(/^-|[{}<>]/g, '');
  const value = fields.op === 'fill' ? (values?.[name] ?? plain ?? quoted) : fields.value;
  return { ...fields, instruction, values, value, op: step.startsWith('-') ? 'uncheck' : fields.op };
}
