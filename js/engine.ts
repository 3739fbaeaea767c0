// The interface of a custom decision engine, and the hosted judge's client as one.
import { addon } from './addon.js';
import { failure } from './errors.js';
import type { CoreOptions, DecisionRequest } from './generated/types.js';
import { Holdings } from './held.js';
import { drain } from './pump.js';

export interface DecideOptions {
  /** Aborts when the call that is asking ends. */
  signal?: AbortSignal;
  /** How often a request that failed in passing may be sent again. */
  maxRetries?: number;
}

/** A choice has `choice` and `confidence`; a noul has `noul`; a score has `score` and `confidence`. */
export interface EngineAnswer {
  choice?: string;
  confidence?: number;
  probabilities?: Record<string, number>;
  noul?: number;
  score?: number;
}

export interface DecisionResult {
  answers: Record<string, EngineAnswer>;
  model?: string;
  usage?: { input_tokens: number; output_tokens: number };
  elapsedMs?: number;
}

/** Takes the place of the embedded and hosted judges. Browser operations ask it only choice questions. */
export interface DecisionEngine {
  decide(request: DecisionRequest, options?: DecideOptions): DecisionResult | Promise<DecisionResult>;
}

export interface JevDecisionEngineOptions extends Pick<CoreOptions, 'apiKey' | 'baseURL' | 'model'> {
  /** The time for one HTTP attempt: 15 s unless set. */
  timeoutMs?: number;
}

export class JevDecisionEngine implements DecisionEngine {
  readonly #options: JevDecisionEngineOptions;

  /** The options, and the key, are checked at first use. */
  constructor(options: JevDecisionEngineOptions = {}) {
    this.#options = { ...options };
  }

  async decide(request: DecisionRequest, { signal, maxRetries }: DecideOptions = {}): Promise<DecisionResult> {
    if (signal?.aborted) throw failure('CANCELLED', 'the call was cancelled', signal.reason);
    const holdings = new Holdings();
    const pump = addon().decide(
      holdings.stringify({ ...this.#options, maxRetries }),
      holdings.stringify({ ...request }),
    );
    const cancel = (): void => pump.cancel();
    signal?.addEventListener('abort', cancel);
    try {
      return (await drain(pump, async () => {})) as DecisionResult;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }
}
