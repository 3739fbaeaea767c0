// The SDK's types for native commands and research.
import type * as Wire from './generated/types.js';
import type { CallOptions } from './runner.js';

export type CommandName = keyof Wire.Commands;

/** `{ command, …arguments }`; docs/commands.md lists them. */
export type NativeCommand<Name extends CommandName = CommandName> = {
  [Each in Name]: { command: Each } & Wire.Commands[Each]['arguments'];
}[Name];

export type ScreenshotOptions = Wire.ScreenshotArguments & CallOptions;
export type FindOptions = Omit<Wire.FindArguments, 'text' | 'regex'> & CallOptions;
export type ReadOptions = Wire.ReadArguments & CallOptions;
export type ResearchOptions = Omit<Wire.ResearchArguments, 'urls'> & CallOptions & { maxConcurrent?: number };

export function findArguments(query: string | RegExp): Pick<Wire.FindArguments, 'text' | 'regex'> {
  return query instanceof RegExp ? { regex: String(query) } : { text: query };
}

/** The URLs may come first, or inside the options as they do in the CLI and MCP. */
export function researchArguments(
  urls: string[] | (ResearchOptions & { urls: string[] }),
  options?: ResearchOptions,
): Record<string, unknown> {
  const { maxConcurrent, ...rest } = {
    ...options,
    ...(Array.isArray(urls) || typeof urls !== 'object' ? { urls } : urls),
  };
  return { max_concurrent: maxConcurrent, ...rest };
}
