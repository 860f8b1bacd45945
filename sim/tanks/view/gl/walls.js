/** @import { Arena } from '../arena.js' */
/** @import { Vec3 } from '../math.js' */
import { Mesh } from './mesh.js';

const WALL_HEIGHT = 1.75;
const RIM_HEIGHT = 1.1;
const FOUNDATION = -2;

/** Towards a tile's neighbours, in the order of the edges of its top. */
const SIDES = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/**
 * Builds the walls and the rim around the arena as one mesh. Only the outline
 * of a whole wall glows, and not that of each tile.
 * @param {Arena} arena
 */
export function buildWalls(arena) {
  const mesh = new Mesh();
  /** @type {(column: number, row: number) => number} */
  const heightAt = (column, row) => {
    if (column < -1 || row < -1 || column > arena.columns || row > arena.rows) return FOUNDATION;
    if (!arena.contains(column, row)) return RIM_HEIGHT;
    return arena.isWall(column, row) ? WALL_HEIGHT : 0;
  };
  for (let row = -1; row <= arena.rows; row++) {
    for (let column = -1; column <= arena.columns; column++) {
      if (heightAt(column, row) > 0) addBlock(mesh, arena.tileSize, column, row, heightAt);
    }
  }
  return mesh.vertices;
}

/**
 * @param {Mesh} mesh
 * @param {number} size
 * @param {number} column
 * @param {number} row
 * @param {(column: number, row: number) => number} heightAt
 */
function addBlock(mesh, size, column, row, heightAt) {
  const height = heightAt(column, row);
  const corners = [[0, 0], [0, 1], [1, 1], [1, 0]].map(([x, y]) => [(column + x) * size, (row + y) * size]);
  /** @type {(corner: number, y: number) => Vec3} */
  const at = (corner, y) => [corners[corner % 4][0], y, corners[corner % 4][1]];
  let outlined = 0;
  SIDES.forEach(([dx, dy], side) => {
    const base = heightAt(column + dx, row + dy);
    if (base >= height) return;
    outlined |= 1 << side;
    /** @type {(turn: number) => boolean} */
    const endsAt = (turn) => heightAt(column + SIDES[turn % 4][0], row + SIDES[turn % 4][1]) < height;
    const edges = 4 | (endsAt(side + 1) ? 2 : 0) | (endsAt(side + 3) ? 8 : 0);
    mesh.face([at(side, base), at(side + 1, base), at(side + 1, height), at(side, height)], [0.14, 0.02, 0.6], edges);
  });
  mesh.face([0, 1, 2, 3].map((corner) => at(corner, height)), [0.03, 0, 0.95], outlined);
}
