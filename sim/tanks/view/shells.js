/** @import { Entity } from '../../../wsbridge/web/protocol.js' */
/** @import { Arena } from './arena.js' */
/** @import { Point } from './math.js' */
/** @import { Body } from './movement.js' */
/** @import { Color } from './palette.js' */
/** @import { Tank } from './tank.js' */
import { ahead, ease } from './math.js';

/** @typedef {Point & {color: Color, tail: Point}} Shell */

/** From a tank's centre to the end of its barrel, in board pixels. */
export const MUZZLE = 2.1;

const LONGEST_TAIL = 3.6;
/** A stand-in flies a little slowly, in board pixels a second, so that the real shell can catch up. */
const STAND_IN_SPEED = 20;
const STAND_IN_LIFE = 0.6;

/**
 * The shells in the picture. The player's own leave the barrel at once, as
 * stand-ins, and ease on to the server's shell when it appears.
 */
export class Shells {
  /** @type {Shell[]} */
  drawn = [];
  /** @type {{from: Point, angle: number, age: number, color: Color, confirmed?: boolean}[]} */
  #standIns = [];
  /** @type {Map<number, {start: Point, lead: Point, bounces: number}>} */
  #flights = new Map();

  /** Takes the server's word of a shot by the player, and reports whether it has been shown already. */
  confirm() {
    const standIn = this.#standIns.find(({ confirmed }) => !confirmed);
    if (standIn) standIn.confirmed = true;
    return standIn !== undefined;
  }

  /** @param {Tank} tank */
  launch(tank) {
    this.#standIns.push({ from: { x: tank.x, y: tank.y }, angle: tank.aim, age: 0, color: tank.color });
  }

  /**
   * @param {{entity: Entity, body: Body, color: Color, mine: boolean}[]} shells the server's
   * @param {Arena} arena
   * @param {number} seconds since the last frame
   */
  update(shells, arena, seconds) {
    const early = this.#standIns.map(({ from, angle, age, color }) => {
      const at = arena.reach(from, ahead({ x: 0, y: 0 }, angle, MUZZLE + age * STAND_IN_SPEED));
      return { ...at, color, tail: tailTowards(at, ahead(from, angle, MUZZLE)) };
    });
    const flights = new Map();
    this.drawn = shells.map(({ entity, body, color, mine }) => {
      let flight = this.#flights.get(entity.id);
      if (flight?.bounces !== entity.value) {
        const standIn = mine && !flight && this.#standIns.shift() && early.shift();
        const lead = standIn ? { x: standIn.x - body.x, y: standIn.y - body.y } : { x: 0, y: 0 };
        flight = { start: body, lead, bounces: entity.value };
      }
      flights.set(entity.id, flight);
      const { x, y } = arena.reach(body, flight.lead);
      flight.lead.x *= 1 - ease(seconds, 0.35);
      flight.lead.y *= 1 - ease(seconds, 0.35);
      return { x, y, color, tail: tailTowards({ x, y }, flight.start) };
    });
    this.drawn.push(...early.filter((shell) => !shell.blocked));
    this.#flights = flights;
    for (const standIn of this.#standIns) standIn.age += seconds;
    // A confirmed shot that has no shell hit something at once.
    this.#standIns = this.#standIns.filter(({ age, confirmed }) => !confirmed && age < STAND_IN_LIFE);
  }
}

/** @type {(at: Point, start: Point) => Point} */
function tailTowards(at, start) {
  const [x, y] = [start.x - at.x, start.y - at.y];
  const share = Math.min(1, LONGEST_TAIL / Math.hypot(x, y));
  return { x: x * share, y: y * share };
}
