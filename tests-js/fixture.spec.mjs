import fs from 'node:fs';
import path from 'node:path';
import { expect } from './support/fixtures.mjs';
import { test } from './support/project.mjs';

const STEPS = `
  await page.setContent('<label>Email <input></label><button onclick="this.after(this.value)" value="Saved">Save</button><p>Done</p>');
  await jev.act('Fill Email with email', { values: { email: 'ada@example.com' } });
  await jev.act('Click Save');
  await expect(page.getByLabel('Email')).toHaveValue('ada@example.com');
  await expect(page.locator('body')).toContainText('Saved');`;

const SUITE = {
  'fixture.spec.mjs': `
    import { test, expect } from '@tontoko/jev-browser/playwright';
    test('the fixture', async ({ page, jev }) => { ${STEPS}
      await expect(page.locator('p')).toSemanticallyMatch('Done');
    });
    test('matchers alone', async ({ page, context }) => {
      const other = await context.newPage();
      await other.setContent('<p>3 items</p>');
      await expect(other.locator('p')).not.toSemanticallyMatch('4 items');
    });
    test.describe(() => {
      test.use({ jevOptions: { allowAction: () => false } });
      test('options from use', async ({ page, jev }) => {
        await page.setContent('<button>Save</button>');
        await expect(jev.act('Click Save')).rejects.toMatchObject({ code: 'ACTION_DENIED' });
      });
    });`,
  'merged.spec.ts': `
    import { test as plain, expect as plainExpect, mergeExpects, mergeTests } from '@playwright/test';
    import { BrowserError } from '@tontoko/jev-browser';
    import { test as jevTest, expect as jevExpect } from '@tontoko/jev-browser/playwright';
    const test = mergeTests(plain.extend<{ word: string }>({ word: 'Done' }), jevTest);
    const expect = mergeExpects(plainExpect.extend({ toBeFine: () => ({ pass: true, message: () => '' }) }), jevExpect);
    test('merged, as CommonJS', async ({ page, jev, word }) => { ${STEPS}
      expect(1).toBeFine();
      await expect(page.locator('p')).toSemanticallyMatch(word);
      await expect(jev.act('')).rejects.toBeInstanceOf(BrowserError);
    });`,
  'plain.spec.cjs': `
    const { test, expect: base } = require('@playwright/test');
    const { JevBrowser } = require('@tontoko/jev-browser');
    const { semanticMatchers } = require('@tontoko/jev-browser/playwright');
    test('no fixture', async ({ page }) => {
      const jev = new JevBrowser({ page });
      const expect = base.extend(semanticMatchers(jev)); ${STEPS}
      await expect(page.locator('p')).toSemanticallyMatch('Done');
    });`,
};

const expectAllPassed = (run, count) =>
  expect(
    run.tests.map(({ status }) => status),
    run.output,
  ).toEqual(Array(count).fill('passed'));

test('a suite in ESM, TypeScript and CommonJS', async ({ newProject }) => {
  expectAllPassed(await newProject().install().write(SUITE).test(), 5);
});

test('the same suite on the oldest Playwright, with a newer one beside the package', async ({ newProject }) => {
  const project = newProject({ oldest: true }).installLinked().write(SUITE);
  const version = (folder) => JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const { peerDependencies } = version(path.join(project.folder, 'node_modules/@tontoko/jev-browser'));
  expect(peerDependencies['playwright-core']).toBe(`>=${version(project.runner).version.replace(/\.0$/, '')} <2`);
  expectAllPassed(await project.test(), 5);
});

test('importing the matchers loads no runner', async ({ newProject }) => {
  const project = newProject({ oldest: true }).installLinked();
  project.write({
    'script.mjs': `
      import { createRequire } from 'node:module';
      import { expect, semanticMatchers } from '@tontoko/jev-browser/playwright';
      const loaded = Object.keys(createRequire(import.meta.url).cache).filter((file) => /playwright/.test(file));
      await import('@playwright/test');
      expect(1).toBe(1);
      console.log(JSON.stringify([typeof semanticMatchers, loaded]));`,
  });
  expect((await project.node(['script.mjs'])).output).toBe('["function",[]]\n');
});

test('the types hold in ESM and in CommonJS', async ({ newProject }) => {
  const source = `
    import { defineConfig } from '@playwright/test';
    import { JevBrowser } from '@tontoko/jev-browser';
    import { expect, type JevTestOptions, test } from '@tontoko/jev-browser/playwright';
    defineConfig<JevTestOptions>({ use: { jevOptions: { timeoutMs: 1 } } });
    test('typed', async ({ page, jev }) => {
      const code: string = (await jev.act('Click Save')).plan.code;
      await new JevBrowser({ page }).act({ action: code, variables: { a: { value: 1 } } });
      await expect(page.locator('p')).toSemanticallyMatch('Done');
      // @ts-expect-error
      await expect(page.locator('p')).toSemanticallyMatch(1);
      // @ts-expect-error
      await jev.act(1);
    });`;
  const project = newProject()
    .install()
    .link('typescript')
    .link('@types/node')
    .write({ 'a.mts': source, 'b.cts': source });
  const flags = '--noEmit --strict --skipLibCheck --module node16 --target esnext --types node'.split(' ');
  const run = await project.node(['node_modules/typescript/bin/tsc', ...flags, 'a.mts', 'b.cts']);
  expect(run).toMatchObject({ status: 0, output: '' });
});
