import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, failure, impatient } from './support/fixtures.mjs';
import { test as base, clicked, KEY, show } from './support/provider.mjs';
import { STEPS, VALUES } from './support/replay-suite.mjs';
import { choosing } from './support/system-one.mjs';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  dir: ({}, use, info) => use(info.outputPath('replay')),
  auto: ({ hosted, dir }, use) => use(hosted({ replay: { dir } })),
  frozen: ({ hosted, dir }, use) => use(hosted({ replay: { dir, mode: 'frozen' } })),
});

/** Each file's path and content. */
function files(dir) {
  const names = fs.existsSync(dir) ? fs.readdirSync(dir, { recursive: true }) : [];
  const paths = names.map((name) => path.join(dir, name)).filter((file) => fs.statSync(file).isFile());
  return Object.fromEntries(paths.map((file) => [file, fs.readFileSync(file, 'utf8')]));
}

const buttons = (...names) => `<h1>Draft</h1>${names.map((name) => `<button>${name}</button>`).join(' ')}`;
const rows = (...names) =>
  `<table>${names.map((name) => `<tr><td>${name}<td><button id="${name}">Remove</button>`).join('')}</table>`;
const STEP = 'Keep what I wrote';

test.describe('a suite', () => {
  const SUITE = 'tests-js/support/replay-suite.mjs';
  const environment = (variables) => ({ env: { ...process.env, ...variables } });
  const suite = async (args, variables) =>
    JSON.parse((await promisify(execFile)(process.execPath, [SUITE, ...args], environment(variables))).stdout);
  const all = (tier) => STEPS.map(([step, id]) => ({ step, touched: [id], tier }));
  const knowing = (question, { state, id }) => {
    const [, target] = STEPS.find(([step]) => step === state.instruction);
    const [name, row = ''] = /^(Edit|Delete|Duplicate) (.*)/.exec(target)?.slice(1) ?? [target];
    if (id === 'operation') return { Type: 'fill', Tick: 'check' }[state.instruction.split(' ')[0]] ?? 'click';
    return choosing(new RegExp(`"${name}\\\\".*${row}`))(question);
  };
  const recording = (provider, dir) => ({ JEV_REPLAY_DIR: dir, JEV_BASE_URL: provider.url, JEV_ENDPOINT_API_KEY: KEY });

  test('recorded once passes frozen, with no model, key or request, and after the page is rearranged', async ({
    provider,
    dir,
  }, info) => {
    test.slow();
    provider.answer = knowing;
    expect(await suite(['original', 'hosted'], recording(provider, dir))).toEqual(all('hosted'));
    const [recorded, requests] = [files(dir), provider.requests.length];
    for (const secret of [...Object.values(VALUES), KEY, '127.0.0.1']) {
      expect(JSON.stringify(Object.values(recorded))).not.toContain(secret);
    }
    const models = info.outputPath('models');
    fs.mkdirSync(models);
    const frozen = { JEV_REPLAY_DIR: dir, JEV_REPLAY: 'frozen', JEV_MODEL_DIR: models, HF_ENDPOINT: provider.url };
    expect(await suite(['original'], frozen)).toEqual(all('replay'));
    expect(await suite(['changed'], frozen)).toEqual(all('replay'));
    expect([files(dir), provider.requests.length, fs.readdirSync(models)]).toEqual([recorded, requests, []]);
  });

  test('recorded by workers at once, one of them killed, leaves whole files', async ({ provider, dir }) => {
    test.slow();
    const doomed = spawn(process.execPath, [SUITE, 'original', 'hosted'], environment(recording(provider, dir)));
    const died = once(doomed, 'exit');
    provider.answer = (question, about) => {
      if (about.state.instruction === STEPS[5][0]) setTimeout(() => doomed.kill('SIGKILL'), 2);
      return knowing(question, about);
    };
    const workers = ['original', 'changed'].map((variant) => suite([variant, 'hosted'], recording(provider, dir)));
    for (const report of await Promise.all(workers)) {
      expect(report.map(({ touched }) => touched)).toEqual(all().map(({ touched }) => touched));
    }
    await died;
    const stored = Object.entries(files(dir)).filter(([file]) => file.endsWith('.json'));
    expect(stored.map(([, text]) => JSON.parse(text).subject).sort()).toEqual(STEPS.map(([step]) => step).sort());
  });
});

