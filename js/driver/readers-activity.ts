// Runs in a reader's own world, before the page's scripts: only there can their timers be seen.

export interface Activity {
  /** Whether the page is changing, or has a timer due within `ms`. Polling counts only with `everyTimer`. */
  jevIsActive?(ms: number, everyTimer: boolean): Promise<boolean>;
}

/** Playwright sends its source to the page, so it uses nothing from outside. */
export function watchActivity(): void {
  const QUIET_MS = 40;
  /** A timer at the end of a longer chain of timers is polling. */
  const LONGEST_CHAIN = 2;
  const timers = new Map<unknown, { due: number; chain: number }>();
  let chain = 0;
  let changedAt = Number.NEGATIVE_INFINITY;

  const track = (repeats: boolean): ProxyHandler<typeof setTimeout> => ({
    apply(start, self, [work, delay, ...args]) {
      if (typeof work !== 'function') return Reflect.apply(start, self, [work, delay, ...args]);
      const timer = {
        due: performance.now() + (Number(delay) || 0),
        chain: repeats ? Number.POSITIVE_INFINITY : chain + 1,
      };
      const run = function (this: unknown, ...given: unknown[]): void {
        if (!repeats) timers.delete(id);
        chain = timer.chain;
        try {
          work.apply(this, given);
        } finally {
          // After the promises that the work settled, which may set the chain's next timer.
          Promise.resolve()
            .then()
            .then()
            .then(() => {
              chain = 0;
            });
        }
      };
      const id: unknown = Reflect.apply(start, self, [run, delay, ...args]);
      timers.set(id, timer);
      return id;
    },
  });
  const untrack: ProxyHandler<typeof clearTimeout> = {
    apply(clear, self, [id]) {
      timers.delete(id);
      return Reflect.apply(clear, self, [id]);
    },
  };
  const later = setTimeout.bind(globalThis);
  Object.assign(globalThis, {
    setTimeout: new Proxy(setTimeout, track(false)),
    setInterval: new Proxy(setInterval, track(true)),
    clearTimeout: new Proxy(clearTimeout, untrack),
    clearInterval: new Proxy(clearInterval, untrack),
  });

  // Only elements count, so that a ticking clock is no change.
  const observer = new MutationObserver((records) => {
    const adds = records.some(({ addedNodes }) => [...addedNodes].some((node) => node instanceof Element));
    if (adds) changedAt = performance.now();
  });
  addEventListener('DOMContentLoaded', () => observer.observe(document, { subtree: true, childList: true }));

  const jevIsActive: Activity['jevIsActive'] = async (ms, everyTimer) => {
    // Lets what is queued already run first, such as the handler of a response.
    await new Promise((done) => later(done));
    const now = performance.now();
    const isAwaited = (timer: { due: number; chain: number }): boolean =>
      timer.due <= now + ms && (everyTimer || timer.chain <= LONGEST_CHAIN);
    const refreshes = everyTimer && !!document.querySelector('meta[http-equiv=refresh i]');
    return (
      document.readyState !== 'complete' ||
      refreshes ||
      now - changedAt < QUIET_MS ||
      [...timers.values()].some(isAwaited)
    );
  };
  Object.defineProperty(globalThis, 'jevIsActive', { value: jevIsActive });
}
