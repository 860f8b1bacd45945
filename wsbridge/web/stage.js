// Runs a game's view in an element, at the display's rate.

import * as board from './board/index.js';
import * as tanks from './tanks/index.js';

/** @import { ViewOptions } from './view.js' */

export class Stage {
  view;
  #request = 0;

  /**
   * @param {HTMLElement} host
   * @param {string} game
   * @param {ViewOptions} options
   * @param {(now: number) => void} [onFrame]
   */
  constructor(host, game, options, onFrame) {
    this.view = (game === 'tanks' ? tanks.createView : board.createView)(host, options);
    /** @param {number} now */
    const frame = (now) => {
      this.#request = requestAnimationFrame(frame);
      this.view.frame(now);
      onFrame?.(now);
    };
    this.#request = requestAnimationFrame(frame);
  }

  /**
   * @param {import('./protocol.js').State} state
   * @param {number} seat
   */
  push(state, seat) {
    this.view.push(state, seat);
  }

  close() {
    cancelAnimationFrame(this.#request);
    this.view.destroy();
  }
}
