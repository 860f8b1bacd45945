// Models face along x, with y up, in board pixels.

/** @import { Vec3 } from '../math.js' */
/** @import { Outline } from '../outlines.js' */
/** @import { Finish } from './mesh.js' */
import { TURN } from '../math.js';
import { DRONES, HULL, TURRET, mirrored } from '../outlines.js';
import { Mesh } from './mesh.js';

/** @type {Finish} */ const METAL = [0.1, 0, 0];
/** @type {Finish} */ const TRIM = [0.14, 0, 0.9];
/** @type {Finish} */ const PAINT = [0.62, 0.04, 0.9];
/** @type {Finish} */ const LAMP = [0.3, 1.25, 0];

/** @type {(sides: number) => Outline} */
const regular = (sides) =>
  Array.from({ length: sides }, (_, i) => [Math.cos(((i + 0.5) * TURN) / sides), Math.sin(((i + 0.5) * TURN) / sides)]);

/** @type {Outline} */
const SQUARE = mirrored([[1, 1], [-1, 1]]);

/** @type {(outline: Outline, y: number, scale: number, x?: number, z?: number) => Vec3[]} */
const level = (outline, y, scale, x = 0, z = 0) => outline.map(([a, b]) => [x + a * scale, y, z + b * scale]);

/** @type {(x: number, y: number, z: number, radius: number, sides?: number) => Vec3[]} */
const hoop = (x, y, z, radius, sides = 6) => regular(sides).map(([a, b]) => [x, y + a * radius, z + b * radius]);

/** @type {(mesh: Mesh, from: Vec3, to: Vec3, finish: Finish) => Mesh} */
const box = (mesh, [x0, y0, z0], [x1, y1, z1], finish) =>
  mesh.loft([y0, y1].map((y) => [[x0, y, z0], [x1, y, z0], [x1, y, z1], [x0, y, z1]]), [finish]);

function hull() {
  const mesh = new Mesh().loft(
    [level(HULL, -0.3, 0.7), level(HULL, -0.04, 1), level(HULL, 0.06, 1), level(HULL, 0.38, 0.72, -0.14)],
    [METAL, LAMP, PAINT, [0.2, 0, 0.6]],
  );
  for (const z of [-1.08, 1.08]) {
    const pod = [[1.1, 0.1], [0.55, 0.33], [0.4, 0.35], [-0.95, 0.38], [-1.4, 0.3], [-1.46, 0.24]];
    mesh.loft(pod.map(([x, radius]) => hoop(x, 0, z, radius)), [PAINT, LAMP, [0.22, 0, 0.5], METAL, LAMP]);
  }
  return mesh;
}

/** Tall fins mark the red team, for those who cannot go by colour. */
function fins() {
  const mesh = new Mesh();
  for (const side of [-1, 1]) {
    /** @type {(y: number, front: number, back: number, z: number) => Vec3[]} */
    const blade = (y, front, back, z) => SQUARE.map(([a, b]) => [a > 0 ? front : back, y, side * z + b * 0.06]);
    mesh.loft([blade(0.25, 0.1, -1.2, 1.08), blade(1.15, -1.2, -1.7, 1.45)], [PAINT, LAMP], 15);
  }
  return mesh;
}

const turret = () =>
  new Mesh().loft(
    [level(TURRET, -0.3, 0.8), level(TURRET, -0.05, 1.05), level(TURRET, 0.3, 0.72, -0.08)],
    [METAL, TRIM, [0.6, 0.1, 1]],
  );

const barrel = () =>
  new Mesh().loft(
    [[0.4, 0.22], [1, 0.2], [1.05, 0.13], [1.75, 0.13], [1.8, 0.2], [2.1, 0.2]].map(([x, r]) => hoop(x, 0, 0, r)),
    [TRIM, METAL, [0.55, 0.1, 0], METAL, LAMP],
  );

