/** @import { Arena } from './arena.js' */
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './canvas.js' */
/** @import { World } from './world.js' */
import { prepare } from './canvas.js';
import { CYAN, NIGHT, WHITE } from './palette.js';

/** The place that the page leaves free, in CSS pixels from the top right corner. */
const TOP = 52;
const RIGHT = 12;

/** The whole arena in whole board pixels, as a terminal shows it. */
export class Minimap {
  /** @type {{arena: Arena, picture: HTMLCanvasElement} | null} */
  #drawn = null;

  /**
   * @param {Pen} pen
   * @param {World} world
   * @param {Camera} camera
   */
  draw(pen, world, camera) {
    const { arena } = world;
    if (this.#drawn?.arena !== arena) this.#drawn = { arena, picture: prepareTiles(arena) };
    const scale = camera.width < 700 || camera.height < 500 ? 1.5 : 3;
    pen.save();
    pen.transform(scale, 0, 0, scale, camera.width - RIGHT - arena.width * scale, TOP);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.#drawn.picture, 0, 0, arena.width, arena.height);
    Object.assign(pen, { strokeStyle: `${CYAN.css}90`, lineWidth: 1 / scale });
    pen.strokeRect(-0.5 / scale, -0.5 / scale, arena.width + 1 / scale, arena.height + 1 / scale);

    /** @type {(at: {x: number, y: number}, side: number, css: string) => void} */
    const block = ({ x, y }, side, css) => {
      pen.fillStyle = css;
      pen.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
    };
    for (const { x, y, color } of [...world.things.pickups, ...world.things.arrivals]) {
      for (const [dx, dy] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) block({ x: x + dx, y: y + dy }, 1, color.css);
    }
    for (const target of world.things.targets) block(target, target.reach > 1.5 ? 3 : 1, target.color.css);
    for (const tank of world.tanks.values()) {
      if (tank.mine) block(tank, 5, WHITE.css);
      block(tank, 3, tank.color.css);
      if (tank.finned) block(tank, 1, NIGHT.css);
    }
    for (const small of [...world.shells.drawn, ...world.things.mines]) block(small, 1, small.color.css);
    for (const { x, y, color } of world.things.flags) {
      block({ x: x + 2, y: y - 3 }, 3, color.css);
      for (let up = 0; up < 5; up++) block({ x, y: y - up }, 1, WHITE.css);
    }
    pen.restore();
  }
}

/** @param {Arena} arena */
function prepareTiles(arena) {
  return prepare(arena.columns, arena.rows, (pen) => {
    for (let row = 0; row < arena.rows; row++) {
      for (let column = 0; column < arena.columns; column++) {
        pen.fillStyle = arena.isWall(column, row) ? '#35688a' : arena.isSolid(column, row) ? '#94662c' : `${NIGHT.css}d8`;
        pen.fillRect(column, row, 1, 1);
      }
    }
  });
}
