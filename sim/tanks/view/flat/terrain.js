/** @import { Arena } from '../arena.js' */
/** @import { Pen } from '../canvas.js' */
import { polygon, prepare } from '../canvas.js';
import { bakeFloor } from '../lighting.js';
import { CYAN } from '../palette.js';

/** Board pixels around the arena, for the glow of its edge. */
const MARGIN = 2;

/** The 2D view's floor, walls and cover, drawn again only when they change. */
export class Terrain {
  /** @type {{solids: string, scale: number, picture: HTMLCanvasElement} | null} */
  #drawn = null;

  /**
   * @param {Pen} pen in board pixels
   * @param {Arena} arena
   * @param {number} scale screen pixels to a board pixel
   */
  draw(pen, arena, scale) {
    if (this.#drawn?.solids !== arena.solids || Math.abs(this.#drawn.scale - scale) > 0.01) {
      const picture = prepare((arena.width + 2 * MARGIN) * scale, (arena.height + 2 * MARGIN) * scale, (ground) => {
        ground.scale(scale, scale);
        ground.translate(MARGIN, MARGIN);
        drawFloor(ground, arena);
        drawWalls(ground, arena);
      });
      this.#drawn = { solids: arena.solids, scale, picture };
    }
    const { picture } = this.#drawn;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(picture, -MARGIN, -MARGIN, picture.width / scale, picture.height / scale);
    pen.imageSmoothingEnabled = true;
    for (const cover of arena.covers) drawCover(pen, cover, arena.tileSize / 2);
  }
}

/** @type {(pen: Pen, arena: Arena) => void} */
function drawFloor(pen, arena) {
  const lighting = bakeFloor(arena);
  const floor = prepare(lighting.width, lighting.height, (flat) => flat.putImageData(lighting, 0, 0));
  pen.drawImage(floor, 0, 0, arena.width, arena.height);
  pen.fillStyle = `${CYAN.css}1c`;
  for (let x = 0; x < arena.width; x += arena.tileSize) pen.fillRect(x - 0.03, 0, 0.06, arena.height);
  for (let y = 0; y < arena.height; y += arena.tileSize) pen.fillRect(0, y - 0.03, arena.width, 0.06);
}

/** @type {(pen: Pen, arena: Arena) => void} */
function drawWalls(pen, arena) {
  const size = arena.tileSize;
  const [tops, outline] = [new Path2D(), new Path2D()];
  for (let row = 0; row <= arena.rows; row++) {
    for (let column = 0; column <= arena.columns; column++) {
      const [x, y, wall] = [column * size, row * size, arena.isWall(column, row)];
      if (wall && arena.contains(column, row)) tops.rect(x, y, size, size);
      if (wall !== arena.isWall(column - 1, row)) outline.rect(x, y, 0, size);
      if (wall !== arena.isWall(column, row - 1)) outline.rect(x, y, size, 0);
    }
  }
  pen.fillStyle = '#172c48';
  pen.fill(tops);
  pen.lineJoin = pen.lineCap = 'round';
  for (const [width, alpha] of [[1, 0.06], [0.5, 0.12], [0.13, 1]]) {
    Object.assign(pen, { lineWidth: width, globalAlpha: alpha, strokeStyle: CYAN.css });
    pen.stroke(outline);
  }
}

/** @type {(pen: Pen, cover: Arena['covers'][number], half: number) => void} */
function drawCover(pen, { x, y, damage, color }, half) {
  const outer = half * (0.88 - damage * 0.2);
  const bite = damage * 0.9;
  const corners = [[-1, -1], [1 - bite, -1], [1, bite - 1], [1, 1], [bite - 1, 1], [-1, 1 - bite * 1.4]];
  polygon(pen, corners.map(([dx, dy]) => [x + dx * outer, y + dy * outer]));
  Object.assign(pen, { fillStyle: '#34261a', strokeStyle: color.css, lineWidth: 0.1 });
  pen.fill();
  pen.stroke();
  pen.fillStyle = color.css;
  const core = half * 0.3 * (1 - damage);
  pen.fillRect(x - core, y - core, core * 2, core * 2);
}
