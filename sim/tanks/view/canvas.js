// Small helpers for drawing in 2D.

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * Makes a picture to be copied later, which is quicker than drawing it again.
 * @param {number} width
 * @param {number} height
 * @param {(pen: Pen) => void} draw
 */
export function prepare(width, height, draw) {
  const canvas = Object.assign(document.createElement('canvas'), { width: Math.ceil(width), height: Math.ceil(height) });
  const pen = canvas.getContext('2d');
  if (pen) draw(pen);
  return canvas;
}

/**
 * @param {Pen} pen
 * @param {number[][]} corners
 */
export function polygon(pen, corners) {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.closePath();
}

/**
 * @param {Pen} pen
 * @param {{x: number, y: number}} centre
 * @param {number} radius
 */
export function circle(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}
