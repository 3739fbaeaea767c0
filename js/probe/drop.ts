// Learns whether a drag was an HTML drag, and if so whether its drop fired on the destination.
import { flatContains } from './dom.js';

let outcome: boolean | null = null;
let watching = new AbortController();

export function watchDrop(destination: Element | undefined): void {
  outcome = null;
  watching.abort();
  watching = new AbortController();
  const note = (event: Event): void => {
    const hit = event.composedPath()[0] as Element;
    const onDestination = !!destination && (flatContains(destination, hit) || flatContains(hit, destination));
    outcome = outcome || (event.type === 'drop' && onDestination);
  };
  for (const type of ['dragenter', 'drop']) addEventListener(type, note, { capture: true, signal: watching.signal });
}

/** Null when the page tracked the pointer itself, with no HTML drag. */
export function dropped(): boolean | null {
  watching.abort();
  return outcome;
}
