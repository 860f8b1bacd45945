// What is drawn over either view, in CSS pixels: tags, pointers and the reticle.

/** @import { Camera } from './camera.js' */
/** @import { Pen } from './canvas.js' */
/** @import { Point } from './math.js' */
/** @import { Tank } from './tank.js' */
/** @import { World } from './world.js' */
import { circle, polygon } from './canvas.js';
import { TURN, ahead, clamp } from './math.js';
import { AMBER, CYAN, NIGHT, WHITE, font } from './palette.js';

/** How far inside the screen's edge a pointer to an unseen tank stands. */
const INSET = 16;

/**
 * @param {Pen} pen
 * @param {World} world
 * @param {Camera} camera
 * @param {Point | null} pointer
 */
export function drawOverlay(pen, world, camera, pointer) {
  pen.save();
  const small = Math.min(camera.width, camera.height) < 420;
  Object.assign(pen, { font: font(small ? 10 : 12), textAlign: 'center', lineJoin: 'round' });
  for (const tank of world.tanks.values()) {
    const at = camera.project(tank, 1);
    const seen = at.x > 0 && at.x < camera.width && at.y > 0 && at.y < camera.height;
    if (seen) drawTag(pen, tank, at.x, at.y - at.scale * (1.5 + camera.forward[1] ** 2) - 6);
    else if (world.me) drawPointer(pen, camera, world.me, tank);
  }
  if (world.effects.hurt > 0) drawHurt(pen, camera, world.effects.hurt);
  if (world.me && pointer) drawReticle(pen, pointer, world.me.reloading, world.effects.scored);
  pen.restore();
}

/** @type {(pen: Pen, tank: Tank, x: number, y: number) => void} */
function drawTag(pen, tank, x, y) {
  const [left, top] = [Math.round(x - tank.maxHealth * 6), Math.round(y)];
  pen.fillStyle = `${NIGHT.css}c0`;
  pen.fillRect(left - 1, top - 1, tank.maxHealth * 12 + 1, 6);
  for (let pip = 0; pip < tank.maxHealth; pip++) {
    pen.fillStyle = pip < tank.health ? tank.color.css : '#ffffff24';
    pen.fillRect(left + pip * 12, top, 11, 4);
  }
  Object.assign(pen, { lineWidth: 3, strokeStyle: `${NIGHT.css}d0`, fillStyle: (tank.mine ? WHITE : tank.color).css });
  pen.strokeText(tank.label, x, top - 5);
  pen.fillText(tank.label, x, top - 5);
}

/** @type {(pen: Pen, camera: Camera, me: Tank, tank: Tank) => void} */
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
  polygon(pen, corners.map(({ x, y }) => [x, y]));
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
