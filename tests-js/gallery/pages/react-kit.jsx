import { useState } from 'react';
import { createRoot } from 'react-dom/client';

window.state = {};

/** React state that the tests can read as `window.state[name]`. */
export function useShared(name, initial) {
  const [value, set] = useState(initial);
  window.state[name] = value;
  return [value, set];
}

export function mount(Page) {
  createRoot(document.body.appendChild(document.createElement('main'))).render(<Page />);
}
