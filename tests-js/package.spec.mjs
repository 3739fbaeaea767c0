import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { addonPath, platform, root } from '../scripts/shell.mjs';
import { expect } from './support/fixtures.mjs';
import { test } from './support/project.mjs';

const NAME = '@tontoko/jev-browser';
const ADDON = path.basename(addonPath);
const SCRIPT = {
  'load.cjs': `
    const { JevBrowser } = require('${NAME}');
    try { new JevBrowser({ page: { mainFrame() {} }, unknown: true }); } catch (error) { console.log(error.message); }`,
};
/** Only the addon knows the options. */
const LOADED = 'JevBrowser does not take "unknown"';

test('an addon that will not load names the platform, the cause and the remedy', async ({ newProject }) => {
  const project = newProject().install().write(SCRIPT);
  const inPackage = (file) => path.join(project.folder, 'node_modules', NAME, file);
  const said = async () => (await project.node(['load.cjs'])).output;
  const failed = `CONFIG: the native addon for ${platform} did not load: `;
  expect(await said()).toContain(LOADED);

  fs.writeFileSync(inPackage(ADDON), 'not a library');
  expect(await said()).toMatch(new RegExp(`^${failed}.*${ADDON}.*npm pack`, 's'));
  fs.renameSync(inPackage(ADDON), inPackage('jev-browser.sunos-x64.node'));
  expect(await said()).toContain(`${failed}this copy was built for sunos-x64\n`);
  fs.rmSync(inPackage('jev-browser.sunos-x64.node'));
  expect(await said()).toContain(`${failed}this copy holds no build for it\nIf install scripts were blocked`);
});

test('a release loads its addon from the platform package', async ({ newProject }) => {
  const project = newProject().write(SCRIPT);
  const platforms = fs.readdirSync(path.join(root, 'npm'));
  project.write(Object.fromEntries(platforms.map((name) => [`jev-browser.${name}.node`, name])));
  expect(await project.node([path.join(root, 'scripts/pack-release.mjs'), '.', 'out'])).toMatchObject({ status: 0 });
  const unpack = (pattern, name) => {
    const tarball = fs
      .readdirSync(path.join(project.folder, 'out'), { recursive: true })
      .find((file) => pattern.test(file));
    fs.mkdirSync(path.join(project.folder, 'node_modules', name), { recursive: true });
    execSync(`tar -xzf out/${tarball} --strip-components=1 -C node_modules/${name}`, { cwd: project.folder });
    return path.join(project.folder, 'node_modules', name);
  };

  const main = unpack(/^tontoko-jev-browser-\d/, NAME);
  const { optionalDependencies, scripts, version } = JSON.parse(
    fs.readFileSync(path.join(main, 'package.json'), 'utf8'),
  );
  expect(scripts).toBeUndefined();
  expect(optionalDependencies).toEqual(Object.fromEntries(platforms.map((name) => [`${NAME}-${name}`, version])));
  expect((await project.node(['load.cjs'])).output).toContain(`${NAME}-${platform} is not installed`);

  const packed = path.join(unpack(new RegExp(`${platform}-\\d`), `${NAME}-${platform}`), ADDON);
  expect(fs.readFileSync(packed, 'utf8')).toBe(platform);
  fs.copyFileSync(addonPath, packed);
  expect((await project.node(['load.cjs'])).output).toContain(LOADED);
});

test('a build without Rust says what is missing', async ({ newProject }) => {
  const project = newProject();
  const { status, output } = await project.node([path.join(root, 'scripts/build.mjs')], { PATH: project.folder });
  expect([status, output]).toEqual([1, expect.stringContaining('needs Rust')]);
});

test('the release workflow builds every platform package', () => {
  const workflow = fs.readFileSync(path.join(root, '.github/workflows/release.yml'), 'utf8');
  const built = [...workflow.matchAll(/\{ platform: ([\w-]+)/g)].map(([, name]) => name);
  expect(built.sort()).toEqual(fs.readdirSync(path.join(root, 'npm')).sort());
});

test('no instruction lets npx fetch a package of a similar name', () => {
  const within = (folder) =>
    fs.readdirSync(path.join(root, folder), { recursive: true }).map((file) => path.join(folder, file));
  const files = [...fs.readdirSync(root), ...['docs', 'skills', 'js', 'crates'].flatMap(within)];
  const written = files.filter((file) => /\.(md|ts|rs)$/.test(file));
  const fetches =
    /\bnpx["', ]+((-y|--yes)["', ]+)?jev-browser|"npx",\s+"args": \[("-y", )?"jev-browser|npm (i|install)( -\w)? jev-browser/;
  expect(written.filter((file) => fetches.test(fs.readFileSync(path.join(root, file), 'utf8')))).toEqual([]);
});
