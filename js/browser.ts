// The SDK. Each method shapes its arguments and hands them to the command of the same name in Rust.
import type { Locator, Page } from 'playwright-core';
import type { DecisionEngine } from './engine.js';
import { failure } from './errors.js';
import { type Extracted, type ExtractOptions, type ExtractSchema, extract, type Inferred } from './extract.js';
import type * as Wire from './generated/types.js';
import type { Agent, RunOptions } from './goal.js';
import { type BrowserOptions, open } from './launch.js';
import { locatorOf } from './locator.js';
import {
  type CommandName,
  type FindOptions,
  findArguments,
  type NativeCommand,
  type ReadOptions,
  type ResearchOptions,
  researchArguments,
  type ScreenshotOptions,
} from './native.js';
import { type CallOptions, Runner } from './runner.js';
import {
  type AssertOptions,
  type CompareOptions,
  type LocateOptions,
  oneCheck,
  type SemanticRequest,
} from './semantic.js';
import { type Instructed, instructed, type StagehandOptions } from './stagehand.js';

/** What a guard or a condition is told of the call that is asking. */
export interface OperationContext {
  signal: AbortSignal;
  timeoutMs: number;
}

type Guard<Subject> = (subject: Subject, operation: OperationContext) => boolean | Promise<boolean>;

export interface JevOptions extends Omit<Wire.CoreOptions, 'allowAction' | 'allowCommand' | 'engine'> {
  /** Who decides what no literal match settles: `auto` unless set. An engine of your own replaces both judges. */
  engine?: Wire.EngineName | DecisionEngine;
  /** Asked before each effect that a step chose. Only `true` permits it. */
  allowAction?: Guard<Wire.Plan>;
  /** Asked before each native command, and for a step as the command with the same effect. */
  allowCommand?: Guard<{ command: string; [argument: string]: unknown }>;
  /** False keeps calls out of a Playwright test's report: no steps and no attachments. */
  report?: boolean;
}

export type LaunchOptions = JevOptions & BrowserOptions;
export type StepOptions = Omit<Wire.ObserveArguments, 'instruction'> & CallOptions & StagehandOptions;
/** Makes a call return what it would send to a provider. It sends nothing, and does nothing to the page. */
export type ShowRequest = { showRequest: true };
export type SnapshotOptions = Wire.SnapshotArguments & CallOptions;

/** The part of a result that a method returns. What `showRequest` gives has no such part, and is returned whole. */
function part<Result extends object, Key extends keyof Result>(result: Result, key: Key): Result[Key] {
  return key in result ? result[key] : (result as never);
}

export class JevBrowser {
  readonly #runner: Runner;
  #release: (() => Promise<void>) | undefined;

  /** Borrows a Page, and never closes it. */
  constructor(options: JevOptions & { page: Page }) {
    const { page, ...core } = options ?? {};
    if (typeof page?.mainFrame !== 'function') {
      throw failure(
        'CONFIG',
        'new JevBrowser takes { page }, a Playwright Page\nTo start a browser, use JevBrowser.launch().',
      );
    }
    this.#runner = new Runner(page, core);
  }

  /** Starts a browser, or attaches to one. `close` ends whatever this started. */
  static async launch(options: LaunchOptions = {}): Promise<JevBrowser> {
    const {
      browser,
      headless,
      launchOptions,
      contextOptions,
      storageState,
      userDataDir,
      cdpEndpoint,
      wsEndpoint,
      ...core
    } = options;
    const { page, release } = await open(options);
    try {
      const launched = new JevBrowser({ ...core, captureDialogs: core.captureDialogs ?? true, page });
      launched.#release = release;
      return launched;
    } catch (error) {
      await release();
      throw error;
    }
  }

  get page(): Page {
    return this.#runner.driver.page;
  }

  get isClosed(): boolean {
    return this.#runner.isClosed;
  }

  /** Opens an http or https URL, as far as `DOMContentLoaded`. */
  goto(url: string, options?: CallOptions): Promise<Wire.Events> {
    return this.#runner.call('goto', { ...options, url });
  }

  snapshot(options: SnapshotOptions = {}): Promise<Wire.Snapshot> {
    return this.#runner.call('snapshot', { ...options });
  }

