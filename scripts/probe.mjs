import { buildSync } from 'esbuild';
import { root } from './shell.mjs';

/** The in-page script, as one expression. */
export function probeSource() {
  const [probe] = buildSync({
    absWorkingDir: root,
    entryPoints: ['js/probe/index.ts'],
    bundle: true,
    minify: true,
    globalName: 'bundle',
    target: 'es2022',
    write: false,
  }).outputFiles;
  return `(() => { ${probe.text}; return bundle.default; })()`;
}
