// A user's Playwright project in a temporary folder, run by a runner of its own.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { launchOptions } from './browser.mjs';
import { test as base } from './fixtures.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const require = createRequire(import.meta.url);

/** The folder of a dependency of the package at `from`. */
const folderOf = (name, from) => path.dirname(require.resolve(`${name}/package.json`, { paths: [from] }));

export class Project {
  folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'jev-project-')));

  constructor({ oldest = false } = {}) {
    this.runner = folderOf('@playwright/test', oldest ? path.join(root, 'tests-js/oldest') : root);
    this.link('@playwright/test', this.runner);
    this.link('playwright-core', folderOf('playwright-core', folderOf('playwright', this.runner)));
    this.write({ 'package.json': '{}' }).configure();
  }

  link(name, target = folderOf(name, root)) {
    const place = path.join(this.folder, 'node_modules', name);
    fs.mkdirSync(path.dirname(place), { recursive: true });
    fs.symlinkSync(target, place, 'junction');
    return this;
  }

  /** Copies the built package in, as npm would. */
  install() {
    const place = path.join(this.folder, 'node_modules/@tontoko/jev-browser');
    const files = fs.readdirSync(root).filter((file) => /^(dist|package\.json|.*\.node)$/.test(file));
    for (const file of files) fs.cpSync(path.join(root, file), path.join(place, file), { recursive: true });
    return this;
  }

  /** Links the checkout in, with its own copy of Playwright beside it. */
  installLinked() {
    return this.link('@tontoko/jev-browser', root);
  }

  configure({ use, ...config } = {}) {
    const whole = { workers: 1, ...config, use: { launchOptions: launchOptions(chromium), ...use } };
    return this.write({ 'playwright.config.mjs': `export default ${JSON.stringify(whole)};` });
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(this.folder, name), text);
    return this;
  }

  /** Runs Node in the project, outside the test that is running now. */
  node(args, env = {}) {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(TEST_|PW_|PWTEST_|FORCE_COLOR|CI$)/.test(name),
    );
    const options = { cwd: this.folder, env: { ...Object.fromEntries(inherited), ...env }, maxBuffer: 1 << 26 };
    return new Promise((done) => {
      execFile(process.execPath, args, options, (error, stdout, stderr) =>
        done({ status: error?.code ?? 0, stdout, output: stdout + stderr }),
      );
    });
  }

  /** Runs the suite. `tests` holds each test's title, its status and its last result. */
  async test(args = [], env = {}) {
    const file = path.join(this.folder, `results-${process.hrtime.bigint()}.json`);
    const reporters = args.some((arg) => arg.startsWith('--reporter')) ? [] : ['--reporter=json,line'];
    const command = [path.join(this.runner, 'cli.js'), 'test', ...reporters, ...args];
    const run = await this.node(command, { ...env, PLAYWRIGHT_JSON_OUTPUT_NAME: file });
    const specsOf = (suite) => [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(specsOf)];
    const specs = fs.existsSync(file) ? specsOf(JSON.parse(fs.readFileSync(file, 'utf8'))) : [];
    return { ...run, tests: specs.map(({ title, tests }) => ({ title, ...tests[0].results.at(-1) })) };
  }
}

export const test = base.extend({
  /** Makes projects, and removes them afterwards. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  newProject: async ({}, use, info) => {
    const projects = [];
    info.slow();
    await use((options) => projects[projects.push(new Project(options)) - 1]);
    for (const { folder } of projects) fs.rmSync(folder, { recursive: true, force: true });
  },
});
