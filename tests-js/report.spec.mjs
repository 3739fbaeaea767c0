import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from './support/fixtures.mjs';
import { test } from './support/project.mjs';

const SECRET = 'ada.byron@example.com';

const SPEC = `import { test } from '@playwright/test';
import { JevBrowser } from '@tontoko/jev-browser';
const email = process.env.EMAIL;
test('invoices', async ({ page }) => {
  await page.goto(process.env.SITE);
  const jev = new JevBrowser({ page });
  await jev.act('Fill Email with email', { values: { email } });
  await jev.act(await jev.observe('Click Mail ' + email));
  await jev.act('Click Edit');
});`;

/** Everything but the value is black on white, so that any red left in a picture is the value. */
const PAGE = `<style>input, b, #mail { color: red; font: bold 30px sans-serif }</style>
  <label>Email <input oninput="mail.textContent = 'Mail ' + value; echo.textContent = value.toUpperCase()"></label>
  <button id=mail>Mail</button><p>Signed in as <b id=echo></b></p>
  <table><tr><td>Invoice 17<td><button>Edit</button><tr style="height: 1600px"><td>Invoice 18<td><button>Edit</button></table>`;

const REPORTER = `export default class {
  onTestEnd(test, result) {
    const plain = ({ title, subtitle, params, location, error, steps, attachments }) =>
      ({ title, subtitle, params, location, error: error?.message, steps: steps.map(plain), attachments: attachments.map(({ name }) => name) });
    console.log(JSON.stringify(result.steps.map(plain)));
  }
}`;

/** How many pixels of a PNG are red, what share is covered, and at which heights an outline runs. */
function inspect(png) {
  return fetch(`data:image/png;base64,${png}`)
    .then((response) => response.blob())
    .then(createImageBitmap)
    .then((image) => {
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      const found = { red: 0, covered: 0, outlined: [] };
      for (let at = 0; at < data.length; at += 4) {
        const [colour, y] = [data.subarray(at, at + 3).join(), Math.floor(at / 4 / image.width)];
        if (colour === '255,0,0') found.red++;
        if (colour === '89,99,110') found.covered += 4 / data.length;
        if (colour === '230,0,126' && !(y - found.outlined.at(-1) < 60)) found.outlined.push(y);
      }
      return found;
    });
}

test('each call is a step at its line, and a failure brings its evidence', async ({ page, site, newProject }) => {
  site.routes['/'] = PAGE;
  const project = newProject().install().write({ 'a.spec.mjs': SPEC, 'steps.mjs': REPORTER });
  const env = { EMAIL: SECRET, SITE: site.url, PLAYWRIGHT_HTML_OPEN: 'never' };
  const run = await project.test(['--reporter=json,html,./steps.mjs', '--trace=on'], env);

  const printed = run.stdout.split('\n').find((line) => line.startsWith('['));
  const steps = JSON.parse(printed).filter(({ title }) => title.startsWith('jev.'));
  expect(steps.map(({ title, location }) => [title, path.basename(location.file), location.line])).toEqual([
    ['jev.act: Fill Email with email', 'a.spec.mjs', 7],
    ['jev.observe: Click Mail {email}', 'a.spec.mjs', 8],
    ['jev.act: click button "Mail {email}"', 'a.spec.mjs', 8],
    ['jev.act: Click Edit', 'a.spec.mjs', 9],
  ]);
  expect(steps[3].error).toContain('AMBIGUOUS_TARGET');
  expect(printed.toLowerCase()).not.toContain('byron');

  const [{ attachments, errorLocation }] = run.tests;
  expect(errorLocation.line).toBe(9);
  const attached = (wanted) => attachments.find(({ name }) => name === wanted).body;
  const evidence = Buffer.from(attached('jev-evidence'), 'base64').toString();
  expect(evidence.toLowerCase()).not.toContain('byron');
  expect(JSON.parse(evidence).outlined).toEqual([
    expect.stringMatching(/^1 · e\d+ {2}button "Edit" in row "Invoice 17/),
    expect.stringMatching(/^2 · e\d+ {2}button "Edit" in row "Invoice 18/),
  ]);
  const picture = await page.evaluate(inspect, attached('jev-screenshot'));
  expect(picture.red).toBe(0);
  expect(picture.covered).toBeLessThan(0.05);
  expect(picture.outlined).toEqual([expect.any(Number), expect.any(Number)]);
  expect(picture.outlined[1]).toBeGreaterThan(720);

  await page.goto(pathToFileURL(path.join(project.folder, 'playwright-report/index.html')).href);
  await page.getByRole('link', { name: 'invoices' }).first().click();
  await expect(page.getByText('jev.act: Fill Email with email')).toBeVisible();
  await expect(page.getByRole('link', { name: 'jev-screenshot' }).first()).toBeVisible();
});

test('extraction and matchers are steps too, and a failed matcher shows no value', async ({ site, newProject }) => {
  site.routes['/'] = PAGE;
  const spec = `import { test, expect } from '@tontoko/jev-browser/playwright';
    test('signed in', async ({ page, jev }) => {
      await page.goto(process.env.SITE);
      await jev.act('Fill Email with %email%', { variables: { email: process.env.EMAIL } });
      await jev.extract('the email field', { type: 'string' }).catch(() => {});
      await expect(page.locator('p')).toSemanticallyMatch('Signed out at 5', { timeout: 300 });
    });`;
  const project = newProject().install().write({ 'a.spec.mjs': spec, 'steps.mjs': REPORTER });
  const run = await project.test(['--reporter=json,./steps.mjs'], { EMAIL: SECRET, SITE: site.url });

  const printed = run.stdout.split('\n').find((line) => line.startsWith('['));
  const within = (steps) => steps.flatMap((step) => (step.title.startsWith('jev.') ? step : within(step.steps)));
  expect(
    within(JSON.parse(printed)).map(({ title, location }) => [title, path.basename(location.file), location.line]),
  ).toEqual([
    ['jev.act: Fill Email with %email%', 'a.spec.mjs', 4],
    ['jev.extract: the email field', 'a.spec.mjs', 5],
    ['jev.semantic_assert', 'a.spec.mjs', 6],
  ]);
  const [{ status, errors, attachments }] = run.tests;
  const evidence = Buffer.from(attachments.findLast(({ name }) => name === 'jev-evidence').body, 'base64').toString();
  expect(status).toBe('failed');
  expect(evidence).toContain('Signed in as {email}');
  expect(JSON.stringify([printed, errors, evidence]).toLowerCase()).not.toContain('byron');
});
