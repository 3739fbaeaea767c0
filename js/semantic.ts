// The SDK's types for semantic checks, in which a Locator stands where the wire has a number.
import type { Locator } from 'playwright-core';
import type * as Wire from './generated/types.js';
import type { CallOptions } from './runner.js';

/** What to read from an element: its text, unless set. */
export interface SemanticReading {
  property?: Wire.SemanticProperty;
  /** The attribute's name, for the property `attribute`. */
  attribute?: string;
}

export type SemanticActual =
  | { description: string }
  | { ref: string; property?: Exclude<Wire.SemanticProperty, 'attribute'> }
  | Wire.Target
  | ({ locator: Locator } & SemanticReading);

export type SemanticRequest = Omit<Wire.SemanticRequest, 'actual'> & { actual: SemanticActual };
export type LocateOptions = Omit<Wire.SemanticLocateArguments, 'description'> & CallOptions;
export type CompareOptions = Omit<Wire.SemanticCompareBatchArguments, 'requests'> & CallOptions;
export type AssertOptions = Omit<Wire.Commands['semantic_assert_batch']['arguments'], 'requests'> & CallOptions;

/** The `semantic` field of a failed assertion's error. */
export interface SemanticFailure {
  results: Wire.Comparison[];
  expected: string[];
}

/** The arguments for one check. A request's own thresholds beat those of the call. */
export function oneCheck(request: SemanticRequest, options: AssertOptions = {}): Record<string, unknown> {
  const given = Object.entries(request ?? {}).filter(([, value]) => value !== undefined);
  return { ...options, ...Object.fromEntries(given) };
}
