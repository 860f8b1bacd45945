/** @import { Entity } from '../../../wsbridge/web/protocol.js' */
import { Flag } from './entities.js';
import { clamp } from './math.js';

/** In ticks. They time only the flash and the reticle: the server does the firing. */
const RELOAD = 22;
const RAPID_RELOAD = 10;
/** @type {Record<string, number>} */
const WEAPON_RELOADS = { scatter: 31, beam: 23 };

/** Guesses when the player's gun fires, so that the shot is seen and heard at once. */
export class Gun {
  #armed = false;
  #held = false;
  #queued = false;
  #loadedAt = 0;
  #reload = RELOAD;

  /** @param {{tank: Entity, step: number} | null} base */
  receive(base) {
    this.#armed = base !== null;
    if (!base) {
      this.#loadedAt = 0;
      return;
    }
    const reload = WEAPON_RELOADS[base.tank.variant] ?? RELOAD;
    this.#reload = base.tank.flags & Flag.RAPID ? Math.floor((reload * RAPID_RELOAD) / RELOAD) : reload;
    if (base.tank.timer === 0) return;
    const loadedAt = base.step + base.tank.timer - 1;
    // The server has fired a shot that no frame came in time for.
    if (loadedAt > this.#loadedAt + this.#reload / 2) this.#queued = false;
    this.#loadedAt = Math.max(this.#loadedAt, loadedAt);
  }

  /** @param {boolean} down */
  pull(down) {
    this.#queued ||= this.#armed && down && !this.#held;
    this.#held = down;
  }

  /**
   * Fires if it should, and reports whether it did.
   * @param {number} clock in ticks
   */
  fire(clock) {
    this.#queued &&= this.#armed;
    if (!this.#armed || clock < this.#loadedAt || !(this.#held || this.#queued)) return false;
    this.#queued = false;
    this.#loadedAt = Math.floor(clock) + this.#reload;
    return true;
  }

  /**
   * The share of the reload that is left.
   * @param {number} clock in ticks
   */
  reloading(clock) {
    return clamp((this.#loadedAt - clock) / this.#reload, 0, 1);
  }
}
