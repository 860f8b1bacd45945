/** @import { State } from '../../../wsbridge/web/protocol.js' */
import { clamp, ease, mix } from './math.js';

/** States kept while nothing is drawn, as in a hidden tab. */
const KEPT = 40;
/** In ticks: the most that the picture trails by, and runs on without news. */
const LONGEST_DELAY = 8;
const LONGEST_GUESS = 2;
/** What happened more ticks ago than this is not worth a flash or a sound. */
const STALE = 20;

/**
 * Plays states back at an even pace, as little behind their arrival as the
 * link's gaps and jitter allow.
 */
export class Timeline {
  /** @type {State[]} */
  #states = [];
  /** The clock minus the tick number, for a state that comes promptly. */
  #origin = Infinity;
  #cursor = 0;
  #clock = 0;
  /** How many ticks the picture trails by. */
  delay = 1.5;

  /** The tick that the picture is nearest to. */
  get tick() {
    return Math.round(this.#cursor);
  }

  /**
   * @param {State} state
   * @param {number} clock the time, in ticks
   */
  push(state, clock) {
    const newest = this.#states.at(-1);
    const origin = clock - state.tick;
    this.#origin = origin < this.#origin ? origin : mix(this.#origin, origin, 0.02);
    if (newest) {
      const needed = clamp(clock - this.#origin - newest.tick + 0.3, 1, LONGEST_DELAY);
      this.delay = mix(this.delay, needed, needed > this.delay ? 0.4 : 0.02);
    }
    this.#states.push(state);
    if (this.#states.length > KEPT) this.#states.shift();
  }

  /**
   * Moves on to a time. The picture is `ticks` after `from`, on the way to `to`
   * if that has come.
   * @param {number} clock the time, in ticks
   * @param {(before: State, after: State) => void} passed called for each state that is reached
   */
  advance(clock, passed) {
    const states = this.#states;
    const elapsed = clock - this.#clock;
    const target = clock - this.#origin - this.delay;
    const steady = this.#cursor + elapsed;
    const lost = Math.abs(target - steady) > LONGEST_DELAY;
    const next = lost ? target : Math.max(this.#cursor, mix(steady, target, ease(elapsed, 8)));
    this.#cursor = clamp(next, states[0].tick, states[states.length - 1].tick + LONGEST_GUESS);
    this.#clock = clock;
    while (states.length > 1 && states[1].tick <= this.#cursor) {
      if (this.#cursor - states[1].tick < STALE) passed(states[0], states[1]);
      states.shift();
    }
    return { from: states[0], to: states.at(1), ticks: this.#cursor - states[0].tick };
  }
}
