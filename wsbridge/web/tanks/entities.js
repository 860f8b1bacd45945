// What the numbers in a tanks state mean.

/** @import { Entity, State } from '../protocol.js' */
/** @import { Body } from './movement.js' */
import { TURN, mix } from './math.js';
import { TUNING, turnBetween } from './movement.js';

/** A tank's flags. Its value is its health, and its timer the ticks until it can fire. */
export const Flag = { SHIELD: 1, RAPID: 2, CARRIER: 32, CHARGE: 64 };

export const Button = { FIRE: 1, ASSIST: 2, BOOST: 4 };

/** @type {(state: State, seat: number) => Entity | undefined} */
export const tankOf = (state, seat) => state.entities.find((entity) => entity.kind === 'tank' && entity.seat === seat);

/**
 * Finds a body part of the way between two ticks, in board pixels and radians.
 * @type {(from: Body, to?: Body, share?: number) => Body}
 */
export function pose(from, to = from, share = 0) {
  const length = (/** @type {keyof Body} */ key) => mix(from[key], to[key], share) / TUNING.pixel;
  const angle = (/** @type {keyof Body} */ key) =>
    ((from[key] + turnBetween(from[key], to[key]) * share) * TURN) / TUNING.fullTurn;
  return { x: length('x'), y: length('y'), vx: length('vx'), vy: length('vy'), heading: angle('heading'), aim: angle('aim') };
}
