// The walk's output. Size is what costs on the way to Rust, so whatever repeats is written once.

/** Name and value in turn. A name that starts with a dot is a live property, not an attribute. */
export type Attributes = string[];

type Shape = [tag: string, flags: number, role: string, attributes: Attributes, name: string];

export class Rows {
  count = 0;
  /**
   * For an element: rows back to its parent, its shape, its id less the previous element's, and its `:nth-child`.
   * For a text: rows back to its parent, and the bitwise complement of its place in `texts`.
   */
  readonly #rows: number[] = [];
  readonly #shapes: Shape[] = [];
  readonly #shapeIndex = new Map<string, number>();
  readonly #texts = new Map<string, number>();
  #previousId = 0;

  /** Returns the new row's index. The root's parent is -1. */
  addElement(parent: number, id: number, nthChild: number, shape: Shape): number {
    const key = `${shape[1]} ${shape[0]} ${shape[2]} ${shape[3].length} ${shape[3].join('\0')}\0${shape[4]}`;
    let index = this.#shapeIndex.get(key);
    if (index === undefined) {
      index = this.#shapes.push(shape) - 1;
      this.#shapeIndex.set(key, index);
    }
    this.#rows.push(this.count - parent, index, id - this.#previousId, nthChild);
    this.#previousId = id;
    return this.count++;
  }

  addText(parent: number, text: string): void {
    let index = this.#texts.get(text);
    if (index === undefined) {
      index = this.#texts.size;
      this.#texts.set(text, index);
    }
    this.#rows.push(this.count++ - parent, ~index);
  }

  /** JSON in ASCII, which CDP carries twice as fast as any other string. */
  stringify(facts: object): string {
    const json = JSON.stringify({ ...facts, shapes: this.#shapes, texts: [...this.#texts.keys()], rows: this.#rows });
    // JSON.stringify escapes a surrogate only when it stands alone, and Rust strings cannot hold those.
    return json.replace(/[\x80-\uffff]|\\\\|\\ud[89a-f][\da-f]{2}/g, (found) => {
      if (found.length === 1) return `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`;
      return found.length === 2 ? found : '\\ufffd';
    });
  }
}
