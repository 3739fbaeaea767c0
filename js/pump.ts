// The loop that performs Rust's requests. It runs in the caller's async context, so steps and traces are theirs.
import type { Pump } from './addon.js';
import { briefly, type ErrorData, Fault, fromAddon } from './errors.js';

type Message = { id: number; name: string; request: unknown } | { result: unknown } | { error: ErrorData };

/** A reply that is JSON already. */
export class RawJson {
  readonly json: string;

  constructor(json: string) {
    this.json = json;
  }
}

export type Perform = (name: string, request: unknown) => Promise<unknown>;

export async function drain(pump: Pump, perform: Perform): Promise<unknown> {
  let lastFault: Fault | undefined;
  const serve = async (id: number, name: string, request: unknown): Promise<void> => {
    try {
      const reply = await perform(name, request);
      pump.answer(id, reply instanceof RawJson ? reply.json : JSON.stringify(reply ?? null, wellFormed));
    } catch (error) {
      lastFault = error instanceof Fault ? error : new Fault('OPERATION_FAILED', briefly(error));
      pump.fail(id, lastFault.code, lastFault.message);
    }
  };
  for (;;) {
    const message: Message = JSON.parse(await pump.next());
    if ('result' in message) return message.result;
    if ('error' in message) {
      throw fromAddon(message.error, lastFault?.code === message.error.code ? lastFault.cause : undefined);
    }
    void serve(message.id, message.name, message.request);
  }
}

function wellFormed(_: string, part: unknown): unknown {
  return typeof part === 'string' ? part.toWellFormed() : part;
}
