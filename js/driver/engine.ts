// Puts a request to the caller's own decision engine.
import type { DecisionEngine } from '../engine.js';
import { BrowserError, Fault } from '../errors.js';
import type { Handlers } from './handlers.js';

export const engineHandlers: Handlers<'askEngine'> = {
  async askEngine({ engine, request, maxRetries }, { holdings, signal }) {
    const held = holdings.get<DecisionEngine>(engine);
    if (typeof held?.decide !== 'function')
      throw new Fault('CONFIG', 'engine must be a name, or an object with decide()');
    try {
      return { ...(await held.decide(request, { signal, maxRetries })) };
    } catch (error) {
      const mark = (error as { retryable?: unknown } | null)?.retryable === true ? 'retryable:' : '';
      // A foreign message may quote a provider's body or a key, so it travels only as the cause.
      if (!(error instanceof BrowserError))
        throw new Fault('PROVIDER_ERROR', `${mark}the engine threw; see cause`, error);
      const code = error.code === 'CONFIG' || error.code === 'INVALID_DECISION' ? error.code : 'PROVIDER_ERROR';
      throw new Fault(code, mark + error.message.replace(`${error.code}: `, ''), error);
    }
  },
};
