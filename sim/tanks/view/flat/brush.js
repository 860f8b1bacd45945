/** @import { Pen } from '../canvas.js' */
/** @import { Point } from '../math.js' */
/** @import { Color } from '../palette.js' */
import { circle, polygon, prepare } from '../canvas.js';

/** The few shapes that the 2D view is made of. */
export class Brush {
  /** @type {Map<Color, HTMLCanvasElement>} */
  #glows = new Map();

  /** @param {Pen} pen */
  constructor(pen) {
    this.pen = pen;
  }

  /** @type {(at: Point, radius: number, color: Color, alpha: number) => void} */
  glow = ({ x, y }, radius, color, alpha) => {
    const picture = this.#glows.get(color) ?? prepareGlow(color);
    this.#glows.set(color, picture);
    this.pen.globalAlpha = alpha;
    this.pen.drawImage(picture, x - radius, y - radius, radius * 2, radius * 2);
  };

  /** @type {(at: Point, radius: number, color: Color, alpha: number) => void} */
  dot = (at, radius, color, alpha) => {
    circle(this.pen, at, radius);
    Object.assign(this.pen, { globalAlpha: alpha, fillStyle: color.css }).fill();
  };

  /** @type {(at: Point, radius: number, color: Color, alpha: number) => void} */
  ring = (at, radius, color, alpha) => {
    circle(this.pen, at, radius);
    Object.assign(this.pen, { globalAlpha: alpha, strokeStyle: color.css, lineWidth: 0.12 }).stroke();
  };

  /** @type {(at: Point, tail: Point, width: number, color: Color, alpha: number) => void} */
  streak = ({ x, y }, tail, width, color, alpha) => {
    this.pen.beginPath();
    this.pen.moveTo(x, y);
    this.pen.lineTo(x + tail.x, y + tail.y);
    Object.assign(this.pen, { globalAlpha: alpha, strokeStyle: color.css, lineWidth: width }).stroke();
  };

  /** @type {(at: Point, corners: number[][], color: Color) => void} */
  shape = ({ x, y }, corners, color) => {
    polygon(this.pen, corners.map(([dx, dy]) => [x + dx, y + dy]));
    Object.assign(this.pen, { globalAlpha: 1, fillStyle: color.css }).fill();
  };
}

/** @param {Color} color */
function prepareGlow({ css }) {
  return prepare(64, 64, (pen) => {
    const fade = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
    ['ff', '90', '3c', '10', '00'].forEach((alpha, i) => fade.addColorStop(i / 4, css + alpha));
    pen.fillStyle = fade;
    pen.fillRect(0, 0, 64, 64);
  });
}
