// Loads the Rust addon, on first use so that importing the package stays cheap.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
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
  allows(hosts: string[], url: string): boolean;
}

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const REBUILD = 'With Rust, "npm install && npm pack" in a clone builds a tarball for this machine; install that.';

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
  const platform = platformName();
  const built = path.join(ROOT, `jev-browser.${platform}.node`);
  const source = existsSync(built) ? built : `@tontoko/jev-browser-${platform}`;
  try {
    return createRequire(import.meta.url)(source);
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const [reason, remedy] = code === 'MODULE_NOT_FOUND' ? absence(source) : [message, REBUILD];
    throw failure('CONFIG', `the native addon for ${platform} did not load: ${reason}\n${remedy}`, cause);
  }
}

/** Why there is no addon, and what to do about it. */
function absence(platformPackage: string): [string, string] {
  const others = readdirSync(ROOT).flatMap((file) => /^jev-browser\.(.+)\.node$/.exec(file)?.[1] ?? []);
  if (others.length) return [`this copy was built for ${others.join(' and ')}`, REBUILD];
  const { optionalDependencies = {} } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  if (platformPackage in optionalDependencies) {
    return [`${platformPackage} is not installed`, 'Install again on this machine, without --omit=optional.'];
  }
  return ['this copy holds no build for it', `If install scripts were blocked, allow them. ${REBUILD}`];
}

export function platformName(): string {
  const { platform, arch } = process;
  if (platform !== 'linux') return `${platform}-${arch}`;
  // The report is slow to make, and needless on a system that has no musl at all.
  const hasMusl = existsSync(`/lib/ld-musl-${arch === 'arm64' ? 'aarch64' : 'x86_64'}.so.1`);
  const report = hasMusl ? (process.report.getReport() as { header: { glibcVersionRuntime?: string } }) : undefined;
  return `linux-${arch}-${report && !report.header.glibcVersionRuntime ? 'musl' : 'gnu'}`;
}
