// What the numbers in a tanks state mean.

/** @import { Entity, State } from '../../../wsbridge/web/protocol.js' */
/** @import { Body } from './movement.js' */
/** @import { Color } from './palette.js' */
import { TURN, mix } from './math.js';
import { TUNING, turnBetween } from './movement.js';
import { MAGENTA, WHITE, color } from './palette.js';

/** A tank's flags. Its value is its health, and its timer the ticks until it can fire. */
export const Flag = { SHIELD: 1, RAPID: 2, BOOST: 16, CARRIER: 32, CHARGE: 64 };

export const Button = { FIRE: 1, ASSIST: 2, BOOST: 4 };

/** @type {(state: State, seat: number) => Entity | undefined} */
export const tankOf = (state, seat) => state.entities.find((entity) => entity.kind === 'tank' && entity.seat === seat);

/** @param {Entity} entity */
export const isVehicle = ({ kind }) => kind === 'tank' || kind === 'drone';

/**
 * What has no seat is the drones'.
 * @type {(state: State, seat: number) => Color}
 */
export function seatColor(state, seat) {
  const score = state.scores.find((entry) => entry.seat === seat);
  return seat === 0 ? MAGENTA : score ? color(score.color) : WHITE;
}

/** @param {number} length */
export const pixels = (length) => length / TUNING.pixel;

/** @param {number} angle */
export const radians = (angle) => (angle * TURN) / TUNING.fullTurn;

/**
 * Finds a body part of the way between two ticks, in board pixels and radians.
 * @type {(from: Body, to?: Body, share?: number) => Body}
 */
export function pose(from, to = from, share = 0) {
  const length = (/** @type {keyof Body} */ key) => pixels(mix(from[key], to[key], share));
  const angle = (/** @type {keyof Body} */ key) => radians(from[key] + turnBetween(from[key], to[key]) * share);
  return { x: length('x'), y: length('y'), vx: length('vx'), vy: length('vy'), heading: angle('heading'), aim: angle('aim') };
}
