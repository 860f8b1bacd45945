/** @import { State } from '../../../wsbridge/web/protocol.js' */
/** @import { BoardInput, Intent } from '../../../wsbridge/web/view.js' */
/** @import { Point } from './math.js' */
import { Button, tankOf } from './entities.js';
import { Gun } from './gun.js';
import { TURN } from './math.js';
import { Predictor } from './predictor.js';

/** Directions that a stick can give. With fewer, a trembling thumb sends less. */
const COURSES = 32;
const AIMS = 1024;

/** Sends the player's inputs when they change, and predicts what they will do. */
export class Pilot {
  predictor = new Predictor();
  gun = new Gun();
  /** @type {BoardInput | null} */
  input = null;
  #send;
  #sentAt = -Infinity;
  #spell = '';

  /** @param {(input: BoardInput) => number} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {State} state
   * @param {number} seat
   * @param {number} clock in ticks
   */
  receive(state, seat, clock) {
    const spell = `${seat} ${state.round} ${state.phase}`;
    if (spell !== this.#spell) {
      this.#spell = spell;
      this.input = null;
      this.predictor.reset();
    }
    const { tick, terrain } = state;
    const score = state.scores.find((entry) => entry.seat === seat);
    if (!score || !terrain) return;
    const tank = state.phase === 'playing' ? tankOf(state, seat) : undefined;
    this.predictor.receive({ tick, terrain, tank, ack: score.ack, ackTicks: score.ack_ticks }, clock);
    this.gun.receive(this.predictor.base);
  }

  /**
   * A player's camera never turns, so a direction on the screen is the same on the board.
   * @param {Intent} intent
   * @param {Point | null} target from the tank to what the mouse points at
   * @param {number} clock in ticks
   * @param {number} [tick] of the state in which the others are drawn
   */
  steer(intent, target, clock, tick) {
    const last = this.input;
    const keyed = intent.aim.x !== 0 || intent.aim.y !== 0;
    let [move_x, move_y] = quantise(intent.move, COURSES);
    const [aim_x, aim_y] = quantise(keyed ? intent.aim : (target ?? intent.aim), AIMS);
    // A stop always goes out, since no frame follows it in a hidden tab.
    if (last && (move_x || move_y) && !this.predictor.canTurn(clock)) ({ move_x, move_y } = last);
    const buttons = (intent.buttons & ~Button.ASSIST) | (keyed ? Button.ASSIST : 0);

    const urgent = !last || move_x !== last.move_x || move_y !== last.move_y || buttons !== last.buttons;
    const aimed = (aim_x || aim_y) && (aim_x !== last?.aim_x || aim_y !== last.aim_y);
    if (!urgent && !(aimed && clock >= this.#sentAt + 1)) return;
    this.input = { move_x, move_y, aim_x, aim_y, buttons, tick };
    this.#sentAt = clock;
    this.predictor.sent(this.#send(this.input), this.input, clock);
    this.gun.pull((buttons & Button.FIRE) !== 0);
  }
}

/** @type {(direction: Point, count: number) => number[]} */
function quantise({ x, y }, count) {
  if (x === 0 && y === 0) return [0, 0];
  const angle = (Math.round((Math.atan2(y, x) / TURN) * count) * TURN) / count;
  return [Math.round(Math.cos(angle) * 1000) | 0, Math.round(Math.sin(angle) * 1000) | 0];
}