/** Cover, one unit each way: armour plates around a glowing core. */
function crate() {
  const rings = [[0, 0.47], [0.4, 0.47], [0.4, 0.41], [0.52, 0.41], [0.52, 0.47], [0.88, 0.47], [1, 0.36]];
  /** @type {Finish} */ const plate = [0.2, 0.02, 0.3];
  return new Mesh().loft(
    rings.map(([y, half]) => level(SQUARE, y, half)),
    [plate, METAL, [0.2, 0.9, 0], METAL, plate, [0.3, 0.02, 0], [0.08, 0, 0.9]],
  );
}

const shard = () =>
  new Mesh().loft([level(regular(3), -0.4, 1), level(regular(3), 0.4, 0.45, 0.3)], [[0.4, 0.1, 1]], 15);

function repair() {
  /** @type {Finish} */ const finish = [0.35, 0.3, 1];
  const mesh = box(new Mesh(), [-0.75, -0.24, -0.24], [0.75, 0.24, 0.24], finish);
  box(mesh, [-0.23, -0.23, -0.75], [0.23, 0.23, 0.75], finish);
  return box(mesh, [-0.24, -0.75, -0.23], [0.24, 0.75, 0.23], finish);
}

function rapid() {
  const mesh = new Mesh();
  for (const x of [-0.5, 0, 0.5]) {
    const rings = [[-0.6, 0.2], [0.25, 0.2], [0.75, 0.02]];
    mesh.loft(rings.map(([y, radius]) => level(regular(6), y, radius, x)), [[0.4, 0.3, 1], LAMP]);
  }
  return mesh;
}

const beam = () =>
  new Mesh().loft([[-1, 0.02], [-0.2, 0.3], [0.2, 0.3], [1, 0.02]].map(([x, radius]) => hoop(x, x * 0.6, 0, radius)), [PAINT, LAMP, PAINT]);

function scatter() {
  const mesh = new Mesh();
  for (const [x, z] of regular(3)) mesh.loft([[-0.3, 0.1], [0, 0.3], [0.3, 0.1]].map(([y, r]) => level(regular(6), y, r, x * 0.55, z * 0.55)), [PAINT, LAMP]);
  return mesh;
}

function mines() {
  const mesh = new Mesh().loft([[-0.2, 0.55], [0.1, 0.55], [0.3, 0.25]].map(([y, r]) => level(regular(8), y, r)), [PAINT, TRIM]);
  box(mesh, [-0.9, -0.08, -0.08], [0.9, 0.08, 0.08], LAMP);
  return box(mesh, [-0.08, -0.08, -0.9], [0.08, 0.08, 0.9], LAMP);
}

function flag() {
  const mesh = box(new Mesh(), [-0.08, 0, -0.08], [0.08, 4, 0.08], [0.9, 0.4, 0]);
  /** @type {(x: number, half: number) => Vec3[]} */
  const strip = (x, half) => SQUARE.map(([a, b]) => [x, 3.1 + a * half, b * 0.05]);
  return mesh.loft([strip(0.08, 0.9), strip(2.7, 0.05)], [LAMP]);
}

/** @param {Outline} outline */
const drone = (outline) => () =>
  new Mesh().loft([level(outline, -0.3, 0.6), level(outline, -0.04, 1), level(outline, 0.08, 1), level(outline, 0.4, 0.55)], [METAL, LAMP, TRIM, [0.3, 0, 0.8]]);

/** A lamp post for the rim. */
function pylon() {
  const rings = [[0, 0.75], [1.6, 0.62], [4.4, 0.3], [5.2, 0.3]];
  return new Mesh().loft(rings.map(([y, half]) => level(SQUARE, y, half)), [[0.04, 0, 0.5], [0.04, 0, 0.5], LAMP], 15);
}

export const MODELS = {
  hull, fins, turret, barrel, crate, shard, repair, rapid, beam, scatter, mines, flag, pylon,
  rammer: drone(DRONES.rammer), gunner: drone(DRONES.gunner), sniper: drone(DRONES.sniper), heavy: drone(DRONES.heavy),
};
