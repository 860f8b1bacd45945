// Runs a game's view in an element, at the display's rate.

import { toast } from './ui/notices.js';

/** @import { CreateView, View, ViewOptions } from './view.js' */

/**
 * @param {string} game
 * @returns {Promise<{createView: CreateView}>}
 */
function loadView(game) {
  return game === 'tanks' ? import('./tanks/index.js') : import('./board/index.js');
}

export class Stage {
  /** @type {View | null} Null until its modules have loaded. */
  view = null;
  #closed = false;
  #request = 0;
  /** @type {Parameters<View['push']> | null} A game that stands still will not send it again. */
  #early = null;

  /**
   * @param {HTMLElement} host
   * @param {string} game
   * @param {() => ViewOptions} options Asked for when the view is made.
   * @param {(now: number) => void} [onFrame]
   */
  constructor(host, game, options, onFrame) {
    /** @param {number} now */
    const frame = (now) => {
      this.#request = requestAnimationFrame(frame);
      this.view?.frame(now);
      onFrame?.(now);
    };
    this.#request = requestAnimationFrame(frame);
    loadView(game).then(
      ({ createView }) => {
        if (this.#closed) return;
        this.view = createView(host, options());
        if (this.#early) this.view.push(...this.#early);
      },
      () => toast('Part of the game could not be loaded. Reload the page.'),
    );
  }

  /**
   * @param {import('./protocol.js').State} state
   * @param {number} seat
   */
  push(state, seat) {
    if (this.view) this.view.push(state, seat);
    else this.#early = state.still ? [state, seat] : null;
  }

  close() {
    this.#closed = true;
    cancelAnimationFrame(this.#request);
    this.view?.destroy();
  }
}
