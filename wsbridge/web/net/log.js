// Recent traffic, for the debug panel. It holds names and sizes, and so never a token.

const keptEntries = 12;

export class MessageLog {
  /** @type {{label: string, count: number, bytes: number}[]} The newest is first. */
  #entries = [];

  /**
   * @param {'→' | '←'} direction
   * @param {string} action
   * @param {number} bytes
   */
  add(direction, action, bytes) {
    const label = `${direction} ${action}`;
    // States and inputs alternate. Counting repeats of either keeps rarer messages in sight.
    const repeat = this.#entries.slice(0, 2).find((entry) => entry.label === label);
    if (repeat) Object.assign(repeat, { count: repeat.count + 1, bytes });
    else this.#entries = [{ label, count: 1, bytes }, ...this.#entries].slice(0, keptEntries);
  }

  lines() {
    return this.#entries.map(({ label, count, bytes }) => `${label.padEnd(17)} ${bytes} B${count > 1 ? ` ×${count}` : ''}`);
  }
}
