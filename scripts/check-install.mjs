// Installs the package into empty projects and uses it there. `tarball` or `git` checks one route; the default is both.
// The git route builds the last commit from nothing, which takes minutes.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { root, run } from './shell.mjs';

const { devDependencies } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
const companions = ['@playwright/test', '@modelcontextprotocol/sdk'].map(
  (name) => `${name}@${devDependencies[name].slice(1)}`,
);

const ROUTES = {
  tarball(cwd) {
    run('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', cwd]);
    const hasRust = (folder) => ['cargo', 'cargo.exe'].some((name) => fs.existsSync(path.join(folder, name)));
    const folders = process.env.PATH.split(path.delimiter).filter((folder) => !hasRust(folder));
    const tarball = fs.readdirSync(cwd).find((file) => file.endsWith('.tgz'));
    return { source: `./${tarball}`, env: { ...process.env, PATH: folders.join(path.delimiter) } };
  },
  git() {
    const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
    const repository = path.resolve(root, git('rev-parse', '--git-common-dir'));
    return { source: `git+${pathToFileURL(repository)}#${git('rev-parse', 'HEAD')}`, env: process.env };
  },
};

function check(route) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'jev-install-'));
  try {
    fs.cpSync(path.join(root, 'tests-js/installed'), cwd, { recursive: true });
    fs.writeFileSync(path.join(cwd, 'package.json'), '{ "private": true }\n');
    const { source, env } = ROUTES[route](cwd);
    run('npm', ['install', '--no-audit', '--no-fund', '--save-dev', source, ...companions], { cwd, env });
    run(process.execPath, ['node_modules/@playwright/test/cli.js', 'test'], { cwd, env });
    console.log(`Installed from ${route}: the SDK, the matchers, the CLI and the MCP server work.`);
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true });
  }
}

try {
  const asked = process.argv.slice(2);
  if (asked.some((route) => !Object.hasOwn(ROUTES, route))) throw new Error('The routes are tarball and git.');
  for (const route of asked.length ? asked : Object.keys(ROUTES)) check(route);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
