// Turns the world into instances of models and sprites.

/** @import { Light, Particle } from '../effects.js' */
/** @import { Shell } from '../shells.js' */
/** @import { Tank } from '../tank.js' */
/** @import { World } from '../world.js' */
/** @import { Solids } from './solids.js' */
/** @import { Sprites } from './sprites.js' */
import { GUN_HEIGHT } from '../camera.js';
import { ahead } from '../math.js';
import { barrelsOf } from '../outlines.js';
import { AMBER, CYAN, NIGHT, WHITE } from '../palette.js';
import { addThings } from './props.js';
import { Shape } from './sprites.js';

/** @typedef {{models: Solids['models'], sprites: Sprites, lights: Light[], sway: number}} Stage */

const COVER_HEIGHT = 1.6;

/**
 * @param {World} world
 * @param {Solids['models']} models
 * @param {Sprites} sprites
 * @returns {Light[]} those that matter most first
 */
export function stage(world, models, sprites) {
  /** @type {Stage} */
  const set = { models, sprites, lights: [], sway: world.sway };
  models.walls.add(0, 0, 0, 0, 0, 0, 1, 1, ...CYAN.rgb, 0);
  addPylons(set, world.arena);
  for (const cover of world.arena.covers) addCover(set, cover, world.arena.tileSize);
  for (const particle of world.effects.particles) addParticle(set, particle);
  addThings(set, world.things);
  for (const tank of world.tanks.values()) addTank(set, tank);
  for (const shell of world.shells.drawn) addShell(set, shell);
  for (const dot of world.sight) sprites.add(Shape.GLOW, dot, GUN_HEIGHT, 0.16, WHITE, dot.strength * 0.8);

  const { x, y } = world.focus;
  const worth = (/** @type {Light} */ light) => (light.power * light.reach) / (8 + Math.hypot(light.x - x, light.y - y));
  return set.lights.sort((a, b) => worth(b) - worth(a));
}

/**
 * None stands on the near side, where it would hide the game.
 * @type {(set: Stage, arena: World['arena']) => void}
 */
function addPylons({ models, sprites }, { width, height, tileSize }) {
  for (const [across, down] of [[0, 0], [1 / 3, 0], [2 / 3, 0], [1, 0], [0, 0.5], [1, 0.5]]) {
    const at = { x: across * (width + tileSize) - tileSize / 2, y: down * (height + tileSize) - tileSize / 2 };
    models.pylon.add(at.x, 0, at.y, 0, 0, 0, 1, 1, ...CYAN.rgb, 0);
    sprites.add(Shape.HAZE, at, 4.8, 1.7, CYAN, 0.4);
  }
}

/**
 * Damaged cover sinks, leans and reddens.
 * @type {(set: Stage, cover: World['arena']['covers'][number], size: number) => void}
 */
function addCover({ models }, { x, y, damage, color }, size) {
  const [lean, twist] = [Math.sin(x * 7 + y * 3) * damage * 0.3, Math.cos(x * 5 + y * 11) * damage * 0.35];
  const [width, height] = [size * (1 - damage * 0.14), COVER_HEIGHT * (1 - damage * 0.45)];
  models.crate.add(x, -damage * 0.15, y, twist, lean, twist * 0.5, width, height, ...color.rgb, 0);
  if (damage === 0) return;
  for (let i = 0; i < 3; i++) {
    const rubble = ahead({ x, y }, x + y + i * 2.2, size * 0.55);
    models.shard.add(rubble.x, 0.12, rubble.y, i + x, 0, 0, 0.3, 0.35, ...color.rgb, 0);
  }
}

