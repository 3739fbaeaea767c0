// Hands a command line to Rust, and pumps it to its end. The host, and Playwright with it, loads only when asked for.
import { addon } from './addon.js';
import { drain, type Perform } from './pump.js';

export async function serve(args: string[]): Promise<never> {
  let host: Promise<{ perform: Perform }> | undefined;
  try {
    const invocation = { arguments: args, node: process.execPath, script: process.argv[1], uid: process.geteuid?.() };
    const pump = addon().serve(JSON.stringify(invocation));
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => pump.cancel());
    const status = await drain(pump, async (name, request) => {
      host ??= import('./host.js');
      return (await host).perform(name, request);
    });
    process.exit(status as number);
  } catch (error) {
    if (args[0] === 'mcp') console.error((error as Error).message);
    else console.log(JSON.stringify({ ok: false, error }));
    process.exit(1);
  }
}
