// The browser's history, as a list of places that each keep their scroll position.

import { addressOf, placeAt } from '../place.js';
import { byId } from '../ui/dom.js';

/** @import { Place } from '../place.js' */

// Safari throws if a page changes its address more than 100 times in 30 s.
const writeMilliseconds = 500;

export class History {
  place = placeAt(location.href);
  /** @type {{index: number, from: string, scroll: number}} `from` is the page of the entry before, if that is ours. */
  entry = { index: 0, from: '', scroll: 0, ...history.state };
  #timer = 0;
  #unwritten = false;
  #restoring = false;
  #allowed = false;

  /**
   * @param {(move: () => void) => boolean} holds Is asked at Back and Forward. If it holds the page
   *   where it is, it may call `move` later.
   * @param {() => void} moved
   */
  constructor(holds, moved) {
    history.scrollRestoration = 'manual';
    this.#write();
    addEventListener('popstate', ({ state }) => {
      const place = placeAt(location.href);
      // A hash that was typed makes an entry with no state, unless it is the one that was there.
      const typed = addressOf(place) === addressOf(this.place) ? this.entry : { index: this.entry.index + 1, from: this.place.page, scroll: 0 };
      const entry = state?.index >= 0 ? state : typed;
      const steps = entry.index - this.entry.index;
      if (steps === 0) return this.#write();
      this.#cancelWrite();
      if (!this.#allowed && holds(() => this.go(steps))) return history.go(-steps);
      this.#allowed = false;
      [this.place, this.entry] = [place, entry];
      this.#write();
      moved();
    });

    addEventListener('scroll', () => {
      if (this.#restoring) return;
      this.entry.scroll = scrollY;
      this.#writeSoon();
    });
    // A page is too short for its position until its content has come.
    new ResizeObserver(() => this.#restoring && this.restoreScroll()).observe(byId('site'));
    for (const gesture of ['wheel', 'pointerdown', 'keydown']) addEventListener(gesture, () => (this.#restoring = false), { passive: true });
  }

  /** @param {number} steps Back or forward, with no question asked. */
  go(steps) {
    if (this.#allowed) return; // one is under way
    this.#allowed = true;
    this.#write();
    history.go(steps);
  }

  /** @param {Place} place It gets a new entry, unless it is the present one. */
  push(place) {
    if (addressOf(place) === addressOf(this.place)) return this.replace(place);
    this.#write();
    this.#allowed = false;
    const { index } = this.entry;
    this.entry = { index: index + 1, from: this.place.page, scroll: 0 };
    this.place = place;
    if (!this.#store('pushState')) this.entry = { index, from: '', scroll: 0 };
  }

  /** @param {Place} place */
  replace(place) {
    if (place.page !== this.place.page) this.entry.scroll = 0;
    this.place = place;
    this.#write();
  }

  /**
   * Replaces the present place with one on the same screen.
   * @param {Place} place
   * @param {boolean} often Whether such a change comes on every frame, and so may wait.
   */
  amend(place, often) {
    if (addressOf(place) === addressOf(this.place) && !this.#unwritten) return;
    this.place = place;
    if (often || this.#allowed) this.#writeSoon();
    else this.#write();
  }

  restoreScroll() {
    scrollTo(0, this.entry.scroll);
    this.#restoring = scrollY < this.entry.scroll - 1;
  }

  #writeSoon() {
    this.#unwritten = true;
    if (this.#timer || this.#allowed) return;
    this.#write();
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      if (this.#unwritten) this.#writeSoon();
    }, writeMilliseconds);
  }

  /** @param {'pushState' | 'replaceState'} how Where the browser refuses it, the place is only in memory. */
  #store(how) {
    try {
      history[how](this.entry, '', location.pathname + addressOf(this.place).replace(/^#\/front$/, ''));
      return true;
    } catch {
      return false;
    }
  }

  #cancelWrite() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #write() {
    this.#cancelWrite();
    this.#unwritten = !this.#store('replaceState');
  }
}