/** @type {(set: Stage, tank: Tank) => void} */
function addTank({ models, sprites, sway }, tank) {
  const { x, y, heading, aim, pitch, roll, color, flash, thrust } = tank;
  const [r, g, b] = color.rgb;
  const hover = 0.72 + Math.sin(sway * 3.1 + tank.seat) * 0.06;
  const gun = ahead(tank, aim, -tank.recoil * 0.45);
  models[tank.drone ?? 'hull'].add(x, hover, y, heading, pitch, roll, 1, 1, r, g, b, flash);
  if (tank.finned) models.fins.add(x, hover, y, heading, pitch, roll, 1, 1, r, g, b, flash);
  const barrels = barrelsOf(tank.variant);
  if (barrels.length > 0) models.turret.add(x, hover + 0.62, y, aim, 0, 0, 1, 1, r, g, b, flash);
  for (const [turn, length] of barrels) {
    models.barrel.add(gun.x, hover + 0.62, gun.y, aim + turn, 0, 0, length, 1, ...(tank.gunColor ?? color).rgb, flash);
  }
  if (tank.charging) sprites.add(Shape.GLOW, ahead(tank, aim, 2.9), hover + 0.62, 1, color, 1.3);

  sprites.add(Shape.POOL, tank, 0.03, 3.6, color, 0.42);
  sprites.add(Shape.SHADOW, { x: x + 0.3, y: y - 0.2 }, 0.03, 2.1, NIGHT, 0.85);
  if (tank.mine) sprites.add(Shape.RING, tank, 0.04, 2.7, WHITE, 0.55);
  const flame = ahead({ x: 0, y: 0 }, heading, (tank.boosting ? -2.6 : -thrust) * (1.9 + Math.sin(sway * 47) * 0.25));
  for (const side of tank.drone ? [0] : [-1.08, 1.08]) {
    const nozzle = ahead(ahead(tank, heading, -1.55), heading + Math.PI / 2, side);
    sprites.add(Shape.GLOW, nozzle, hover + side * roll, 0.42 + thrust * 0.1, color, 0.45 + thrust * 0.3, flame.x, 0, flame.y);
  }
  if (tank.shield > 0) sprites.add(Shape.BUBBLE, tank, 1, 2.4, CYAN, tank.shield * (0.8 + Math.sin(sway * 9) * 0.12));
}

/** @type {(set: Stage, shell: Shell) => void} */
function addShell({ sprites, lights }, shell) {
  const { x, y, color, tail } = shell;
  sprites.add(Shape.GLOW, shell, GUN_HEIGHT, 0.36, color, 0.75, tail.x, 0, tail.y);
  sprites.add(Shape.HAZE, shell, GUN_HEIGHT, 1.3, color, 0.3);
  sprites.add(Shape.GLOW, shell, GUN_HEIGHT, 0.55, color, 1.3);
  sprites.add(Shape.POOL, shell, 0.03, 3.2, color, 0.4);
  lights.push({ x, y, reach: 7, power: 1.3, color });
}

/** @type {(set: Stage, particle: Particle) => void} */
function addParticle({ models, sprites, lights }, particle) {
  const { x, y, height, vx, vy, climb, size, color, left } = particle;
  switch (particle.kind) {
    case 'spark':
      sprites.add(Shape.GLOW, particle, height, size * 1.3, color, left * 1.5, vx / -18, climb / -18, vy / -18);
      break;
    case 'debris': {
      const [spin, scale] = [left * left * 16 + size * 90, size * Math.min(left * 4, 1)];
      models.shard.add(x, height, y, spin, spin * 0.7, spin * 1.3, scale, scale, ...color.rgb, left ** 8);
      break;
    }
    case 'fire':
      sprites.add(Shape.HAZE, particle, height, size * (1.7 - left), color, left * 0.9);
      break;
    case 'smoke':
      sprites.add(Shape.SMOKE, particle, height, size * (2 - left * 1.2), color, Math.sin(left * Math.PI) * 0.6);
      break;
    case 'flash':
      sprites.add(Shape.GLOW, particle, height, size, color, left * 1.2);
      sprites.add(Shape.POOL, particle, 0.03, size * 2.2, color, left * 0.45);
      lights.push({ x, y, reach: 4 + size * 3, power: left * 2.4, color });
      break;
    case 'ring':
      sprites.add(Shape.RING, particle, 0.1, size * (1 - left * left), color, left);
      break;
    case 'beam':
      sprites.add(Shape.GLOW, particle, -5, size * left, color, left, 0, 13, 0);
      break;
    case 'scorch':
      sprites.add(Shape.SHADOW, particle, 0.02, size, color, Math.min(left * 2, 0.95));
      sprites.add(Shape.POOL, particle, 0.02, size * 0.5, AMBER, left ** 6 * 0.5);
  }
}
