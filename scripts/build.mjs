// Builds the addon, the files generated from its tables, and dist/. `addon` or `js` builds one half.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync, transformSync } from 'esbuild';
import { probeSource } from './probe.mjs';
import { addonPath, root, run } from './shell.mjs';

const dist = path.join(root, 'dist');

function buildAddon() {
  const args = ['build', '--release', '--workspace', '--message-format=json-render-diagnostics'];
  const cargo = spawnSync('cargo', args, {
    cwd: root,
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (cargo.error) throw new Error('Building needs Rust, and cargo was not found. Install it from https://rustup.rs.');
  if (cargo.status !== 0) throw new Error('cargo failed. If it could not find a linker, install a C toolchain.');
  const messages = cargo.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { filenames } = messages.findLast((message) => message.target?.kind.includes('cdylib') && message.filenames);
  // Renamed into place, since a process may have the old file mapped.
  fs.copyFileSync(
    filenames.find((file) => /\.(so|dylib|dll)$/.test(file)),
    `${addonPath}.new`,
  );
  fs.renameSync(`${addonPath}.new`, addonPath);
}

function buildJs() {
  run(process.execPath, ['scripts/generate.mjs']);
  const { exports, bin = {} } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
  const source = (output) => `js/${path.basename(output, '.js')}.ts`;
  const libraries = Object.values(exports).flatMap((entry) => entry.default ?? []);
  fs.rmSync(dist, { recursive: true, force: true });
  const settings = {
    absWorkingDir: root,
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    define: { PROBE_SOURCE: JSON.stringify(probeSource()) },
  };
  buildSync({ ...settings, entryPoints: [...libraries, ...Object.values(bin)].map(source) });
  run(process.execPath, ['node_modules/typescript/bin/tsc', '--noEmit', 'false', '--noCheck', '--emitDeclarationOnly']);
  writeCommonJs(buildSync({ ...settings, entryPoints: libraries.map(source), write: false }).outputFiles);
}

/** esbuild splits only ES modules. Converting each chunk keeps one `BrowserError` for both entries. */
function writeCommonJs(modules) {
  const folder = path.join(dist, 'cjs');
  const declarations = fs.readdirSync(dist, { recursive: true }).filter((file) => file.endsWith('.d.ts'));
  for (const file of declarations) fs.cpSync(path.join(dist, file), path.join(folder, file));
  fs.writeFileSync(path.join(folder, 'package.json'), '{ "type": "commonjs" }\n');
  for (const { path: file, text } of modules) {
    const { code } = transformSync(text, {
      format: 'cjs',
      platform: 'node',
      supported: { 'dynamic-import': false },
      // The folder's own URL stands directly in dist/, as an ES module's does.
      banner: `'use strict';\nconst moduleUrl = require('node:url').pathToFileURL(__dirname).href;`,
      define: { 'import.meta.url': 'moduleUrl' },
    });
    fs.writeFileSync(path.join(folder, path.basename(file)), code);
  }
}

const [only] = process.argv.slice(2);
try {
  if (only !== 'js') buildAddon();
  if (only !== 'addon') buildJs();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
