// Semantic matchers for Playwright's `expect`. Only types come from Playwright, so no second runner is loaded.
import type { Locator, Page } from 'playwright-core';
import type { JevBrowser } from './browser.js';
import { BrowserError, failure } from './errors.js';
import type { Comparison } from './generated/types.js';
import { fromHere } from './report/call-site.js';
import type { CompareOptions, SemanticActual, SemanticReading } from './semantic.js';

export interface SemanticMatchOptions extends CompareOptions {
  /** How long to wait for the page to match: the expect timeout unless set, and 0 for no limit. */
  timeout?: number;
}

/** The part of Playwright's matcher state that is used here. */
export interface MatcherState {
  isNot: boolean;
  timeout?: number;
  utils: { printExpected(value: unknown): string; printReceived(value: unknown): string };
}

export interface MatcherResult {
  name: string;
  pass: boolean;
  expected: string;
  actual?: string;
  message(): string;
}

// An alias, since `expect.extend` takes no interface.
export type SemanticMatchers = {
  /** The element says what `expected` says, in any words. `.not` needs it to surely say something different. */
  toSemanticallyMatch(
    this: MatcherState,
    locator: Locator,
    expected: string,
    options?: SemanticMatchOptions & SemanticReading,
  ): Promise<MatcherResult>;
  /** The text on the page that `description` means says what `expected` says. */
  toSemanticallyShow(
    this: MatcherState,
    page: Page,
    description: string,
    expected: string,
    options?: SemanticMatchOptions,
  ): Promise<MatcherResult>;
};

interface Assertion {
  name: keyof SemanticMatchers;
  page: Page;
  actual: SemanticActual;
  expected: string;
  options: SemanticMatchOptions;
}

const DEFAULT_WAIT_MS = 5000;
/** Time for a judgement that began just before the wait ended, such as the one that loads the model. */
const JUDGING_MS = 30_000;
const MISSING_SOURCE = /^(SEMANTIC_(NO_MATCH|AMBIGUOUS)|SCOPE_NOT_FOUND)$/;

const turns = new WeakMap<Page, Promise<unknown>>();

/** `core` is a JevBrowser, or a function that gives the one for a Page. */
export function semanticMatchers(core: JevBrowser | ((page: Page) => JevBrowser)): SemanticMatchers {
  const coreOf = (page: Page): JevBrowser => {
    const jev = typeof core === 'function' ? core(page) : core;
    if (jev.page !== page) throw failure('INVALID_ARGUMENT', 'these matchers were made for another Page');
    return jev;
  };
  return {
    async toSemanticallyMatch(locator, expected, { property, attribute, ...options } = {}) {
      if (typeof locator?.elementHandle !== 'function') {
        throw failure('INVALID_ARGUMENT', 'toSemanticallyMatch can only be used with a Locator');
      }
      const [page, actual] = [locator.page(), { locator, property, attribute }];
      return match(this, coreOf(page), { name: 'toSemanticallyMatch', page, actual, expected, options });
    },

    async toSemanticallyShow(page, description, expected, options = {}) {
      if (typeof page?.mainFrame !== 'function') {
        throw failure('INVALID_ARGUMENT', 'toSemanticallyShow can only be used with a Page');
      }
      const actual = { description };
      return match(this, coreOf(page), { name: 'toSemanticallyShow', page, actual, expected, options });
    },
  };
}

async function match(state: MatcherState, jev: JevBrowser, assertion: Assertion): Promise<MatcherResult> {
  const { name, page, actual, expected } = assertion;
  const { timeout = assertion.options.timeoutMs ?? state.timeout ?? DEFAULT_WAIT_MS, ...options } = assertion.options;
  const timing = { waitMs: timeout || Number.POSITIVE_INFINITY, timeoutMs: timeout && timeout + JUDGING_MS };
  try {
    await inTurn(page, () => jev.assertSemantic({ actual, expected }, { ...timing, ...options, not: state.isNot }));
    return { name, expected, pass: !state.isNot, message: () => '' };
  } catch (error) {
    if (!(error instanceof BrowserError && (error.semantic || MISSING_SOURCE.test(error.code)))) throw error;
    const [result] = error.semantic?.results ?? [];
    const masked = error.semantic?.expected[0] ?? String(error.details?.expected ?? '');
    const message = () => layout(state, { ...assertion, expected: masked }, timeout, result ?? error);
    // Playwright fails a matcher whose `pass` equals `isNot`, so what is unsettled fails both ways.
    return { name, expected: masked, actual: result?.evidence.text, pass: state.isNot, message };
  }
}

/** A Page takes one call at a time, but assertions may be awaited together. */
function inTurn<T>(page: Page, work: () => Promise<T>): Promise<T> {
  const done = fromHere(() => (turns.get(page) ?? Promise.resolve()).then(work));
  turns.set(
    page,
    done.catch(() => {}),
  );
  return done;
}

function layout(state: MatcherState, assertion: Assertion, timeout: number, outcome: Comparison | Error): string {
  const { name, actual, expected } = assertion;
  const { printExpected, printReceived } = state.utils;
  const not = state.isNot ? 'not' : undefined;
  const [subject, args] = 'locator' in actual ? ['locator', 'expected'] : ['page', 'description, expected'];
  const compared = outcome instanceof Error ? undefined : outcome;
  const rows = {
    Locator: 'locator' in actual ? String(actual.locator) : undefined,
    Source: 'description' in actual && compared ? placeOf(compared) : undefined,
    Expected: [not, printExpected(expected)].filter(Boolean).join(' '),
    Received: compared && printReceived(compared.evidence.text),
    Verdict: compared && verdictOf(compared),
    Timeout: `${timeout}ms`,
    Error: outcome instanceof Error ? outcome.message : undefined,
  };
  const lines = Object.entries(rows).flatMap(([label, text]) => (text ? `${`${label}:`.padEnd(10)}${text}` : []));
  return `${[`expect(${subject})`, not, `${name}(${args})`].filter(Boolean).join('.')} failed\n\n${lines.join('\n')}\n`;
}

function placeOf({ evidence: { role, context } }: Comparison): string {
  return context ? `${role} in ${context}` : role;
}

function verdictOf({ status, choice, confidence, reason }: Comparison): string {
  const verdict = status === 'inconclusive' ? status : `${choice} (${confidence.toFixed(2)})`;
  return reason ? `${verdict}: ${reason}` : verdict;
}
