// Real component libraries, bundled now, with every step judged by the widget's own state.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { TASKS } from './gallery/tasks.mjs';
import { expect, test } from './support/fixtures.mjs';

async function bundle(file) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`gallery/pages/${file}`, import.meta.url))],
    bundle: true,
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
    outdir: 'unwritten',
    write: false,
    logLevel: 'error',
  });
  const text = (extension) => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
  return { script: text('.js'), style: text('.css') };
}

for (const [file, tasks] of Object.entries(TASKS)) {
  test(`${file}: ${tasks.length} tasks`, async ({ page, jev, site }) => {
    test.slow();
    const { script, style } = await bundle(file);
    site.routes['/page.js'] = (_, response) =>
      response.writeHead(200, { 'content-type': 'text/javascript; charset=utf-8' }).end(script);
    site.routes['/'] = `<html lang=en><style>${style}</style><body><script src=/page.js></script>`;
    await page.goto(site.url);
    for (const [steps, name, expected, refusal] of tasks) {
      let error;
      try {
        for (const step of [steps].flat()) await jev.act(step);
      } catch (thrown) {
        error = thrown;
      }
      expect.soft(error?.code, `${steps}\n${error?.message ?? ''}`).toBe(refusal);
      const state = () => page.evaluate((key) => JSON.stringify(window.state[key]), name);
      await expect
        .configure({ soft: true })
        .poll(state, { message: `${steps}`, timeout: 1500 })
        .toBe(JSON.stringify(expected));
    }
  });
}
