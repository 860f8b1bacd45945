// Draws what lies or stands in the arena.

/** @import { Pickup, Things } from '../things.js' */
/** @import { Brush } from './brush.js' */
import { ahead } from '../math.js';
import { FLAME, WHITE } from '../palette.js';
import { BASE_REACH, MINE_REACH } from '../things.js';

/** @type {(left: number, top: number, width: number, height: number) => number[][]} */
const bar = (left, top, width, height) => [[left, top], [left + width, top], [left + width, top + height], [left, top + height]];

/** @type {Record<Pickup['kind'], number[][][]>} */
const ICONS = {
  repair: [bar(-0.7, -0.2, 1.4, 0.4), bar(-0.2, -0.7, 0.4, 1.4)],
  rapid: [-0.6, -0.14, 0.32].map((left) => bar(left, -0.55, 0.28, 1.1)),
  beam: [[[-0.75, 0.75], [-0.17, -0.17], [0.75, -0.75], [0.17, 0.17]]],
  scatter: [bar(-0.65, -0.55, 0.4, 0.4), bar(0.25, -0.55, 0.4, 0.4), bar(-0.2, 0.25, 0.4, 0.4)],
  mines: [[[0, -0.85], [0.3, -0.3], [0.85, 0], [0.3, 0.3], [0, 0.85], [-0.3, 0.3], [-0.85, 0], [-0.3, -0.3]]],
};

const MINE = [[-1, -1], [0, -0.5], [1, -1], [0.5, 0], [1, 1], [0, 0.5], [-1, 1], [-0.5, 0]];

/** @type {(brush: Brush, things: Things, sway: number) => void} */
export function drawUnderTanks({ glow, ring, dot, shape }, { bases, pickups, mines, arrivals, targets }, sway) {
  for (const base of bases) {
    dot(base, BASE_REACH, base.color, 0.15);
    ring(base, BASE_REACH, base.color, 1);
  }
  for (const target of targets) {
    const { reach, color, variant } = target;
    ring(target, reach, color, 1);
    if (variant === 'next') continue;
    glow(target, reach * 2, color, 0.5);
    ring(target, reach * (variant === 'ram' ? 0.9 : 0.65), color, 1);
    if (variant !== 'ram') dot(target, 0.55, color, 1);
  }
  for (const pickup of pickups) {
    glow(pickup, 2.8, pickup.color, 0.45);
    ring(pickup, 1.2 + Math.sin(sway * 4) * 0.1, pickup.color, 1);
    for (const corners of ICONS[pickup.kind]) shape(pickup, corners, pickup.color);
  }
  for (const mine of mines) {
    dot(mine, 0.6, mine.color, 1);
    if (!mine.armed) continue;
    shape(mine, MINE, mine.color);
    dot(mine, 0.3, FLAME, 1);
    if (mine.hostile) ring(mine, MINE_REACH, mine.color, 0.4);
  }
  for (const arrival of arrivals) {
    glow(arrival, 3, arrival.color, 1 - arrival.left * 0.6);
    ring(arrival, 1.5 + arrival.left * 2.5, arrival.color, 1);
  }
}

/** @type {(brush: Brush, things: Things) => void} */
export function drawOverTanks({ ring, streak, shape }, { flags, beams }) {
  for (const flag of flags) {
    ring(flag, flag.state === 'carried' ? 3 : 1.5, flag.color, 1);
    streak(flag, { x: 0, y: -3 }, 0.22, WHITE, 1);
    shape(flag, [[0.1, -3], [2.6, -2.2], [0.1, -1.4]], flag.color);
  }
  for (const beam of beams) {
    const { angle, length, color } = beam;
    const along = (/** @type {number} */ distance) => ahead({ x: 0, y: 0 }, angle, distance);
    if (beam.fired) {
      streak(beam, along(length), 1, color, 0.8);
      streak(beam, along(length), 0.35, WHITE, 1);
      continue;
    }
    for (let distance = 2; distance < length - 0.6; distance += 1.4) streak(ahead(beam, angle, distance), along(0.6), 0.18, color, 0.9);
  }
}
