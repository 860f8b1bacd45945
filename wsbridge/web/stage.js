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
        if (!this.#closed) this.view = createView(host, options());
      },
      () => toast('Part of the game could not be loaded. Reload the page.'),
    );
  }

  close() {
    this.#closed = true;
    cancelAnimationFrame(this.#request);
    this.view?.destroy();
  }
}
