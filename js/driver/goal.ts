// The requests that only goals make.
import type { Page, Request } from 'playwright-core';
import type { Exchange } from '../generated/types.js';
import { within } from '../timing.js';
import type { Handlers } from './handlers.js';

const NOTED = new Set(['document', 'xhr', 'fetch']);

/** For each call, by its signal, what each tab has asked of servers. */
const exchanges = new WeakMap<AbortSignal, Map<Page, Map<Request, Exchange>>>();

function noting(page: Page, signal: AbortSignal): Map<Request, Exchange> {
  const noted = new Map<Request, Exchange>();
  const begin = (request: Request): void => {
    const host = URL.canParse(request.url()) ? new URL(request.url()).hostname : '';
    if (NOTED.has(request.resourceType())) noted.set(request, { method: request.method(), host });
  };
  const end = (request: Request, status: number): void => {
    const exchange = noted.get(request);
    if (exchange) exchange.status ??= status;
  };
  const answer = (response: { request(): Request; status(): number }): void =>
    end(response.request(), response.status());
  const fail = (request: Request): void => end(request, 0);
  page.on('request', begin).on('response', answer).on('requestfailed', fail);
  signal.addEventListener('abort', () => page.off('request', begin).off('response', answer).off('requestfailed', fail));
  return noted;
}

export const goalHandlers = {
  listConcealed: (_, { tab }) =>
    tab.probing(async ({ documents }) => {
      const each = documents.all.map(async ({ id, world }) => {
        const parts = await within(2000, world.call('concealed')).catch(() => undefined);
        return (parts ?? []).map((part) => ({ ...part, document: id }));
      });
      return (await Promise.all(each)).flat();
    }),

  async listExchanges({ afresh }, { tab: { page }, signal }) {
    const byPage = exchanges.get(signal) ?? new Map<Page, Map<Request, Exchange>>();
    const noted = byPage.get(page) ?? noting(page, signal);
    exchanges.set(signal, byPage.set(page, noted));
    if (afresh) noted.clear();
    return [...noted.values()];
  },
} satisfies Partial<Handlers>;
