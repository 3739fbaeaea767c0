// Runs the two bins as a user would, in a folder of their own, with a browser that resolves loopback names only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { chromium } from 'playwright-core';
import { launchOptions } from './browser.mjs';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
export const MCP = fileURLToPath(new URL('../../dist/mcp-stdio.js', import.meta.url));

/** Keys and settings of whoever runs this, and extra certificates, which Node parses at every start. */
const NOT_INHERITED = /^(JEV_(?!MODEL_DIR)|TYPESAFE_|TEXT_MODEL|BU_|BH_|NODE_EXTRA_CA_CERTS)/;

const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** A process that has exited may linger as a zombie where nothing reaps orphans. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export class Workplace {
  folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'jev-')));
  #endings = [];

  constructor() {
    const { executablePath, args } = launchOptions(chromium);
    const start = [executablePath, ...args].map(quote).join(' ');
    this.browser = this.write('browser', `#!/bin/sh\necho $$ >> ${quote(this.path('browsers'))}\nexec ${start} "$@"\n`);
    fs.chmodSync(this.browser, 0o755);
    const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
    this.env = { ...Object.fromEntries(inherited), JEV_SESSION_DIR: this.folder, JEV_EXECUTABLE_PATH: this.browser };
  }

  path(...names) {
    return path.join(this.folder, ...names);
  }

  write(name, content) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content);
    return this.path(name);
  }

  /** The process id of every browser that was started from here. */
  browsers() {
    const listed = fs.existsSync(this.path('browsers')) ? fs.readFileSync(this.path('browsers'), 'utf8') : '';
    return listed.split('\n').filter(Boolean).map(Number);
  }

  /** Starts a script. `ended` gives its status and output, with `json` if stdout is one JSON value. */
  start(args, { env, cwd = this.folder, script = CLI } = {}) {
    const child = spawn(process.execPath, [script, ...args], { cwd, env: { ...this.env, ...env } });
    const output = { stdout: '', stderr: '' };
    for (const name of Object.keys(output)) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    child.stdin.on('error', () => {});
    this.#endings.push(() => child.kill());
    const ended = once(child, 'close').then(([status]) => ({ status, ...output, json: parsed(output.stdout) }));
    return { child, output, ended };
  }

  run(args, { stdin, ...options } = {}) {
    const { child, ended } = this.start(args, options);
    child.stdin.end(stdin);
    return ended;
  }

  /** The result of a command that must succeed. */
  async ok(...args) {
    const { status, json, stdout, stderr } = await this.run(args);
    if (status !== 0) throw new Error(`${args.join(' ')} exited ${status}: ${stdout}${stderr}`);
    return json.result;
  }

  /** The error of a command that must fail. */
  async error(...args) {
    const { status, json, stdout } = await this.run(args);
    if (status !== 1 || json?.ok !== false) throw new Error(`${args.join(' ')} exited ${status}: ${stdout}`);
    return json.error;
  }

  /** The official client, connected to a new server. */
  async connect(args = [], { env, script = MCP } = {}) {
    const client = new Client({ name: 'test', version: '1' });
    const server = {
      command: process.execPath,
      args: [script, ...args],
      cwd: this.folder,
      env: { ...this.env, ...env },
    };
    this.#endings.push(() => client.close());
    await client.connect(new StdioClientTransport(server));
    return client;
  }

  /** A daemon ends by itself once its record is gone. */
  async close() {
    await Promise.all(this.#endings.map((end) => end()));
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
