// JSON for Rust. What cannot cross (functions, Locators, engines) stays here, and crosses as a number.
import { failure } from './errors.js';

export class Holdings {
  readonly #things = new Map<number, unknown>();
  readonly #outer: Holdings | undefined;
  static #lastNumber = 0;

  /** A call's holdings also reach those of its `JevBrowser`. */
  constructor(outer?: Holdings) {
    this.#outer = outer;
  }

  get<T>(held: { $held: number }): T {
    return (this.#things.get(held.$held) ?? this.#outer?.get(held)) as T;
  }

  stringify(value: object): string {
    try {
      return JSON.stringify(value, (_, part: unknown) => this.#crossing(part));
    } catch (cause) {
      throw failure('INVALID_ARGUMENT', 'the arguments are not plain data', cause);
    }
  }

  #crossing(part: unknown): unknown {
    if (typeof part === 'string') return part.toWellFormed();
    if (part === Number.POSITIVE_INFINITY) return Number.MAX_SAFE_INTEGER;
    const methods = part as { decide?: unknown; elementHandle?: unknown } | null | undefined;
    if (![part, methods?.decide, methods?.elementHandle].some((member) => typeof member === 'function')) return part;
    this.#things.set(++Holdings.#lastNumber, part);
    return { $held: Holdings.#lastNumber };
  }
}
