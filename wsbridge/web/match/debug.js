// The debug panel: frame rate, tick, what the view reports, and the latest messages.

import { byId } from '../ui/dom.js';

const refreshMilliseconds = 500;

export class DebugPanel {
  #panel = byId('debug');
  #frames = 0;
  #since = 0;

  toggle() {
    this.#panel.hidden = !this.#panel.hidden;
  }

  /**
   * Call it on every frame.
   * @param {number} now
   * @param {import('./moment.js').Moment} moment
   * @param {import('../net/connection.js').Connection | null} connection
   * @param {import('../stage.js').Stage} stage
   */
  frame(now, { state, own }, connection, stage) {
    this.#frames++;
    if (now - this.#since < refreshMilliseconds) return;
    const fps = Math.round((1000 * this.#frames) / (now - this.#since));
    [this.#frames, this.#since] = [0, now];
    if (this.#panel.hidden) return;
    const facts = { fps, tick: state.tick, transport: connection?.name ?? 'none', 'input acked': own?.ack ?? 0, ...stage.stats() };
    const lines = Object.entries(facts).map(([name, value]) => `${name.padEnd(17)} ${value}`);
    this.#panel.textContent = [...lines, '', ...(connection?.log.lines() ?? [])].join('\n');
  }
}
