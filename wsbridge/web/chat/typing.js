// A terminal's habits in the chat's field: Up for earlier lines, and Tab to complete.

const keptLines = 20;

export class Typing {
  /** @type {string[]} The newest first. */
  #sent = [];
  /** Which of them is in the field. -1 is the line that was being typed. */
  #shown = -1;
  #typed = '';
  /** @type {{start: number, words: string[]} | null} What more presses of Tab would offer. */
  #offers = null;
  #field;
  #known;

  /**
   * @param {HTMLInputElement} field
   * @param {() => {names: string[], commands: string[]}} known
   */
  constructor(field, known) {
    this.#field = field;
    this.#known = known;
    for (const type of ['input', 'pointerdown', 'blur']) field.addEventListener(type, () => (this.#offers = null));
    field.addEventListener('keydown', (event) => this.#takes(event) && event.preventDefault());
  }

  /** @param {string} line */
  remember(line) {
    this.#sent = [line, ...this.#sent.filter((other) => other !== line)].slice(0, keptLines);
    this.#shown = -1;
  }

  forget() {
    this.#sent = [];
    this.#shown = -1;
  }

  /** @param {KeyboardEvent} event */
  #takes({ key, isComposing, shiftKey, ctrlKey, altKey, metaKey }) {
    if (isComposing || shiftKey || ctrlKey || altKey || metaKey) return false;
    if (key === 'Tab') return this.#complete();
    this.#offers = null;
    if (key !== 'ArrowUp' && key !== 'ArrowDown') return false;
    const next = this.#shown + (key === 'ArrowUp' ? 1 : -1);
    if (next < -1 || next >= this.#sent.length) return true;
    if (this.#shown < 0) this.#typed = this.#field.value;
    this.#shown = next;
    this.#field.value = this.#sent[next] ?? this.#typed;
    return true;
  }

  /** Offers each word that fits once. With none left, Tab moves the focus as usual. */
  #complete() {
    const caret = this.#field.selectionStart ?? 0;
    const { start, words } = (this.#offers ??= this.#wordsFor(this.#field.value.slice(0, caret)));
    const word = words.shift();
    if (word) this.#field.setRangeText(`${word} `, start, caret, 'end');
    return word !== undefined;
  }

  /** @param {string} text Up to the caret. */
  #wordsFor(text) {
    const { names, commands } = this.#known();
    const start = text.lastIndexOf(' ') + 1;
    const stem = text.slice(start).toLowerCase();
    const all = start === 0 && stem[0] === '/' ? commands.map((name) => `/${name}`) : names.map((name) => (stem[0] === '@' ? `@${name}` : name));
    return { start, words: [...new Set(all)].filter((word) => stem && word.toLowerCase().startsWith(stem)) };
  }
}
