// The words over the arena, in CSS pixels: tags, what things are, and the game's labels.

/** @import { Camera } from './camera.js' */
/** @import { Pen } from './canvas.js' */
/** @import { Point } from './math.js' */
/** @import { Color } from './palette.js' */
/** @import { Tank } from './tank.js' */
/** @import { World } from './world.js' */
import { NIGHT, WHITE, font } from './palette.js';

/**
 * @param {Pen} pen
 * @param {World} world
 * @param {Camera} camera
 */
export function drawCaptions(pen, world, camera) {
  const size = Math.min(camera.width, camera.height) < 420 ? 10 : 12;
  Object.assign(pen, { font: font(size - 2), textAlign: 'center', lineJoin: 'round', lineWidth: 3, strokeStyle: `${NIGHT.css}d0` });
  for (const pickup of world.things.pickups) {
    const at = camera.project(pickup, 0);
    write(pen, pickup.kind, { x: at.x, y: at.y + at.scale * 1.5 + size }, pickup.color);
  }
  pen.font = font(size);
  for (const label of world.labels) write(pen, label.text, camera.project(label, 1), label.color);
  for (const tank of world.tanks.values()) {
    const at = camera.project(tank, 1);
    drawTag(pen, tank, at.x, at.y - at.scale * (1.5 + camera.forward[1] ** 2) - 6);
  }
}

/** @type {(pen: Pen, text: string, at: Point, color: Color) => void} */
function write(pen, text, { x, y }, color) {
  pen.fillStyle = color.css;
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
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
  write(pen, tank.label, { x, y: top - 5 }, tank.mine ? WHITE : tank.color);
}
