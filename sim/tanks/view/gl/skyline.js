/** @import { Pen } from '../canvas.js' */
import { circle, prepare } from '../canvas.js';
import { AMBER, CYAN, NIGHT } from '../palette.js';

export const WIDTH = 2048;
export const HEIGHT = 400;
export const HORIZON = 190;

const SUN = { x: 1210, y: HORIZON - 26 };

/** Paints what lies beyond the arena: stars, a low sun, a city and a plain. Its top and bottom fade to night. */
export function paintSkyline() {
  let seed = 5;
  const next = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  return prepare(WIDTH, HEIGHT, (pen) => {
    const air = [NIGHT.css, '#0a1228', '#141e44', '#1d4a6e', '#0b1c34', '#08101f', NIGHT.css];
    pen.fillStyle = shade(pen.createLinearGradient(0, 0, 0, HORIZON * 2), air);
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    for (let star = 0; star < 260; star++) {
      pen.fillStyle = `rgb(190 220 255 / ${next() * 0.7})`;
      pen.fillRect(next() * WIDTH, 4 + next() * (HORIZON - 50), 1.3, 1.3);
    }
    paintSun(pen);
    paintTowers(pen, next, 0.75, '#16244a');
    paintTowers(pen, next, 1, '#090f20');
    paintPlain(pen);
  });
}

/** @type {(gradient: CanvasGradient, colors: string[]) => CanvasGradient} */
function shade(gradient, colors) {
  colors.forEach((css, i) => gradient.addColorStop(i / (colors.length - 1), css));
  return gradient;
}

/** @param {Pen} pen */
function paintSun(pen) {
  pen.save();
  pen.transform(3.2, 0, 0, 1, SUN.x, HORIZON);
  pen.fillStyle = shade(pen.createRadialGradient(0, 0, 0, 0, 0, 170), ['#ff6a3bb0', '#c83c5a48', '#70287018', '#70287000']);
  pen.fillRect(-170, -170, 340, 340);
  pen.restore();
  pen.save();
  circle(pen, SUN, 62);
  pen.clip();
  pen.fillStyle = shade(pen.createLinearGradient(0, SUN.y - 62, 0, HORIZON), ['#ffe08a', AMBER.css, '#ff5a4a']);
  for (let band = 0; band < 11; band++) pen.fillRect(SUN.x - 62, HORIZON - 88 + band * 8, 124, 8 - Math.max(0, band - 3) * 0.55);
  pen.restore();
}

/** @type {(pen: Pen, next: () => number, nearness: number, css: string) => void} */
function paintTowers(pen, next, nearness, css) {
  for (let x = 0, width; x < WIDTH; x += width + next() * 10 * nearness) {
    width = Math.round((14 + next() * 26) * nearness);
    const height = (10 + next() ** 2 * 85) * Math.min(1, 0.15 + Math.abs(x - SUN.x) / 420);
    const top = HORIZON - height;
    pen.fillStyle = css;
    pen.fillRect(x, top, width, height);
    if (height > 55) pen.fillRect(x + width / 2, top - 14, 1.5, 14);
    if (nearness < 1) continue;
    pen.fillStyle = `${CYAN.css}70`;
    pen.fillRect(x, top, width, 1);
    // Lit windows run in rows from the left, like lines of text in a terminal.
    for (let y = top + 4; y < HORIZON - 3; y += 5) {
      pen.fillStyle = `${(next() < 0.25 ? AMBER : CYAN).css}90`;
      for (let left = 3, end = next() ** 2 * (width - 3); left < end; left += 4) pen.fillRect(x + left, y, 2.4, 1.6);
    }
  }
}

/** @param {Pen} pen */
function paintPlain(pen) {
  pen.beginPath();
  for (let line = -60; line <= 60; line++) {
    pen.moveTo(WIDTH / 2 + line * 18, HORIZON);
    pen.lineTo(WIDTH / 2 + line * 170, HEIGHT);
  }
  for (let below = 3; below < HEIGHT - HORIZON; below *= 1.55) {
    pen.moveTo(0, HORIZON + below);
    pen.lineTo(WIDTH, HORIZON + below);
  }
  const fading = ['28', '18', '00'].map((alpha) => CYAN.css + alpha);
  pen.strokeStyle = shade(pen.createLinearGradient(0, HORIZON, 0, HEIGHT - 10), fading);
  pen.stroke();
}
