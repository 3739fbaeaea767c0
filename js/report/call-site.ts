// Where the caller's own code made a call.
import { AsyncLocalStorage } from 'node:async_hooks';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const OWN_FOLDER = path.dirname(fileURLToPath(import.meta.url)) + path.sep;
const FRAME = /^\s+at (?:async )?(?:.*? \()??((?:file:\/\/|\/|[A-Za-z]:\\|\\\\).*):(\d+):(\d+)\)?$/;

export interface Location {
  file: string;
  line: number;
  column: number;
}

function locationOf(frame: string): Location | undefined {
  const [, place, line, column] = FRAME.exec(frame) ?? [];
  if (!place) return undefined;
  return { file: place.startsWith('file:') ? fileURLToPath(place) : place, line: Number(line), column: Number(column) };
}

const earlier = new AsyncLocalStorage<Error>();

/** Makes the calls that `work` queues count as made from here. */
export function fromHere<T>(work: () => T): T {
  return earlier.run(new Error(), work);
}

export class CallSite {
  readonly #marker = earlier.getStore() ?? new Error();

  get location(): Location | undefined {
    const locations = this.#frames().flatMap((frame) => locationOf(frame) ?? []);
    return locations.find(({ file }) => !/[\\/]node_modules[\\/]playwright/.test(file));
  }

  /** Makes an error's stack start at the caller's line. */
  blame(error: Error): void {
    const frames = this.#frames();
    if (frames.length) error.stack = [`${error.name}: ${error.message}`, ...frames].join('\n');
  }

  #frames(): string[] {
    const frames = this.#marker.stack?.split('\n').slice(1) ?? [];
    const outer = frames.filter((frame) => !locationOf(frame)?.file.startsWith(OWN_FOLDER));
    // Bundled into the caller's own file, this package has no frames to tell apart.
    return outer.some(locationOf) ? outer : frames;
  }
}
