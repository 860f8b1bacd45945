/** @import { Entity, Terrain } from '../../../wsbridge/web/protocol.js' */
/** @import { BoardInput } from '../../../wsbridge/web/view.js' */
/** @import { Body, Moving } from './movement.js' */
import { Button, Flag, pose } from './entities.js';
import { clamp, ease } from './math.js';
import { TUNING, advance, angleOf, turnBetween } from './movement.js';

/**
 * An input, with the local step from which it counts. Inputs in a row with the
 * same move and boost share a course.
 * @typedef {BoardInput & {seq: number, step: number, course: number}} Sent
 */

const IDLE = { move_x: 0, move_y: 0, aim_x: 0, aim_y: 0, buttons: 0 };

/** In ticks: the furthest that the picture runs ahead of the server, and how soon an error fades. */
const LONGEST_LEAD = 24;
const FADE = 4;
/** The picture is this far ahead of the clock, so that the very next frame shows a key's effect. */
const HEAD_START = 0.5;
/** An error of more board pixels than this is not smoothed over. */
const SNAP = 8;
/** Within this angle of a key's direction, the server chooses where the turret points. */
const ASSIST_CONE = TUNING.fullTurn / 6;

/**
 * Says where the player's own tank is now, by replaying on the newest state the
 * inputs that the server has yet to apply. Times are on a local clock, in ticks.
 */
export class Predictor {
  /** @type {Sent[]} */
  #history = [];
  /** @type {{tank: Entity, terrain: Terrain, step: number} | null} */
  #base = null;
  /** The local step minus the server's tick, which is measured once for each course. */
  #offset = 0;
  #measuredCourse = 0;
  #course = 0;
  #courseStep = -Infinity;
  #error = { x: 0, y: 0, clock: 0 };
  /** How far the newest state moved the prediction, in board pixels. */
  correction = 0;

  /** The newest state's tank, and the local step that it stands for. */
  get base() {
    return this.#base;
  }

  /**
   * Whether a change of move would count at once or in the next step. The server takes one a tick.
   * @param {number} clock
   */
  canTurn(clock) {
    return this.#courseStep <= clock;
  }

  /**
   * @param {number} seq
   * @param {BoardInput} input
   * @param {number} clock
   */
  sent(seq, input, clock) {
    const last = this.#history.at(-1);
    if (last?.move_x !== input.move_x || last.move_y !== input.move_y) {
      this.#course++;
      this.#courseStep = Math.max(Math.floor(clock), this.#courseStep + 1);
    } else if (input.buttons & ~last.buttons & Button.BOOST) {
      this.#course++;
    }
    this.#history.push({ ...input, seq, step: Math.max(Math.floor(clock), this.#courseStep), course: this.#course });
  }

  /** Forgets the inputs, as the server does between rounds. */
  reset() {
    this.#history = [];
    this.#base = null;
  }

  /**
   * @param {{tick: number, terrain: Terrain, ack: number, ackTicks: number, tank: Entity | undefined}} state
   *   Without a tank that can move, nothing is predicted.
   * @param {number} clock
   */
  receive({ tick, terrain, ack, ackTicks, tank }, clock) {
    const before = tank?.id === this.#base?.tank.id ? this.#replay(clock) : null;
    const step = this.#align(tick, ack, ackTicks, Math.floor(clock));
    this.#base = tank ? { tank, terrain, step } : null;
    const after = this.#replay(clock);

    const [dx, dy] = before && after ? [before.x - after.x, before.y - after.y] : [0, 0];
    const { x, y } = this.#fadedError(clock);
    const smooth = before && Math.hypot(x + dx, y + dy) < SNAP;
    this.#error = smooth ? { x: x + dx, y: y + dy, clock } : { x: 0, y: 0, clock };
    this.correction = Math.hypot(dx, dy);
  }

  /**
   * The tank to draw, in board pixels and radians.
   * @param {number} clock
   */
  at(clock) {
    const body = this.#replay(clock);
    const error = this.#fadedError(clock);
    return body && { ...body, x: body.x + error.x, y: body.y + error.y };
  }

  /** @param {number} clock */
  #fadedError(clock) {
    const left = 1 - ease(Math.max(0, clock - this.#error.clock), FADE);
    return { x: this.#error.x * left, y: this.#error.y * left };
  }

  /**
   * Finds the local step that a server tick stands for.
   * @param {number} tick
   * @param {number} ack
   * @param {number} ackTicks
   * @param {number} now the local step
   */
  #align(tick, ack, ackTicks, now) {
    this.#history = this.#history.filter((input) => input.seq >= ack);
    const applied = this.#history.find((input) => input.seq === ack);
    if (applied && applied.course !== this.#measuredCourse) {
      this.#measuredCourse = applied.course;
      this.#offset = applied.step + ackTicks - tick;
    }
    // A turn that is late must still be replayed from its start.
    const turn = this.#history.find((input) => input.course !== applied?.course);
    const step = Math.min(applied ? clamp(tick + this.#offset, now - LONGEST_LEAD, now) : now, turn?.step ?? now);
    this.#offset = step - tick;
    return step;
  }

  /** @param {number} clock */
  #replay(clock) {
    if (!this.#base) return null;
    const { tank, terrain, step: first } = this.#base;
    const end = clamp(clock + HEAD_START, first, first + 2 * LONGEST_LEAD);
    /** @type {Moving} */
    let body = tank;
    for (let step = first; ; step++) {
      const input = { ...(this.#history.findLast((sent) => sent.step <= step) ?? IDLE) };
      // The server counts a button that was down at any time in a tick.
      for (const sent of this.#history) if (sent.step === step) input.buttons |= sent.buttons & Button.BOOST;
      if (tank.flags & Flag.CHARGE || leavesAimToServer(input, body)) input.aim_x = input.aim_y = 0;
      const next = advance(body, input, terrain, (tank.flags & Flag.CARRIER) !== 0);
      if (step + 1 > end) return pose(body, next, end - step);
      body = next;
    }
  }
}

/** @type {(input: BoardInput, body: Body) => boolean} */
const leavesAimToServer = ({ aim_x, aim_y, buttons }, body) =>
  (buttons & Button.ASSIST) !== 0 && Math.abs(turnBetween(body.aim, angleOf(aim_x, aim_y))) < ASSIST_CONE;
