// Each test runs a process of its own, since a model is loaded once per process.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { expect, test } from './support/fixtures.mjs';

const INSTALL = ['dist/cli.js', 'install', 'models', '--only', 'similarity'];

function node(args, settings) {
  const inherited = Object.entries(process.env).filter(([name]) => !/_proxy$/i.test(name));
  const env = { ...Object.fromEntries(inherited), HF_HUB_OFFLINE: '', ...settings };
  return new Promise((resolve) => {
    execFile(process.execPath, args, { env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, output: stdout + stderr }),
    );
  });
}

/** A hub, or a proxy to one, that serves the installed similarity model. */
async function startHub() {
  const { stdout } = await node(INSTALL, { HF_HUB_OFFLINE: '1' });
  const [{ folder }] = JSON.parse(stdout).result.models;
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    fs.createReadStream(path.join(folder, path.basename(request.url))).pipe(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

test('processes that start together download each file once', async () => {
  const hub = await startHub();
  const settings = { JEV_MODEL_DIR: test.info().outputPath('my models'), HF_ENDPOINT: hub.url };
  const runs = await Promise.all([1, 2, 3, 4].map(() => node(INSTALL, settings)));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  expect(hub.requests).toEqual([
    expect.stringMatching(/^\/Xenova\/all-MiniLM-L6-v2\/resolve\/[0-9a-f]{40}\/tokenizer.json$/),
    expect.stringMatching(/\/onnx\/model_quantized.onnx$/),
  ]);
});

test('a download goes through the proxy, and not at all when offline', async () => {
  const [hub, proxy] = await Promise.all([startHub(), startHub()]);
  const settings = { JEV_MODEL_DIR: test.info().outputPath(), HF_ENDPOINT: hub.url, HTTP_PROXY: proxy.url };
  const offline = await node(INSTALL, { ...settings, HF_HUB_OFFLINE: '1' });
  expect(offline).toMatchObject({ status: 1, output: expect.stringContaining('HF_HUB_OFFLINE') });
  expect(proxy.requests).toEqual([]);

  expect((await node(INSTALL, settings)).status).toBe(0);
  expect(proxy.requests.map((url) => new URL(url).origin)).toEqual([hub.url, hub.url]);
  expect(hub.requests).toEqual([]);
});

const WITHOUT_MODELS = `
  import { JevBrowser } from '@tontoko/jev-browser';
  const jev = await JevBrowser.launch();
  await jev.page.setContent('<button onclick="this.textContent = \\'Order dispatched\\'">Ship</button>');
  await jev.act('Click Ship');
  const check = (expected) => ({ actual: { locator: jev.page.locator('button') }, expected });
  console.log(JSON.stringify(await jev.compareSemanticBatch(['order dispatched.', 'The order has shipped'].map(check))));
  await jev.close();`;

for (const state of ['not installed', 'damaged']) {
  test(`with the entailment model ${state}, literal steps work and a rewording names the remedy`, async () => {
    const [hub, store] = [await startHub(), test.info().outputPath()];
    if (state === 'damaged') {
      const folder = path.join(store, 'nli-deberta-v3-base-6c749ce3');
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(path.join(folder, 'model.safetensors'), 'cut short');
    }
    const run = await node(['--input-type=module', '-e', WITHOUT_MODELS], {
      JEV_MODEL_DIR: store,
      HF_ENDPOINT: hub.url,
    });
    expect(run.status, run.output).toBe(0);
    expect(JSON.parse(run.stdout)).toMatchObject([
      { status: 'passed' },
      {
        status: 'inconclusive',
        reason: expect.stringMatching(`entailment model is ${state}.*jev-browser install models`),
      },
    ]);
    expect(hub.requests).toEqual([]);
  });
}
