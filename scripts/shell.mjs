// What the scripts share. It imports nothing that needs installing.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const libc = () => (process.report.getReport().header.glibcVersionRuntime ? '-gnu' : '-musl');
export const platform = `${process.platform}-${process.arch}${process.platform === 'linux' ? libc() : ''}`;
export const addonPath = path.join(root, `jev-browser.${platform}.node`);

/** Runs a program in the project's root, and says whether it succeeded. */
export function attempt(program, args, options) {
  // npm is a batch file on Windows, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  const words = shell ? args.map((arg) => `"${arg}"`) : args;
  return spawnSync(program, words, { cwd: root, stdio: 'inherit', shell, ...options }).status === 0;
}

export function run(program, args, options) {
  if (!attempt(program, args, options)) throw new Error(`${path.basename(program)} ${args.join(' ')} failed`);
}
