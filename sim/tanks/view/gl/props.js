// Stages what lies or stands in the arena.

/** @import { Arrival, Banner, Beam, Mine, Pickup, Target, Things } from '../things.js' */
/** @import { Stage } from './stage.js' */
import { GUN_HEIGHT } from '../camera.js';
import { TURN, ahead } from '../math.js';
import { FLAME } from '../palette.js';
import { BASE_REACH, MINE_REACH } from '../things.js';
import { Shape } from './sprites.js';

/** @type {(set: Stage, things: Things) => void} */
export function addThings(set, things) {
  for (const base of things.bases) addBase(set, base);
  for (const pickup of things.pickups) addPickup(set, pickup);
  for (const target of things.targets) addTarget(set, target);
  for (const mine of things.mines) addMine(set, mine);
  for (const arrival of things.arrivals) addArrival(set, arrival);
  for (const flag of things.flags) addFlag(set, flag);
  for (const beam of things.beams) addBeam(set, beam);
}

/** @type {(set: Stage, pickup: Pickup) => void} */
function addPickup({ models, sprites, sway }, pickup) {
  const { x, y, color } = pickup;
  models[pickup.kind].add(x, 1.5 + Math.sin(sway * 2.4) * 0.2, y, sway * 1.8, 0, 0.45, 1.15, 1.15, ...color.rgb, 0);
  sprites.add(Shape.POOL, pickup, 0.03, 2.8, color, 0.4);
  sprites.add(Shape.RING, pickup, 0.03, 1.4, color, 0.8);
  sprites.add(Shape.HAZE, pickup, 1.5, 1.7, color, 0.2);
}

/** @type {(set: Stage, target: Target) => void} */
function addTarget({ models, sprites, lights, sway }, target) {
  const { x, y, color, reach, variant } = target;
  sprites.add(Shape.RING, target, 0.04, reach, color, 1);
  if (variant === 'next') return;
  sprites.add(Shape.POOL, target, 0.03, reach * 2, color, 0.6);
  if (variant === 'aim') return sprites.add(Shape.GLOW, target, GUN_HEIGHT, reach, color, 1.4);
  lights.push({ x, y, reach: 6, power: 0.8, color });
  if (variant === 'ram') return sprites.add(Shape.RING, target, 1, reach, color, 1);
  models.gunner.add(x, GUN_HEIGHT, y, sway, 0, 0.3, 1, 1.6, ...color.rgb, 0);
  if (variant === 'bounce') sprites.add(Shape.BUBBLE, target, GUN_HEIGHT, reach + 0.3, color, 0.8);
}

/**
 * One that the player would set off shows how near is too near.
 * @type {(set: Stage, mine: Mine) => void}
 */
function addMine({ models, sprites, sway }, mine) {
  const size = mine.armed ? 1.2 : 0.8;
  models.mines.add(mine.x, 0.3, mine.y, TURN / 8, 0, 0, size, size, ...mine.color.rgb, 0);
  sprites.add(Shape.POOL, mine, 0.03, 2, mine.color, 0.4);
  if (!mine.armed) return;
  sprites.add(Shape.GLOW, mine, 0.8, 0.45, FLAME, 0.9 + Math.sin(sway * 8) * 0.3);
  if (mine.hostile) sprites.add(Shape.RING, mine, 0.04, MINE_REACH, mine.color, 0.45);
}

/** @type {(set: Stage, arrival: Arrival) => void} */
function addArrival({ sprites }, arrival) {
  sprites.add(Shape.RING, arrival, 0.04, 1.5 + arrival.left * 2.5, arrival.color, 1);
  sprites.add(Shape.POOL, arrival, 0.03, 3, arrival.color, 0.8 - arrival.left * 0.5);
}

/** @type {(set: Stage, base: Banner) => void} */
function addBase({ models, sprites }, base) {
  sprites.add(Shape.POOL, base, 0.03, BASE_REACH * 1.6, base.color, 0.4);
  sprites.add(Shape.RING, base, 0.04, BASE_REACH, base.color, 1);
  for (let corner = 0.5; corner < 4; corner++) {
    const { x, y } = ahead(base, (corner * TURN) / 4, BASE_REACH + 0.5);
    models.shard.add(x, 0.1, y, (corner * TURN) / 4, 0, 0, 0.45, 0.4, ...base.color.rgb, 0.2);
  }
}

/** @type {(set: Stage, flag: Banner) => void} */
function addFlag({ models, sprites, lights, sway }, flag) {
  const { x, y, color, state } = flag;
  models.flag.add(x, state === 'carried' ? 1.2 : 0, y, Math.sin(sway * 3) * 0.25, state === 'dropped' ? -0.5 : 0, 0.45, 1, 1, ...color.rgb, 0);
  sprites.add(Shape.RING, flag, 0.05, state === 'carried' ? 3.3 : 1.6, color, 1);
  lights.push({ x, y, reach: 8, power: 1, color });
}

/** @type {(set: Stage, beam: Beam) => void} */
function addBeam({ sprites, lights }, beam) {
  const { angle, length, color, fired } = beam;
  const step = ahead({ x: 0, y: 0 }, angle, fired ? 1.6 : 0.5);
  for (let distance = 2; distance < length - 1; distance += fired ? 0.8 : 1.4) {
    const at = ahead(beam, angle, distance);
    sprites.add(Shape.GLOW, at, GUN_HEIGHT, fired ? 0.8 : 0.25, color, 0.9, step.x, 0, step.y);
  }
  if (fired) lights.push({ ...ahead(beam, angle, length / 2), reach: 6 + length / 2, power: 2, color });
}