  /** Plans one step without taking it. Null when nothing fits. */
  observe(instruction: string, options: StepOptions & ShowRequest): Promise<Wire.ShownRequests>;
  observe(instruction: string | Instructed<StepOptions>, options?: StepOptions): Promise<Wire.Plan | null>;
  async observe(instruction: string | object, options?: StepOptions): Promise<unknown> {
    return part(await this.#runner.call('observe', instructed('observe', instruction, options)), 'plan');
  }

  /** Takes one step, given in words or as a plan from `observe`, and reads it back. */
  act(step: string, options: StepOptions & ShowRequest): Promise<Wire.ShownRequests>;
  act(step: string | Pick<Wire.Plan, 'id'> | Instructed<StepOptions>, options?: StepOptions): Promise<Wire.ActResult>;
  async act(step: string | object, options?: StepOptions): Promise<unknown> {
    const planId = (step as Partial<Wire.Plan> | null)?.id;
    return this.#runner.call('act', planId ? { ...options, planId } : instructed('act', step, options));
  }

  /** Copies what a Zod schema or a JSON Schema asks for from the page, each value with its evidence. */
  extract(
    instruction: string,
    schema: ExtractSchema,
    options: ExtractOptions & ShowRequest,
  ): Promise<Wire.ShownRequests>;
  extract<Schema extends ExtractSchema>(
    instruction: string,
    schema: Schema,
    options?: ExtractOptions,
  ): Promise<Extracted<Inferred<Schema>>>;
  extract<Schema extends ExtractSchema>(
    options: Instructed<ExtractOptions & { schema: Schema }>,
  ): Promise<Extracted<Inferred<Schema>>>;
  extract(instruction: string | object, schema?: ExtractSchema, options?: ExtractOptions): Promise<unknown> {
    return extract(this.#runner, instruction, schema, options);
  }

  /** Finds the text that a description means. */
  locateSemantic(description: string, options?: LocateOptions): Promise<Wire.Target> {
    return this.#runner.call('semantic_locate', { ...options, description });
  }

  async locateSemanticBatch(descriptions: string[], options?: LocateOptions): Promise<Wire.Target[]> {
    return part(await this.#runner.call('semantic_locate_batch', { ...options, descriptions }), 'targets');
  }

  /** Says whether a text on the page bears out an expectation: passed, failed or inconclusive. */
  compareSemantic(request: SemanticRequest, options: CompareOptions & ShowRequest): Promise<Wire.ShownRequests>;
  compareSemantic(request: SemanticRequest, options?: CompareOptions): Promise<Wire.Comparison>;
  compareSemantic(request: SemanticRequest, options?: CompareOptions): Promise<unknown> {
    return this.#runner.call('semantic_compare', oneCheck(request, options));
  }

  async compareSemanticBatch(requests: SemanticRequest[], options?: CompareOptions): Promise<Wire.Comparison[]> {
    return part(await this.#runner.call('semantic_compare_batch', { ...options, requests }), 'results');
  }

  /** Throws unless the comparison passes and its source still holds afterwards. */
  assertSemantic(request: SemanticRequest, options?: AssertOptions): Promise<Wire.Comparison> {
    return this.#runner.call('semantic_assert', oneCheck(request, options));
  }

  async assertSemanticBatch(requests: SemanticRequest[], options?: AssertOptions): Promise<Wire.Comparison[]> {
    return part(await this.#runner.call('semantic_assert_batch', { ...options, requests }), 'results');
  }

  /** Runs a command that names its own target: `native({ command: 'click', target: 'e4' })`. */
  native<Name extends CommandName>(
    request: { command: Name } & NativeCommand<Name>,
    options?: CallOptions,
  ): Promise<Wire.Commands[Name]['result']> {
    const { command, ...args } = { ...request };
    return this.#runner.call((command ?? '') as Name, { ...args, ...options });
  }

  /** A PNG of the viewport, unless the options say otherwise. */
  async screenshot(options?: ScreenshotOptions): Promise<Buffer> {
    return Buffer.from((await this.#runner.call('take_screenshot', { ...options })).data, 'base64');
  }

  /** Searches the whole page's controls and text, and gives refs with their context. */
  find(query: string | RegExp, options?: FindOptions): Promise<Wire.FindResult> {
    return this.#runner.call('find', { ...options, ...findArguments(query) });
  }

  /** The page as Markdown. */
  read(options?: ReadOptions): Promise<Wire.PageMarkdown> {
    return this.#runner.call('read', { ...options });
  }

  /** Each URL's title and main content as Markdown, in order. One that fails has an `error` in its entry. */
  research(urls: Parameters<typeof researchArguments>[0], options?: ResearchOptions): Promise<Wire.Researched> {
    return this.#runner.call('research', researchArguments(urls, options));
  }

  /** Carries a goal through. It is `complete` only on evidence: `until`, `expect`, or a fresh record of the values. */
  async run(goal: string | Instructed<RunOptions>, options?: RunOptions): Promise<Wire.RunResult> {
    return this.#runner.call('run', instructed('run', goal, options));
  }

  /** Goes on from a result's continuation. It may add values, and settles an unknown save by reading alone. */
  resume(continuationId: string, options?: RunOptions): Promise<Wire.RunResult> {
    return this.#runner.call('resume', { ...options, continuationId });
  }

  /** `run` with some options set in advance. */
  agent(defaults: RunOptions = {}): Agent {
    return { execute: async (goal) => this.#runner.call('run', { ...defaults, ...instructed('execute', goal) }) };
  }

  /** An ordinary Locator for an observed element. It is not guarded afterwards. */
  locator(ref: string): Locator {
    return locatorOf(this.page, this.#runner.selectors(ref));
  }

  /** All that this JevBrowser has done, as a Playwright test that does not need it. */
  export(options?: Wire.ExportArguments & CallOptions): Promise<Wire.ExportedSpec> {
    return this.#runner.call('export', { ...options });
  }

  close(): Promise<void> {
    return this.#runner.close(this.#release);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
