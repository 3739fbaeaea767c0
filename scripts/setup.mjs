// From a fresh clone to a working build: dependencies, the addon, a browser and the models. Each step is skipped when done.
// Arguments are further folders whose dependencies are needed, and --entailment for the large model too.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { attempt, root, run } from './shell.mjs';

function installDependencies(folder) {
  const modified = (file) => fs.statSync(path.join(root, folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (modified('node_modules/.package-lock.json') < modified('package-lock.json'))
    run('npm', ['ci', '--ignore-scripts'], { cwd: path.join(root, folder) });
}

async function installBrowser() {
  const [{ chromium }, { findBrowser }] = await Promise.all([import('playwright-core'), import('../dist/index.js')]);
  if (findBrowser(chromium)) return;
  if (attempt(process.execPath, ['node_modules/playwright-core/cli.js', 'install', 'chromium'], { timeout: 600_000 }))
    return;
  const isRootOnDebian = process.getuid?.() === 0 && fs.existsSync('/etc/debian_version');
  if (!isRootOnDebian) {
    throw new Error(
      "Playwright's browser could not be downloaded. Install Chrome or Chromium (on Debian: sudo apt-get install chromium), or set JEV_EXECUTABLE_PATH.",
    );
  }
  console.error("Playwright's browser could not be downloaded; installing Debian's chromium.");
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-y', '-qq', 'chromium', 'chromium-headless-shell'], {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** Literal steps need no model, so only a run that asked for the entailment model stops without one. */
function installModels(withEntailment) {
  const args = ['dist/cli.js', 'install', 'models', ...(withEntailment ? [] : ['--only', 'similarity'])];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  if (status === 0) return;
  const { message } = JSON.parse(stdout).error;
  if (withEntailment) throw new Error(message);
  console.error(message);
}

try {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { entailment: { type: 'boolean' } } });
  for (const folder of ['.', ...positionals]) installDependencies(folder);
  run(process.execPath, ['scripts/build.mjs']);
  await installBrowser();
  installModels(values.entailment);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
