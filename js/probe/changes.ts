// A signal that the page may look different now.

const EVENTS = ['input', 'transitionend', 'animationend', 'readystatechange', 'toggle', 'load', 'scroll'];

let finish: (() => void) | undefined;

/** Resolves at the next sign of change. It misses shadow roots and style sheets, so callers also poll. */
export function changed(): Promise<void> {
  stopWaiting();
  return new Promise((resolve) => {
    const observer = new MutationObserver(stopWaiting);
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const type of EVENTS) document.addEventListener(type, stopWaiting, true);
    finish = () => {
      observer.disconnect();
      for (const type of EVENTS) document.removeEventListener(type, stopWaiting, true);
      resolve();
    };
  });
}

function stopWaiting(): void {
  finish?.();
  finish = undefined;
}
