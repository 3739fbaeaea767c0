/** The promise's value, or undefined after `ms`. The timer is Node's, so a page's fake clock cannot stop it. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, ms, undefined);
  });
  try {
    return await Promise.race([promise, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Wakes those who wait for a condition whenever it may have changed. */
export class Signal {
  readonly #waiters = new Set<() => void>();

  notify(): void {
    for (const check of [...this.#waiters]) check();
  }

  /** Whether `holds` came true within `ms`, and before `stop` settled. */
  async until(holds: () => boolean, ms?: number, stop?: Promise<unknown>): Promise<boolean> {
    if (holds()) return true;
    let check = (): void => {};
    const met = new Promise<void>((resolve) => {
      check = () => (holds() ? resolve() : undefined);
    });
    this.#waiters.add(check);
    try {
      const ended = stop ? Promise.race([met, stop]) : met;
      await (ms === undefined ? ended : within(ms, ended));
      return holds();
    } finally {
      this.#waiters.delete(check);
    }
  }
}
