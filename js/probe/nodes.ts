// Numbers for elements, stable for as long as an element stays in its document.

const ids = new WeakMap<Element, number>();
const elements = new Map<number, Element>();
let lastId = 0;

export function idOf(element: Element): number {
  let id = ids.get(element);
  if (id === undefined) {
    id = ++lastId;
    ids.set(element, id);
    elements.set(id, element);
  }
  return id;
}

export function elementOf(id: number): Element | undefined {
  const element = elements.get(id);
  return element?.isConnected ? element : undefined;
}

export function forgetRemoved(): void {
  for (const [id, element] of elements) {
    if (element.isConnected) continue;
    elements.delete(id);
    ids.delete(element);
  }
}
