// A copy of the server's movement rule, in the same whole numbers. A test holds
// it to the vectors in sim/tanks/testdata/movement.json.

/** @import { Terrain } from '../../../wsbridge/web/protocol.js' */
/** @import { BoardInput } from '../../../wsbridge/web/view.js' */

/** @typedef {{x: number, y: number, vx: number, vy: number, heading: number, aim: number}} Body */
/** @typedef {Body & {cooldown: number}} Moving A body, with the ticks until it can boost. */

export const TUNING = {
  pixel: 256,
  fullTurn: 4096,
  hullHalf: 352,
  topSpeed: 88,
  carrySpeed: 66,
  glide: 78,
  slipSpeed: 56,
  hullTurn: 192,
  turretTurn: 224,
  boostSpeed: 208,
  boostGlide: 40,
  boostTime: 9,
  boostCooldown: 90,
};

const BOOST_BUTTON = 4;

const { pixel, fullTurn, hullHalf, topSpeed, carrySpeed, glide, slipSpeed, hullTurn, turretTurn } = TUNING;
const { boostSpeed, boostGlide, boostTime, boostCooldown } = TUNING;

/**
 * Divides as Go does, and never gives a negative zero.
 * @type {(a: number, b: number) => number}
 */
const divide = (a, b) => (a / b) | 0;

/**
 * Returns a body as it is one tick later.
 * @param {Moving} body
 * @param {BoardInput} input
 * @param {Terrain} terrain
 * @param {boolean} [carries] a flag
 * @returns {Moving}
 */
export function advance({ x, y, vx, vy, heading, aim, cooldown }, input, terrain, carries) {
  cooldown = Math.max(0, cooldown - 1);
  if (cooldown === 0 && input.buttons & BOOST_BUTTON) cooldown = boostCooldown;
  let [course, speed, kept] = [heading, 0, glide];
  if (input.move_x || input.move_y) {
    [course, speed] = [angleOf(input.move_x, input.move_y), carries ? carrySpeed : topSpeed];
    heading = turnTowards(heading, course, hullTurn);
  }
  if (cooldown > boostCooldown - boostTime) [speed, kept] = [boostSpeed, boostGlide];
  const [wantedX, wantedY] = [sine(course + fullTurn / 4, speed), sine(course, speed)];
  if (input.aim_x || input.aim_y) aim = turnTowards(aim, angleOf(input.aim_x, input.aim_y), turretTurn);
  vx = wantedX + divide((vx - wantedX) * kept, 100);
  vy = wantedY + divide((vy - wantedY) * kept, 100);

  while (vx !== 0 && blocks(terrain, x + vx, y)) vx = divide(vx, 2);
  x += vx;
  while (vy !== 0 && blocks(terrain, x, y + vy)) vy = divide(vy, 2);
  y += vy;

  if ((wantedX === 0) !== (wantedY === 0) && vx === 0 && vy === 0) [x, y] = slip(terrain, x, y, wantedX, wantedY);
  return { x, y, vx, vy, heading, aim, cooldown };
}

/**
 * Eases a body that has stopped against a corner sideways round it.
 * @type {(terrain: Terrain, x: number, y: number, wantedX: number, wantedY: number) => number[]}
 */
function slip(terrain, x, y, wantedX, wantedY) {
  const [sideX, sideY] = [Math.min(1, Math.abs(wantedY)), Math.min(1, Math.abs(wantedX))];
  const opening = [pixel, -pixel, 2 * pixel, -2 * pixel].find(
    (offset) => !blocks(terrain, x + wantedX + sideX * offset, y + wantedY + sideY * offset),
  );
  const step = slipSpeed * Math.sign(opening ?? 0);
  const [nextX, nextY] = [x + sideX * step, y + sideY * step];
  return blocks(terrain, nextX, nextY) ? [x, y] : [nextX, nextY];
}

/** @type {(terrain: Terrain, x: number, y: number) => boolean} */
function blocks({ columns, rows, tile_size, tiles }, x, y) {
  const tile = tile_size * pixel;
  const [left, top, right, bottom] = [x - hullHalf, y - hullHalf, x + hullHalf - 1, y + hullHalf - 1];
  if (left < 0 || top < 0 || right >= columns * tile || bottom >= rows * tile) return true;
  for (let row = divide(top, tile); row <= divide(bottom, tile); row++) {
    for (let column = divide(left, tile); column <= divide(right, tile); column++) {
      if (tiles[row * columns + column] !== '.') return true;
    }
  }
  return false;
}

/**
 * The angle of a direction that is not zero.
 * @type {(x: number, y: number) => number}
 */
export function angleOf(x, y) {
  const [across, down] = [Math.abs(x), Math.abs(y)];
  const ratio = divide(Math.min(across, down) * 1024, Math.max(across, down));
  let angle = divide(ratio * (512 * 1024 + 178 * (1024 - ratio)), 1024 * 1024);
  if (down > across) angle = fullTurn / 4 - angle;
  if (x < 0) angle = fullTurn / 2 - angle;
  if (y < 0) angle = -angle;
  return angle & (fullTurn - 1);
}

/** @type {(angle: number, length: number) => number} */
function sine(angle, length) {
  const half = fullTurn / 2;
  const arc = (angle & (half - 1)) * (half - (angle & (half - 1)));
  return divide((angle & half ? -length : length) * 4 * arc, (5 * half * half) / 4 - arc);
}

/** @type {(from: number, to: number, limit: number) => number} */
function turnTowards(from, to, limit) {
  return (from + Math.max(-limit, Math.min(limit, turnBetween(from, to)))) & (fullTurn - 1);
}

/**
 * The shorter turn, with clockwise positive.
 * @type {(from: number, to: number) => number}
 */
export function turnBetween(from, to) {
  return ((to - from + fullTurn / 2) & (fullTurn - 1)) - fullTurn / 2;
}
