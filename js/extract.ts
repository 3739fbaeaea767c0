// `extract` for the SDK: Zod schemas go to Rust as JSON Schema, and check the result with their own rules.
import { isDeepStrictEqual } from 'node:util';
import { failure } from './errors.js';
import type * as Wire from './generated/types.js';
import type { CallOptions, Runner } from './runner.js';
import { instructed, type StagehandOptions } from './stagehand.js';
import { fromZod3, type Zod3Schema } from './zod3.js';

type JsonSchema = Record<string, unknown>;

interface Issue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[] | undefined;
}

/** The part of Standard Schema that is used here. Zod has it since 3.24. */
interface StandardSchema<Output = unknown> {
  '~standard': {
    vendor: string;
    validate(value: unknown): unknown;
    types?: { output: Output } | undefined;
  };
}

export type ExtractSchema = StandardSchema | JsonSchema;
export type Inferred<Schema> = Schema extends StandardSchema<infer Output> ? Output : unknown;
export type ExtractOptions = Omit<Wire.ExtractArguments, 'instruction' | 'schema' | 'fields' | 'showRequest'> &
  CallOptions &
  StagehandOptions;
export type Extracted<Data> = Omit<Wire.Extraction, 'data'> & { data: Data };

export async function extract<Data>(
  runner: Runner,
  first: string | object,
  second: ExtractSchema | undefined,
  options?: ExtractOptions,
): Promise<Extracted<Data>> {
  const given = instructed('extract', first, options);
  const schema = (second ?? given.schema) as ExtractSchema | undefined;
  if (typeof schema !== 'object' || schema === null) {
    const remedy =
      'For one value, pass z.string(). Nothing is written or summarised: for the text of the page, call read().';
    throw failure('INVALID_ARGUMENT', `extract takes a Zod schema or a JSON Schema\n${remedy}`);
  }
  const isStandard = isStandardSchema(schema);
  const result = await runner.call('extract', {
    ...given,
    schema: isStandard ? await toJsonSchema(schema) : schema,
  });
  if (isStandard && !('requests' in result)) await check(schema, result.data);
  return result as Extracted<Data>;
}

/** What `z.toJSONSchema` returns carries `~standard` too, but is a JSON Schema already. */
function isStandardSchema(schema: ExtractSchema): schema is StandardSchema {
  if ('_def' in schema && !('~standard' in schema))
    throw failure('UNSUPPORTED_SCHEMA', 'this Zod is too old\nUse Zod 3.24 or later.');
  return '~standard' in schema && !('$schema' in schema);
}

async function toJsonSchema(schema: StandardSchema): Promise<JsonSchema> {
  const standard = schema['~standard'] as {
    vendor: string;
    jsonSchema?: { output(options: { target: string }): JsonSchema };
  };
  if (standard.vendor === 'zod' && !('_zod' in schema)) return fromZod3(schema as unknown as Zod3Schema);
  try {
    if (standard.jsonSchema) return standard.jsonSchema.output({ target: 'draft-2020-12' });
    // Zod Mini, and Zod before 4.2, keep the converter apart. A variable hides the optional import from bundlers.
    const core = 'zod/v4/core';
    return (await import(core)).toJSONSchema(schema);
  } catch (error) {
    throw failure(
      'UNSUPPORTED_SCHEMA',
      `${(error as Error).message}\nAsk for a string or a number, and convert it in your own code.`,
      error,
    );
  }
}

/** Refinements live only in the caller's schema. */
async function check(schema: StandardSchema, data: unknown): Promise<void> {
  const { value, issues } = (await schema['~standard'].validate(data)) as { value?: unknown; issues?: Issue[] };
  if (issues) {
    const line = ({ path = [], message }: Issue): string =>
      `\n  ${path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.') || 'the value'}: ${message}`;
    throw failure(
      'EXTRACTION_SCHEMA',
      `what the page shows does not satisfy the schema${issues.slice(0, 5).map(line).join('')}`,
    );
  }
  if (!isDeepStrictEqual(value, data)) {
    throw failure(
      'UNSUPPORTED_SCHEMA',
      'the schema has a transform that changes a copied value\nTransform the result in your own code.',
    );
  }
}
