/** @import { Terrain } from '../../../wsbridge/web/protocol.js' */
/** @import { Point } from './math.js' */
import { AMBER, FLAME, color } from './palette.js';

/** Cover is the digit of the hits that it can still take. */
const COVER = new Map([
  ['3', { damage: 0, color: AMBER }],
  ['2', { damage: 0.5, color: color('#ff8d38') }],
  ['1', { damage: 1, color: FLAME }],
]);

/** The terrain, as the views ask about it. Beyond its edge is wall. */
export class Arena {
  /** @param {Terrain} terrain */
  constructor(terrain) {
    this.terrain = terrain;
    this.columns = terrain.columns;
    this.rows = terrain.rows;
    this.tileSize = terrain.tile_size;
    this.width = this.columns * this.tileSize;
    this.height = this.rows * this.tileSize;
    // Arenas with the same walls, or the same solid tiles, share what is built from them.
    this.walls = this.columns + terrain.tiles.replace(/\d/g, '.');
    this.solids = this.columns + terrain.tiles.replace(/\d/g, '3');
    this.covers = [...terrain.tiles].flatMap((tile, index) => {
      const look = COVER.get(tile);
      return look ? [{ ...centreOf(terrain, index), ...look }] : [];
    });
  }

  /** @type {(column: number, row: number) => boolean} */
  contains = (column, row) => column >= 0 && row >= 0 && column < this.columns && row < this.rows;

  /** @type {(column: number, row: number) => string} */
  #tile = (column, row) => (this.contains(column, row) ? this.terrain.tiles[row * this.columns + column] : '#');

  /** @type {(column: number, row: number) => boolean} */
  isWall = (column, row) => this.#tile(column, row) === '#';

  /** @type {(column: number, row: number) => boolean} */
  isSolid = (column, row) => this.#tile(column, row) !== '.';

  /**
   * Goes from a place by an offset, and stops short of anything solid.
   * @param {Point} from
   * @param {Point} offset
   */
  reach(from, offset) {
    const steps = Math.ceil(Math.hypot(offset.x, offset.y) * 4);
    let [x, y] = [from.x, from.y];
    for (let step = 0; step < steps; step++) {
      const [nextX, nextY] = [x + offset.x / steps, y + offset.y / steps];
      if (this.isSolid(Math.floor(nextX / this.tileSize), Math.floor(nextY / this.tileSize))) return { x, y, blocked: true };
      [x, y] = [nextX, nextY];
    }
    return { x, y, blocked: false };
  }
}

/** @type {(terrain: Terrain, index: number) => Point} */
export const centreOf = ({ columns, tile_size }, index) => ({
  x: ((index % columns) + 0.5) * tile_size,
  y: (Math.floor(index / columns) + 0.5) * tile_size,
});
