// What is drawn over either view, in CSS pixels: captions, pointers and the reticle.

/** @import { Camera } from './camera.js' */
/** @import { Pen } from './canvas.js' */
/** @import { Point } from './math.js' */
/** @import { Color } from './palette.js' */
/** @import { Tank } from './tank.js' */
/** @import { World } from './world.js' */
import { circle, polygon } from './canvas.js';
import { drawCaptions } from './captions.js';
import { drawGhosts } from './ghosts.js';
import { TURN, ahead, clamp } from './math.js';
import { AMBER, CYAN, FLAME, WHITE } from './palette.js';

/** How far inside the screen's edge a pointer to an unseen tank stands. */
const INSET = 16;
const PENNANT = [[-9, 13], [-9, -13], [12, -5], [-6, 2], [-6, 13]];

/**
 * @param {Pen} pen
 * @param {World} world
 * @param {Camera} camera
 * @param {Point | null} pointer
 */
export function drawOverlay(pen, world, camera, pointer) {
  pen.save();
  drawGhosts(pen, world.ghosts, camera);
  drawCaptions(pen, world, camera);
  const { me, effects, things } = world;
  for (const other of [...world.tanks.values(), ...things.flags, ...things.targets.filter(({ variant }) => variant !== 'next' && variant !== 'aim')]) {
    const at = camera.project(other, 1);
    if (me && (at.x < 0 || at.x > camera.width || at.y < 0 || at.y > camera.height)) drawPointer(pen, camera, me, other);
  }
  if (me && effects.blow.left > 0) drawBlow(pen, camera.project(me, 1), effects.blow);
  if (world.effects.hurt > 0) drawHurt(pen, camera, world.effects.hurt);
  if (world.me && pointer) drawReticle(pen, pointer, world.me.reloading, world.effects.scored);
  pen.restore();
}

/**
 * An arc round the player's tank faces where a hit came from.
 * @type {(pen: Pen, at: Point & {scale: number}, blow: World['effects']['blow']) => void}
 */
function drawBlow(pen, at, { from, left }) {
  pen.save();
  Object.assign(pen, { globalAlpha: Math.min(left * 2, 1), lineWidth: at.scale * 0.4, strokeStyle: FLAME.css, fillStyle: FLAME.css });
  pen.beginPath();
  pen.arc(at.x, at.y, at.scale * 3.6, from - 0.45, from + 0.45);
  pen.stroke();
  const corners = [ahead(at, from - 0.16, at.scale * 3.7), ahead(at, from, at.scale * 4.7), ahead(at, from + 0.16, at.scale * 3.7)];
  polygon(pen, corners.map(({ x, y }) => [x, y]));
  pen.fill();
  pen.restore();
}

/**
 * An arrow stands for a tank or a target, and a pennant for a flag.
 * @type {(pen: Pen, camera: Camera, me: Tank, tank: Point & {color: Color, state?: string}) => void}
 */
function drawPointer(pen, camera, me, tank) {
  const from = camera.project(me, 1);
  const angle = Math.atan2(tank.y - me.y, tank.x - me.x);
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const room = Math.min(
    ((dx > 0 ? camera.width - from.x : from.x) - INSET) / Math.abs(dx),
    ((dy > 0 ? camera.height - from.y : from.y) - INSET) / Math.abs(dy),
  );
  const at = ahead(from, angle, room);
  const size = clamp(16 - Math.hypot(tank.x - me.x, tank.y - me.y) / 5, 7, 13);
  const corners = [ahead(at, angle, size), ahead(at, angle + 2.3, size), at, ahead(at, angle - 2.3, size)];
  polygon(pen, tank.state ? PENNANT.map(([x, y]) => [at.x + x, at.y + y]) : corners.map(({ x, y }) => [x, y]));
  pen.fillStyle = tank.color.css;
  pen.fill();
}

/** @type {(pen: Pen, camera: Camera, strength: number) => void} */
function drawHurt(pen, { width, height }, strength) {
  pen.save();
  pen.scale(width / 2, height / 2);
  const edge = pen.createRadialGradient(1, 1, 0.7, 1, 1, 1.45);
  edge.addColorStop(0, '#ff302000');
  edge.addColorStop(1, '#ff3020a0');
  Object.assign(pen, { globalAlpha: strength, fillStyle: edge }).fillRect(0, 0, 2, 2);
  pen.restore();
}

/**
 * The ring closes as the gun reloads, and ticks flare out on a hit.
 * @type {(pen: Pen, at: Point, reloading: number, scored: number) => void}
 */
function drawReticle(pen, at, reloading, scored) {
  Object.assign(pen, { lineWidth: 2, strokeStyle: (scored > 0 ? AMBER : CYAN).css, fillStyle: WHITE.css });
  circle(pen, at, 1.5);
  pen.fill();
  pen.beginPath();
  pen.arc(at.x, at.y, 11, -TURN / 4, TURN * (0.75 - reloading));
  for (let quarter = 0; quarter < 4; quarter++) {
    const angle = ((quarter + (scored > 0 ? 0.5 : 0)) * TURN) / 4;
    const [inner, outer] = [ahead(at, angle, 14), ahead(at, angle, 19 + scored * 10)];
    pen.moveTo(inner.x, inner.y);
    pen.lineTo(outer.x, outer.y);
  }
  pen.stroke();
}
