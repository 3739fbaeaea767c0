// Installs the peers on first use, and starts each offline: their browser resolves loopback names only.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const folder = path.dirname(fileURLToPath(import.meta.url));
const installed = (...names) => path.join(folder, 'node_modules', ...names);

export function installPeers() {
  const modified = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (modified(installed('.package-lock.json')) > modified(path.join(folder, 'package.json'))) return;
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder, stdio: ['ignore', 2, 2] });
}

/** The script and the settings of each peer, for a `Workplace`. */
export function peersIn(place) {
  installPeers();
  const launchOptions = { executablePath: place.browser, headless: true, chromiumSandbox: false };
  const config = place.write(
    'playwright.json',
    JSON.stringify({ browser: { browserName: 'chromium', isolated: true, launchOptions } }),
  );
  const env = {
    NO_UPDATE_NOTIFIER: '1',
    PWTEST_DAEMON_SESSION_DIR: place.path('playwright'),
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    AGENT_BROWSER_EXECUTABLE_PATH: place.browser,
    AGENT_BROWSER_SOCKET_DIR: place.path('agent'),
    AGENT_BROWSER_ARGS: '--no-sandbox',
  };
  return {
    config,
    playwrightMcp: { script: installed('@playwright/mcp/cli.js'), env },
    playwrightCli: { script: installed('@playwright/cli/playwright-cli.js'), env },
    agentBrowser: { script: installed('agent-browser/bin/agent-browser.js'), env },
  };
}

/** Stagehand with a model that answers at once: it clicks the first line of the prompt's tree that `target` matches. */
export async function startStagehand(place, target) {
  installPeers();
  const { Stagehand } = await import('@browserbasehq/stagehand');
  const llmClient = {
    type: 'in-process',
    modelName: 'instant',
    async createChatCompletion({ options }) {
      const prompt = options.messages.at(-1).content;
      const [, elementId] = /\[(\d+-\d+)\]/.exec(prompt.split('\n').find((line) => target.test(line)));
      return { data: { action: { elementId, description: 'it', method: 'click', arguments: [] }, twoStep: false } };
    },
  };
  const localBrowserLaunchOptions = { executablePath: place.browser, headless: true, args: ['--no-sandbox'] };
  const stagehand = new Stagehand({
    env: 'LOCAL',
    disableAPI: true,
    disablePino: true,
    verbose: 0,
    llmClient,
    localBrowserLaunchOptions,
  });
  await stagehand.init();
  return stagehand;
}
