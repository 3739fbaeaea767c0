export type {
  JevOptions,
  LaunchOptions,
  OperationContext,
  ShowRequest,
  SnapshotOptions,
  StepOptions,
} from './browser.js';
export { JevBrowser } from './browser.js';
export * from './engine.js';
export { BrowserError } from './errors.js';
export type { Extracted, ExtractOptions, ExtractSchema } from './extract.js';
export type { ErrorCode } from './generated/tables.js';
export type * from './generated/types.js';
export type { Agent, RunOptions } from './goal.js';
export type { BrowserOptions } from './launch.js';
export { findBrowser } from './launch.js';
export type {
  CommandName,
  FindOptions,
  NativeCommand,
  ReadOptions,
  ResearchOptions,
  ScreenshotOptions,
} from './native.js';
export type { CallOptions } from './runner.js';
export type {
  AssertOptions,
  CompareOptions,
  LocateOptions,
  SemanticActual,
  SemanticFailure,
  SemanticRequest,
} from './semantic.js';
