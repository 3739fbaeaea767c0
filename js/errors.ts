import { ERRORS, type ErrorCode } from './generated/tables.js';
import type { SemanticFailure } from './semantic.js';

export interface ErrorData {
  code: ErrorCode;
  message: string;
  retryable: boolean;
}

/** Every failure of this package. `docs/errors.md` lists the codes. */
export class BrowserError extends Error {
  override readonly name = 'BrowserError';
  declare readonly code: ErrorCode;
  /** The same call may succeed later, and no effect can happen twice. */
  declare readonly retryable: boolean;
  /** Data behind the message, such as the rival `candidates`. */
  declare readonly details?: Record<string, unknown>;
  /** The comparisons behind a failed semantic assertion. */
  declare readonly semantic?: SemanticFailure;

  constructor({ message, ...fields }: ErrorData, cause?: unknown) {
    super(message, cause === undefined ? undefined : { cause });
    Object.assign(this, fields);
  }

  toJSON(): ErrorData {
    const { name: _name, ...fields } = this;
    return { ...fields, code: this.code, retryable: this.retryable, message: this.message };
  }
}

export function fromAddon(data: ErrorData, cause?: unknown): BrowserError {
  return new BrowserError(data, cause);
}

/** An error that arises outside Rust, worded by the same table. */
export function failure(code: ErrorCode, what: string, cause?: unknown): BrowserError {
  const { retryable, advice } = ERRORS[code];
  return new BrowserError({ code, retryable, message: [`${code}: ${what}`, advice].join('\n').trimEnd() }, cause);
}

/** Why a driver request failed. Rust masks it and words the error. */
export class Fault extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, what: string, cause?: unknown) {
    super(what, { cause });
    this.code = code;
  }
}

/** A message's first line, without the name of the Playwright call and without what URLs may hide. */
export function briefly(error: unknown): string {
  const [line = ''] = String(error instanceof Error ? error.message : error).split('\n');
  return line
    .replace(/^\w+\.\w+: /, '')
    .replace(/\/\/[^/@\s]+@/g, '//')
    .replace(/(:\/\/[^\s?#"]+)[?#][^\s"]*/g, '$1');
}
