// Writes what derives from the Rust tables: TypeScript types, the probe's flags, and the reference pages.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { compile } from 'json-schema-to-typescript';
import { addonPath, root } from './shell.mjs';

const tables = JSON.parse(createRequire(import.meta.url)(addonPath).describe());
const NOTICE = 'Generated from the Rust tables by scripts/generate.mjs. Do not edit.';

const write = (file, text) => {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.writeFileSync(path.join(root, file), text);
};
const object = (entries) => ({
  type: 'object',
  properties: Object.fromEntries(entries),
  required: entries.map(([name]) => name),
});

/** An optional field is left out, never null, and a description must not turn a reference into a copy. */
function tidy(schema, optional = false) {
  if (typeof schema !== 'object' || schema === null) return schema;
  if (Array.isArray(schema)) return schema.map((part) => tidy(part));
  const { properties, definitions, default: _default, ...rest } = schema;
  const tidied = Object.fromEntries(Object.entries(rest).map(([key, part]) => [key, tidy(part)]));
  const each = (parts, isOptional) =>
    Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, tidy(part, isOptional(name))]));
  if (properties) tidied.properties = each(properties, (name) => !schema.required?.includes(name));
  if (definitions) tidied.definitions = each(definitions, () => false);
  if (optional && Array.isArray(tidied.type)) tidied.type = tidied.type.filter((type) => type !== 'null');
  if (optional && tidied.anyOf) tidied.anyOf = tidied.anyOf.filter(({ type }) => type !== 'null');
  const [only, ...others] = tidied.anyOf ?? tidied.allOf ?? [];
  return only?.$ref && !others.length
    ? { description: tidied.description, tsType: path.posix.basename(only.$ref) }
    : tidied;
}

const definitions = {
  ...Object.fromEntries(Object.entries(tables.definitions).map(([name, type]) => [name, type === true ? {} : type])),
  Commands: object(
    tables.commands.map(({ name, arguments: args, result }) => [
      name,
      object([
        ['arguments', args],
        ['result', result],
      ]),
    ]),
  ),
  Requests: object(Object.entries(tables.requests).map(([name, types]) => [name, object(Object.entries(types))])),
};
const everything = object(Object.keys(definitions).map((name) => [name, { $ref: `#/definitions/${name}` }]));
const types = await compile(tidy({ ...everything, definitions }), 'Everything', {
  additionalProperties: false,
  bannerComment: `// ${NOTICE}`,
  style: { singleQuote: true, printWidth: 120 },
});
write('js/generated/types.ts', types.replace(/export interface Everything \{[^}]*\}\n/, ''));

const rows = (entries) => entries.map(([name, value]) => `  ${name}: ${JSON.stringify(value)},\n`).join('');
write(
  'js/generated/tables.ts',
  `// ${NOTICE}

export enum Flag {
${Object.entries(tables.flags)
  .map(([name, bit]) => `  ${name} = ${bit},\n`)
  .join('')}}

export const ERRORS = {
${rows(tables.errors.map(({ code, retryable, advice }) => [code, { retryable, advice }]))}};

export type ErrorCode = keyof typeof ERRORS;
`,
);

const cell = (text = '') => text.replaceAll('|', '\\|').replaceAll('\n', ' ');
const table = (head, body) =>
  [head, head.map(() => '---'), ...body].map((row) => `| ${row.map(cell).join(' | ')} |\n`).join('');

write(
  'docs/errors.md',
  `<!-- ${NOTICE} -->
# Errors

Every failure is a \`BrowserError\` with a \`code\`, a \`message\` and \`retryable\`. Retryable means that the same call may
succeed later and that no effect can happen twice; it is false for any error raised after input was sent. Messages hold
no values. Where candidates were close, \`details.candidates\` has them as elements with refs.

${table(
  ['Code', 'Meaning', 'Retryable', 'Exit'],
  tables.errors.map((error) => [`\`${error.code}\``, error.meaning, error.retryable ? 'yes' : '', String(error.exit)]),
)}`,
);

function typeName(schema) {
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (choices) return choices.filter((choice) => choice !== null).join(', ');
  const names = (schema.anyOf ?? schema.oneOf)?.map(typeName) ?? [schema.type ?? 'JSON'].flat();
  return [...new Set(names)].filter((name) => name !== 'null').join(', ');
}

function commandSection({ name, description, capability, schema }) {
  const offered = Object.entries(schema.properties).filter(
    ([key, property]) => key !== 'timeoutMs' && !property.sdkOnly,
  );
  const row = ([key, property]) => [
    `\`${key}\`${schema.required?.includes(key) ? ' (required)' : ''}`,
    typeName(property),
    property.description,
  ];
  const needs = capability ? ` Needs \`--caps ${capability}\`.` : '';
  return `## ${name}\n\n${description}${needs}\n${offered.length ? `\n${table(['Argument', 'Type', ''], offered.map(row))}` : ''}`;
}

write(
  'docs/commands.md',
  `<!-- ${NOTICE} -->\n# Commands\n\nEach also takes \`timeoutMs\`.\n\n${tables.commands.map(commandSection).join('\n')}`,
);
