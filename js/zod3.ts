// Zod 3 has no converter of its own. This gives the shape; the schema itself checks the rest afterwards.
import { failure } from './errors.js';

export interface Zod3Schema {
  _def: { typeName: string; checks?: { kind: string }[]; effect?: { type: string } };
  description?: string;
  shape: Record<string, Zod3Schema>;
  element: Zod3Schema;
  schema: Zod3Schema;
  options: unknown[];
  enum: Record<string, unknown>;
  value: unknown;
  unwrap(): Zod3Schema;
  innerType(): Zod3Schema;
  isOptional(): boolean;
}

/** Deeper than Rust accepts, and the end of any recursion. */
const DEEPEST = 40;

export function fromZod3(schema: Zod3Schema, path: string[] = [], depth = 0): Record<string, unknown> {
  const refuse = (what: string): never => {
    throw failure('UNSUPPORTED_SCHEMA', `${path.join('.') || 'the schema'} is ${what}`);
  };
  if (depth > DEEPEST) refuse('recursive, or too deep');
  const inner = (part: Zod3Schema, ...step: string[]) => fromZod3(part, [...path, ...step], depth + 1);
  const shape = (): Record<string, unknown> => {
    const { typeName, checks = [], effect } = schema._def;
    switch (typeName) {
      case 'ZodString': {
        const format = checks.find(({ kind }) => ['url', 'email', 'date'].includes(kind))?.kind;
        return { type: 'string', ...(format && { format: format === 'url' ? 'uri' : format }) };
      }
      case 'ZodNumber':
        return { type: 'number' };
      case 'ZodBoolean':
        return { type: 'boolean' };
      case 'ZodNull':
        return { type: 'null' };
      case 'ZodLiteral':
        return { const: schema.value };
      case 'ZodEnum':
        return { enum: schema.options };
      case 'ZodNativeEnum': {
        // A numeric enum also maps each number back to its name.
        const values = Object.values(schema.enum);
        return { enum: values.filter((value) => typeof schema.enum[String(value)] !== 'number') };
      }
      case 'ZodArray':
        return { type: 'array', items: inner(schema.element, '*') };
      case 'ZodObject': {
        const entries = Object.entries(schema.shape);
        const properties = Object.fromEntries(entries.map(([name, part]) => [name, inner(part, name)]));
        return {
          type: 'object',
          properties,
          required: entries.filter(([, part]) => !part.isOptional()).map(([name]) => name),
        };
      }
      case 'ZodUnion':
      case 'ZodDiscriminatedUnion':
        return { anyOf: schema.options.map((option) => inner(option as Zod3Schema)) };
      case 'ZodNullable':
        return { anyOf: [inner(schema.unwrap()), { type: 'null' }] };
      case 'ZodOptional':
      case 'ZodBranded':
      case 'ZodReadonly':
        return inner(schema.unwrap());
      case 'ZodLazy':
        return inner(schema.schema);
      case 'ZodEffects':
        return effect?.type === 'refinement' ? inner(schema.innerType()) : refuse('a transform');
      default:
        return refuse(`a ${typeName}, which cannot be copied from a page`);
    }
  };
  return { ...shape(), ...(schema.description && { description: schema.description }) };
}
