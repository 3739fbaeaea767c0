// Loads the Rust addon, on first use so that importing the package stays cheap.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { failure, fromAddon } from './errors.js';

/** One running piece of work in Rust. All strings are JSON, except those of `fail`. */
export interface Pump {
  next(): Promise<string>;
  answer(id: number, reply: string): void;
  fail(id: number, code: string, what: string): void;
  cancel(): void;
}

export interface Core {
  start(command: string, args: string): Pump;
  selector(ref: string): string;
  title(command: string, args: string): string;
  explain(error: string): Pump;
}

interface Addon {
  serve(invocation: string): Pump;
  Core: new (options: string) => Core;
  decide(options: string, request: string): Pump;
}

let loaded: Addon | undefined;

export function addon(): Addon {
  loaded ??= load();
  return loaded;
}

/** Runs a synchronous call into the addon, which throws its errors as JSON. */
export function native<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw error instanceof Error && error.message.startsWith('{') ? fromAddon(JSON.parse(error.message)) : error;
  }
}

function load(): Addon {
  const require = createRequire(import.meta.url);
  const platform = platformName();
  const built = fileURLToPath(new URL(`../jev-browser.${platform}.node`, import.meta.url));
  try {
    return require(existsSync(built) ? built : `@tontoko/jev-browser-${platform}`);
  } catch (cause) {
    const reason = (cause as Error).message.split('\n')[0];
    const remedy = 'Install a tarball that was built on this platform, or build one with Rust: npm run build.';
    throw failure('CONFIG', `the native addon for ${platform} did not load: ${reason}\n${remedy}`, cause);
  }
}

export function platformName(): string {
  const { platform, arch } = process;
  if (platform !== 'linux') return `${platform}-${arch}`;
  const loader = `/lib/ld-musl-${arch === 'arm64' ? 'aarch64' : 'x86_64'}.so.1`;
  return `linux-${arch}-${existsSync('/etc/alpine-release') && existsSync(loader) ? 'musl' : 'gnu'}`;
}
