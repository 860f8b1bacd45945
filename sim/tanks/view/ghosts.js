// Ghosts, drawn over either view as a pale sheet with eyes, which no tank looks like.

/** @import { State } from '../../../wsbridge/web/protocol.js' */
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './canvas.js' */
/** @import { Point } from './math.js' */
import { circle } from './canvas.js';
import { pixels } from './entities.js';
import { mix } from './math.js';
import { NIGHT, STEEL, font } from './palette.js';

/** @typedef {Point & {name: string}} Ghost */

const RADIUS = 1.3;
const FRINGE = 6;

/**
 * Places the ghosts some ticks after a state.
 * @type {(from: State, to: State | undefined, ticks: number) => Ghost[]}
 */
export function ghostsOf(from, to, ticks) {
  return from.ghosts.flatMap((ghost, i) => {
    const later = to?.round === from.round ? to.ghosts[i] : undefined;
    const [next, share] = to && later?.alive && later.name === ghost.name ? [later, ticks / (to.tick - from.tick)] : [ghost, 0];
    return ghost.alive ? [{ name: ghost.name, x: pixels(mix(ghost.fine_x, next.fine_x, share)), y: pixels(mix(ghost.fine_y, next.fine_y, share)) }] : [];
  });
}

/** @type {(pen: Pen, ghosts: Ghost[], camera: Camera) => void} */
export function drawGhosts(pen, ghosts, camera) {
  pen.save();
  Object.assign(pen, { font: font(11), textAlign: 'center', lineJoin: 'round' });
  for (const ghost of ghosts) {
    const { x, y, scale } = camera.project(ghost, 0.5);
    const size = scale * RADIUS;
    pen.beginPath();
    pen.arc(x, y, size, Math.PI, 0);
    for (let i = 0; i <= FRINGE; i++) pen.lineTo(x + size - (2 * size * i) / FRINGE, y + size * (i % 2 ? 0.7 : 1));
    pen.closePath();
    Object.assign(pen, { lineWidth: 1.5, strokeStyle: `${STEEL.css}a0`, fillStyle: `${STEEL.css}28` });
    pen.fill();
    pen.stroke();
    for (const side of [-0.35, 0.35]) {
      circle(pen, { x: x + side * size, y: y - size * 0.15 }, size * 0.14);
      pen.stroke();
    }
    Object.assign(pen, { lineWidth: 3, strokeStyle: `${NIGHT.css}a0`, fillStyle: `${STEEL.css}c0` });
    const text = `ghost: ${ghost.name}`;
    pen.strokeText(text, x, y + size + 13);
    pen.fillText(text, x, y + size + 13);
  }
  pen.restore();
}
