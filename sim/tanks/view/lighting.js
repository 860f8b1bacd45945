/** @import { Arena } from './arena.js' */

/** Texels to a tile's side. */
const DETAIL = 4;
/** Towards the moon, in tiles. */
const MOON = [-0.62, 0.44];

/**
 * Bakes the floor's colour: brighter in the middle, with the shadows of walls
 * and cover and the light that spills from them. It is stretched over the
 * arena with smoothing.
 * @param {Arena} arena
 */
export function bakeFloor(arena) {
  const image = new ImageData(arena.columns * DETAIL, arena.rows * DETAIL);
  for (let row = 0; row < image.height; row++) {
    for (let column = 0; column < image.width; column++) {
      const [x, y] = [(column + 0.5) / DETAIL, (row + 0.5) / DETAIL];
      const middle = 1 - Math.hypot(x / arena.columns - 0.5, y / arena.rows - 0.5);
      const light = (0.55 + middle * 0.75) * (1 - shadow(arena, x, y) * 0.55);
      const [cyan, amber] = spill(arena, x, y);
      const at = 4 * (row * image.width + column);
      image.data[at] = 13 * light + 4 * cyan + 52 * amber;
      image.data[at + 1] = 21 * light + 24 * cyan + 26 * amber;
      image.data[at + 2] = 40 * light + 32 * cyan;
      image.data[at + 3] = 255;
    }
  }
  return image;
}

/** @type {(arena: Arena, x: number, y: number) => number} */
function shadow(arena, x, y) {
  let dark = 0;
  for (let share = 0.25; share <= 1; share += 0.25) {
    if (arena.isSolid(Math.floor(x + MOON[0] * share), Math.floor(y + MOON[1] * share))) dark += 0.4;
  }
  return Math.min(dark, 1);
}

/**
 * How near the nearest wall is, and the nearest cover, from 0 to 1.
 * @type {(arena: Arena, x: number, y: number) => number[]}
 */
function spill(arena, x, y) {
  const nearness = [0, 0];
  for (let row = Math.floor(y) - 1; row < y + 1; row++) {
    for (let column = Math.floor(x) - 1; column < x + 1; column++) {
      if (!arena.isSolid(column, row)) continue;
      const [dx, dy] = [Math.max(column - x, x - column - 1, 0), Math.max(row - y, y - row - 1, 0)];
      const source = arena.isWall(column, row) ? 0 : 1;
      nearness[source] = Math.max(nearness[source], Math.max(1 - Math.sqrt(dx * dx + dy * dy), 0) ** 2);
    }
  }
  return nearness;
}
