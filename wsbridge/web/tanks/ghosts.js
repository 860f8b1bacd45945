// Ghosts, drawn over either view as a dashed ring with nothing in it, which no tank looks like.

/** @import { State } from '../protocol.js' */
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './canvas.js' */
/** @import { Point } from './math.js' */
import { polygon } from './canvas.js';
import { pixels } from './entities.js';
import { TURN, ahead, mix } from './math.js';
import { NIGHT, STEEL, font } from './palette.js';

/** @typedef {Point & {name: string}} Ghost */

const RADIUS = 1.5;
const CORNERS = 20;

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
    const ring = Array.from({ length: CORNERS }, (_, i) => camera.project(ahead(ghost, (i * TURN) / CORNERS, RADIUS), 0.5));
    polygon(pen, ring.map(({ x, y }) => [x, y]));
    Object.assign(pen, { lineWidth: 2, strokeStyle: `${STEEL.css}b0`, fillStyle: `${STEEL.css}1c` });
    pen.setLineDash([5, 4]);
    pen.fill();
    pen.stroke();
    pen.setLineDash([]);
    Object.assign(pen, { lineWidth: 3, strokeStyle: `${NIGHT.css}a0`, fillStyle: `${STEEL.css}c0` });
    const [text, x, y] = [`ghost: ${ghost.name}`, camera.project(ghost, 0.5).x, Math.max(...ring.map((corner) => corner.y)) + 13];
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
  pen.restore();
}
