// Packs a release: `node scripts/pack-release.mjs ADDONS OUTPUT`, where ADDONS holds a built addon for each folder of npm/.
// The main package goes without its addon and its build, and gets the platform packages as optional dependencies.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { root, run } from './shell.mjs';

const [addons, output] = process.argv.slice(2).map((folder) => path.resolve(folder));
const manifestIn = (folder) => JSON.parse(fs.readFileSync(path.join(root, folder, 'package.json'), 'utf8'));

/** Packs `manifest` with copies of `files`. */
function pack(manifest, files, destination) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'jev-pack-'));
  try {
    for (const file of [...files, path.join(root, 'LICENSE')]) {
      fs.cpSync(file, path.join(cwd, path.basename(file)), { recursive: true });
    }
    fs.writeFileSync(path.join(cwd, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
    fs.mkdirSync(destination, { recursive: true });
    run('npm', ['pack', '--silent', '--pack-destination', destination], { cwd });
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

const { scripts: _scripts, devDependencies: _tools, ...main } = manifestIn('.');
const { version, repository } = main;
const platforms = fs.readdirSync(path.join(root, 'npm')).map((name) => manifestIn(`npm/${name}`));
for (const platform of platforms) {
  pack({ ...platform, version, repository }, [path.join(addons, platform.main)], path.join(output, 'platforms'));
}
const files = main.files.filter((file) => !file.endsWith('.node'));
const optionalDependencies = Object.fromEntries(platforms.map(({ name }) => [name, version]));
const contents = [...files, 'README.md'].map((file) => path.join(root, file)).filter((file) => fs.existsSync(file));
pack({ ...main, files, optionalDependencies }, contents, output);