test('a file says what was picked, and a second run neither asks nor writes', async ({ page, provider, auto, dir }) => {
  await show(page, buttons('Save', 'Preview'));
  provider.answer = choosing(/Save/);
  await auto.act('Click Preview');
  await auto.act(STEP, { showRequest: true });
  expect(files(dir)).toEqual({});
  await auto.act(STEP);
  const [[file, text]] = Object.entries(files(dir));
  expect(path.relative(dir, file)).toMatch(/^action-keep-what-i-wrote-\w+.\w+\.json$/);
  expect(JSON.parse(text)).toMatchObject({
    format: 1,
    subject: STEP,
    verdict: { picked: { operation: 'click', role: 'button', name: 'Save', context: 'section "Draft"' } },
  });
  expect((await auto.act(STEP)).plan.decision).toEqual({ tier: 'replay', elapsedMs: expect.any(Number) });
  expect([provider.requests.length, files(dir)]).toEqual([1, { [file]: text }]);
});

test('after a change, frozen fails with what changed and auto reports the repair', async ({
  page,
  provider,
  auto,
  frozen,
  dir,
}) => {
  await show(page, buttons('Save', 'Preview'));
  provider.answer = choosing(/Save|Store/);
  await auto.act(STEP);
  await show(page, buttons('Store', 'Preview'));
  const [recorded, change] = [files(dir), 'button "Save" in section "Draft" is gone; there is now button "Store"'];
  for (const call of [() => frozen.act(STEP, impatient), () => frozen.observe(STEP)]) {
    expect(await failure(call())).toMatchObject({ code: 'NO_MATCH', message: expect.stringContaining(change) });
  }
  expect((await failure(frozen.observe('Have a look'))).message).toContain('nothing is recorded');
  expect([await clicked(page), provider.requests.length, files(dir)]).toEqual([[], 1, recorded]);

  expect((await auto.act(STEP)).plan.decision).toMatchObject({
    tier: 'hosted',
    repairs: [expect.stringContaining(change)],
  });
  await frozen.act(STEP);
  expect(await clicked(page)).toEqual(['Store', 'Store']);
});

test('frozen waits for a target that comes late, and auto stores no refusal on the way', async ({
  page,
  provider,
  auto,
  frozen,
  dir,
}) => {
  provider.answer = choosing(/Save/);
  for (const jev of [auto, frozen]) {
    await show(page, buttons('Preview'));
    await page.evaluate(
      () => void setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<button>Save</button>'), 400),
    );
    await jev.act(STEP);
    expect([await clicked(page), Object.keys(files(dir)).length]).toEqual([['Save'], 1]);
  }
});

test('"nothing fits" is replayed only while the options are the same', async ({ page, auto, frozen }) => {
  await show(page, buttons('Preview'));
  expect([await auto.observe(STEP), await frozen.observe(STEP)]).toEqual([null, null]);
  await show(page, buttons('Preview', 'Save'));
  expect((await failure(frozen.observe(STEP))).code).toBe('NO_MATCH');
});

test('a row that was picked by comparison is not clicked once the rows differ', async ({
  page,
  provider,
  auto,
  frozen,
}) => {
  await show(page, rows('Oak 12', 'Elm 9'));
  provider.answer = choosing(/Elm/);
  await auto.act('Throw out the cheapest');
  await show(page, rows('Ash 3', 'Oak 12', 'Elm 9'));
  await failure(frozen.act('Throw out the cheapest', impatient));
  expect(await clicked(page)).toEqual([]);
});

