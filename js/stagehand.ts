// Stagehand's ways of passing arguments. Rust translates the options; the shapes of a call are sorted out here.
import { failure } from './errors.js';

type Scalar = string | number | boolean;

/** Stagehand's names for `values`, `timeoutMs`, `scope` and `exclude`. */
export interface StagehandOptions {
  variables?: Record<string, Scalar | { value: Scalar; description?: string }>;
  timeout?: number;
  selector?: string;
  ignoreSelectors?: string[];
}

/** An options object that holds the instruction too. */
export type Instructed<Options> = Options & ({ instruction: string } | { action: string });

/** The arguments of a call whose first one is an instruction, or an object that holds it. */
export function instructed(method: string, first: unknown, options?: object): Record<string, unknown> {
  if (first === undefined) {
    const remedy = 'To see the whole page, call snapshot(), or read() for its text.';
    throw failure('INVALID_ARGUMENT', `${method} needs an instruction\n${remedy}`);
  }
  if (first === null) throw failure('INVALID_ARGUMENT', `${method} was given null, as observe gives when nothing fits`);
  if (typeof first !== 'object') return { ...options, instruction: first };
  if ('method' in first && 'selector' in first) {
    const remedy =
      'Pass the plan that observe returned, or the step in words. To keep a step for later, keep plan.code.';
    throw failure('INVALID_ARGUMENT', `${method} takes no stored selector\n${remedy}`);
  }
  const { action, ...rest } = first as Record<string, unknown>;
  return { instruction: action, ...rest, ...options };
}
