// A server and a link on a fake clock, which counts milliseconds.

import { advance } from '../../../../../sim/tanks/view/movement.js';

export const TICK = 1000 / 30;

/** Seeded numbers from 0 to 1. */
export const seeded = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** One direction of a connection. It delays messages, and keeps them in order. */
export class Pipe {
  #queue = [];

  constructor(delay) {
    this.delay = delay;
  }

  send(message, now) {
    this.#queue.push({ message, due: now + this.delay() });
  }

  *arrivals(now) {
    while (this.#queue[0]?.due <= now) yield this.#queue.shift().message;
  }
}

/** One tank on a wide floor. As in a room, a tick applies one change of move. */
export class Server {
  terrain = { columns: 400, rows: 400, tile_size: 2, tiles: '.'.repeat(400 * 400) };
  body = { x: 102400, y: 102400, vx: 0, vy: 0, heading: 0, aim: 0, cooldown: 0 };
  round = 1;
  #tick = 5000;
  #waiting = [];
  #held = { seq: 0 };
  #heldTicks = 0;

  input(input) {
    const last = this.#waiting.at(-1);
    const movesLike = ({ move_x, move_y }) => last?.move_x === move_x && last?.move_y === move_y;
    if (movesLike(input) || (this.#waiting.length === 1 && movesLike(this.#held))) {
      input = { ...input, tapped: last.tapped | last.buttons };
      this.#waiting.pop();
    }
    this.#waiting.push(input);
  }

  nextRound() {
    this.round++;
    this.#waiting = [];
    this.#held = { seq: this.#held.seq };
  }

  step() {
    if (this.#waiting.length > 0) [this.#held, this.#heldTicks] = [this.#waiting.shift(), 0];
    const tapped = this.#heldTicks === 0 ? this.#held.tapped : 0;
    this.body = advance(this.body, { ...this.#held, buttons: this.#held.buttons | tapped }, this.terrain);
    return {
      tick: ++this.#tick,
      phase: 'playing',
      round: this.round,
      terrain: this.terrain,
      entities: [{ ...this.body, id: 1, kind: 'tank', seat: 1, flags: 0, timer: 0 }],
      scores: [{ seat: 1, ack: this.#held.seq, ack_ticks: ++this.#heldTicks }],
    };
  }
}
