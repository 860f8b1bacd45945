// Runs a game's view in an element, at the display's rate. If the game's own view fails, its board takes over.

import * as board from './board/index.js';
import { make } from './ui/dom.js';
import { loadView, loadedViews } from './views.js';

/** @import { CreateView, State, View, ViewOptions, ViewSettings } from './view.js' */

/**
 * @typedef {object} StageListener
 * @property {() => void} needsBoards The board is on show, and the game's states come without it.
 * @property {(now: number) => void} [drew]
 */

/** After this long, the board stands in for a view that is still loading. */
const patienceMilliseconds = 5000;

export class Stage {
  /** @type {View | null} */
  #view = null;
  /** @type {HTMLElement | null} Each view has its own, so that one that fails leaves nothing behind. */
  #element = null;
  #showsBoard = false;
  #askedForBoards = false;
  /** @type {{state: State, seat: number} | null} What a view that starts late is shown first. */
  #newest = null;
  #closed = false;
  #request = 0;
  #patience = 0;
  #host;
  #address;
  #options;
  #listener;

  /**
   * @param {HTMLElement} host
   * @param {string} address Of the game's own view, or empty.
   * @param {ViewOptions} options
   * @param {StageListener} listener
   */
  constructor(host, address, options, listener) {
    this.#host = host;
    this.#address = address;
    this.#options = options;
    this.#listener = listener;
    const ready = address ? loadedViews.get(address) : board.createView;
    if (ready) this.#start(ready);
    else void this.#load();
    /** @param {number} now */
    const frame = (now) => {
      this.#request = requestAnimationFrame(frame);
      this.#use((view) => view.frame(now));
      listener.drew?.(now);
    };
    this.#request = requestAnimationFrame(frame);
  }

  /**
   * @param {State} state
   * @param {number} seat
   */
  push(state, seat) {
    this.#newest = { state, seat };
    this.#showNewest();
  }

  /** @param {ViewSettings} settings */
  configure(settings) {
    this.#options = { ...this.#options, settings };
    this.#use((view) => view.configure?.(settings));
  }

  steer() {
    this.#use((view) => view.steer?.());
  }

  stats() {
    return this.#use((view) => view.stats?.()) ?? {};
  }

  /** Whether the board is on show in place of the game's own view. */
  get fellBack() {
    return this.#showsBoard && this.#address !== '';
  }

  get hasCameras() {
    return this.#use((view) => view.hasCameras) === true;
  }

  close() {
    this.#closed = true;
    cancelAnimationFrame(this.#request);
    clearTimeout(this.#patience);
    this.#stop();
  }

  async #load() {
    this.#patience = setTimeout(() => this.#fallBack('is still loading'), patienceMilliseconds);
    try {
      const createView = await loadView(this.#address);
      if (!this.#closed) this.#start(createView);
    } catch (error) {
      if (!this.#closed) this.#fail('did not load', error);
    }
    clearTimeout(this.#patience);
  }

  /** @param {CreateView} createView */
  #start(createView) {
    this.#stop();
    const element = (this.#element = make('div', { className: 'host' }));
    this.#host.append(element);
    this.#showsBoard = createView === board.createView;
    // A timer or a listener that a view leaves behind must not steer.
    /** @type {ViewOptions['sendInput']} */
    const sendInput = (input) => (element === this.#element ? this.#options.sendInput(input) : 0);
    try {
      this.#view = createView(element, { ...this.#options, sendInput });
      if (!this.#view) throw new TypeError('createView returned no view');
    } catch (error) {
      return this.#fail('did not start', error);
    }
    this.#showNewest();
  }

  #stop() {
    const [view, element] = [this.#view, this.#element];
    this.#view = this.#element = null;
    try {
      view?.destroy();
    } catch (error) {
      console.error(error);
    }
    element?.remove();
  }

  #showNewest() {
    if (!this.#newest) return;
    const { state, seat } = this.#newest;
    this.#use((view) => view.push(state, seat));
    if (!this.#showsBoard || !state.terrain || this.#askedForBoards) return;
    this.#askedForBoards = true;
    this.#listener.needsBoards();
  }

  /**
   * @template T
   * @param {(view: View) => T} call
   */
  #use(call) {
    try {
      return this.#view ? call(this.#view) : undefined;
    } catch (error) {
      if (this.#showsBoard) throw error;
      this.#fail('stopped working', error);
      return undefined;
    }
  }

  /**
   * @param {string} what
   * @param {unknown} error It goes to the console, for the view's author.
   */
  #fail(what, error) {
    console.error(`The game's view ${what}:`, error);
    this.#fallBack(what);
  }

  /** @param {string} what */
  #fallBack(what) {
    this.#options.onNotice(`Showing the plain board: this game's own view ${what}.`);
    if (!this.#showsBoard) this.#start(board.createView);
  }
}
