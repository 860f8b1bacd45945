// Things to draw with. Lengths are in pixels of the board, and colours are #rrggbb.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{x: number, y: number}} Point */

/** @type {(pen: Pen, board: {width: number, height: number}, middle: string, edge: string) => void} */
export function floor(pen, { width, height }, middle, edge) {
  const light = pen.createRadialGradient(width / 2, height / 2, 0, width / 2, height / 2, Math.hypot(width, height) / 2);
  light.addColorStop(0, middle);
  light.addColorStop(1, edge);
  pen.fillStyle = light;
  pen.fillRect(-0.5, -0.5, width, height);
}

/** @type {(pen: Pen, at: Point, side: number, color: string) => void} */
export function square(pen, { x, y }, side, color) {
  pen.fillStyle = color;
  pen.fillRect(x - side / 2, y - side / 2, side, side);
}

/** @type {(pen: Pen, at: Point, radius: number, color: string | CanvasGradient) => void} */
export function disc(pen, { x, y }, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @type {(pen: Pen, at: Point, radius: number, color: string) => void} */
export function glow(pen, at, radius, color) {
  const light = pen.createRadialGradient(at.x, at.y, 0, at.x, at.y, radius);
  light.addColorStop(0, `${color}90`);
  light.addColorStop(1, `${color}00`);
  disc(pen, at, radius, light);
}

/** @type {(pen: Pen, at: Point, text: string, color: string) => void} */
export function caption(pen, { x, y }, text, color) {
  pen.save();
  pen.translate(x, y);
  pen.scale(0.06, 0.06); // browsers space the letters of a tiny font badly
  Object.assign(pen, { font: '600 20px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle', fillStyle: color });
  pen.fillText(text, 0, 0);
  pen.restore();
}

/**
 * Writes a name above a piece, or below one that is at the top.
 * @type {(pen: Pen, piece: Point, name: string, color: string) => void}
 */
export const nameTag = (pen, { x, y }, name, color) => caption(pen, { x, y: y < 3 ? y + 2 : y - 1.9 }, name, color);
