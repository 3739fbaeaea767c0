// Builds the addon, the files generated from its tables, and dist/. `addon` or `js` builds one half.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { addonPath, root, run } from './shell.mjs';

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
  const [probe] = buildSync({
    absWorkingDir: root,
    entryPoints: ['js/probe/index.ts'],
    bundle: true,
    minify: true,
    globalName: 'bundle',
    target: 'es2022',
    write: false,
  }).outputFiles;
  const { exports, bin = {} } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
  const outputs = [...Object.values(exports).flatMap((entry) => entry.default ?? []), ...Object.values(bin)];
  fs.rmSync(path.join(root, 'dist'), { recursive: true, force: true });
  buildSync({
    absWorkingDir: root,
    entryPoints: outputs.map((output) => `js/${path.basename(output, '.js')}.ts`),
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    define: { PROBE_SOURCE: JSON.stringify(`(() => { ${probe.text}; return bundle.default; })()`) },
  });
  run(process.execPath, ['node_modules/typescript/bin/tsc', '--noEmit', 'false', '--noCheck', '--emitDeclarationOnly']);
}

const [only] = process.argv.slice(2);
try {
  if (only !== 'js') buildAddon();
  if (only !== 'addon') buildJs();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
