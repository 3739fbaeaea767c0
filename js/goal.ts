// The options of `run`, `resume` and `agent`.
import type { Page } from 'playwright-core';
import type { OperationContext } from './browser.js';
import type * as Wire from './generated/types.js';
import type { CallOptions } from './runner.js';
import type { Instructed, StagehandOptions } from './stagehand.js';

export interface RunOptions
  extends Omit<Wire.RunArguments, 'instruction' | 'until' | 'onStep'>,
    CallOptions,
    StagehandOptions {
  /** The goal is met when this gives `true`, and every value has been applied. It may be asked many times. */
  until?: (page: Page, operation: OperationContext) => boolean | Promise<boolean>;
  /** Told of each step once it is taken. */
  onStep?: (step: Wire.RunStep, operation: OperationContext) => unknown;
}

export interface Agent {
  execute(goal: string | Instructed<RunOptions>): Promise<Wire.RunResult>;
}
