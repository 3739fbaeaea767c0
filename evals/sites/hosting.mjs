// Installs pinned packages into a cache folder and serves them on the loopback address.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, posix } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const CACHE = process.env.JEV_EVAL_CACHE ?? fileURLToPath(new URL('../../target/evals', import.meta.url));
const MEDIA_TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

export const run = (program, args, cwd) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

export function scratch() {
  mkdirSync(CACHE, { recursive: true });
  return mkdtempSync(join(CACHE, 'scratch-'));
}

/** A folder that `fill` prepares once. It appears whole or not at all. */
function installed(name, fill) {
  const folder = join(CACHE, name.replace(/[^\w.]+/g, '-'));
  if (!existsSync(folder)) {
    const draft = scratch();
    fill(draft);
    renameSync(draft, folder);
  }
  return folder;
}

/** The files of an npm package. None of its scripts run. */
export function fromNpm(spec) {
  const unpack = (folder) =>
    run('tar', ['xzf', run('npm', ['pack', '--silent', '--ignore-scripts', spec], folder)], folder);
  return join(installed(spec, unpack), 'package');
}

/** A folder of Python packages, for `PYTHONPATH`. */
export function fromPyPi(...pins) {
  return installed(pins[0], (folder) => {
    run('python3', ['-m', 'venv', 'venv'], folder);
    run(join(folder, 'venv/bin/pip'), ['install', '--quiet', '--no-deps', '--target', folder, ...pins]);
  });
}

/** Serves `pages` (path to content), and any other path from `folder`. */
export async function serveFiles(folder, pages = {}) {
  const server = createServer((request, response) => {
    const path = posix.normalize(new URL(request.url, 'http://127.0.0.1').pathname);
    try {
      const body = Object.hasOwn(pages, path) ? pages[path] : readFileSync(join(folder, path));
      response.setHeader('content-type', MEDIA_TYPES[extname(path)] ?? 'application/octet-stream');
      // Templates link to fonts and scripts elsewhere; without them a page is the same online and offline.
      response.setHeader('content-security-policy', "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'");
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = async () => {
    server.close().closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}`, stop };
}

/** Runs a Python script that serves on the port and folder that it is given, until it answers. */
export async function servePython(script, packages) {
  const { url, stop: release } = await serveFiles('');
  await release();
  const folder = scratch();
  const args = [fileURLToPath(new URL(script, import.meta.url)), new URL(url).port, packages];
  const env = { ...process.env, PYTHONPATH: packages };
  const child = spawn('python3', args, { cwd: folder, env, stdio: 'ignore' });
  const stop = async () => {
    if (child.kill()) await once(child, 'exit');
    rmSync(folder, { recursive: true });
  };
  for (let tries = 0; tries < 600 && child.exitCode === null; tries++) {
    if (await fetch(url).then(Boolean, () => false)) return { url, stop };
    await setTimeout(100);
  }
  await stop();
  throw new Error(`${script} did not start. To see why: PYTHONPATH=${packages} python3 ${args.join(' ')}`);
}