test("a verdict on a value follows that name's present value", async ({ page, provider, auto, frozen }) => {
  await show(page, rows('Anneliese', 'Bartholomew'));
  provider.answer = choosing(/\{person\}/);
  const dismiss = (jev, person) => jev.act('Get rid of person', { values: { person }, ...impatient });
  await dismiss(auto, 'Anneliese');
  await dismiss(frozen, 'Anneliese');
  await dismiss(frozen, 'Bartholomew');
  await failure(dismiss(frozen, 'Cornelius'));
  expect(await clicked(page)).toEqual(['Anneliese', 'Anneliese', 'Bartholomew']);
});

test('the same words on another page are decided afresh', async ({ page, site, provider, auto, frozen }) => {
  Object.assign(site.routes, {
    '/notes/1': buttons('Save', 'Preview'),
    '/notes/2': buttons('Save', 'Preview', 'Share'),
    '/posts': buttons('Save', 'Save draft'),
  });
  provider.answer = choosing(/Save draft/, /Save/);
  const meant = async (jev, url) => {
    await page.goto(url);
    return (await jev.observe(STEP)).action.target.name;
  };
  expect([await meant(auto, `${site.url}/notes/1`), await meant(auto, `${site.url}/posts`)]).toEqual([
    'Save',
    'Save draft',
  ]);
  expect([await meant(frozen, `${site.otherUrl}/notes/2`), await meant(frozen, `${site.otherUrl}/posts`)]).toEqual([
    'Save',
    'Save draft',
  ]);
});

test('a damaged file is named and left alone; one that an editor resaved still works', async ({
  page,
  provider,
  auto,
  frozen,
  dir,
}) => {
  await show(page, buttons('Save', 'Preview'));
  provider.answer = choosing(/Save/);
  await auto.observe(STEP);
  const [[file, text]] = Object.entries(files(dir));
  for (const [damaged, cause] of [
    [text.slice(0, 40), 'is damaged'],
    [`<<<<<<< HEAD\n${text}`, 'is damaged'],
    [text.replace('"format": 1', '"format": 2'), 'has format 2'],
  ]) {
    fs.writeFileSync(file, damaged);
    for (const jev of [auto, frozen]) {
      expect(await failure(jev.act(STEP))).toMatchObject({
        code: 'CONFIG',
        message: expect.stringContaining(`${file} ${cause}`),
      });
    }
    expect(files(dir)).toEqual({ [file]: damaged });
  }
  fs.writeFileSync(file, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  fs.writeFileSync(path.join(path.dirname(file), '.tmpLeft.tmp'), '{"form');
  await frozen.act(STEP);
  expect(await clicked(page)).toEqual(['Save']);
});

test('a mode with no folder, or an unknown one, is refused', async ({ hosted, dir }) => {
  expect(() => hosted({ replay: { mode: 'frozen' } })).toThrow(/CONFIG.*no folder/);
  expect(() => hosted({ replay: { dir, mode: 'record' } })).toThrow(/CONFIG.*replay/);
});

test('a goal that the embedded judge helped with is replayed with other values', async ({
  page,
  hosted,
  frozen,
  dir,
}) => {
  const enrol = async (jev, values) => {
    await page.setContent(`<h1>New member</h1><form onsubmit="document.querySelector('p').textContent = 'Member saved'; return false">
      <label>Family name <input></label> <label>Mobile <input></label> <button>Save</button></form><p role=status></p>`);
    const until = async () => (await page.getByRole('status').textContent()) === 'Member saved';
    expect((await jev.run('Add a new member', { values, until })).status).toBe('complete');
    await expect(page.getByLabel('Family name')).toHaveValue(values.surname);
  };
  await enrol(hosted({ engine: 'embedded', replay: { dir } }), { surname: 'Quintanilha', phone: '912345777' });
  const recorded = Object.values(files(dir));
  expect(recorded).not.toEqual([]);
  expect(recorded.join()).not.toMatch(/Quintanilha|912345777/);
  await enrol(frozen, { surname: 'Vasconcelos', phone: '934567888' });
});
