// The game's look. It is drawn from the board that paint.go makes.

import { caption, disc, floor, glow, nameTag, square } from './shapes.js';

/** @import { Frame } from './index.js' */
/** @import { Pen, Point } from './shapes.js' */

const gemColor = '#ffffff'; // as in paint.go

/** @type {(pen: Pen, frame: Frame) => void} */
export function draw(pen, { state, players, seat, followed, seconds }) {
  floor(pen, state, '#1b2a55', '#0b1020');
  for (const pixel of state.board) {
    if (pixel.color === gemColor) gem(pen, pixel, seconds);
    else if (!pixel.seat) square(pen, pixel, 0.86, pixel.color);
  }
  for (const ghost of state.ghosts.filter(({ alive }) => alive)) {
    disc(pen, ghost, 0.7, '#c8d0dc50');
    nameTag(pen, ghost, `ghost: ${ghost.name}`, '#8892a8');
  }
  for (const player of players) {
    glow(pen, player, 2.4, player.color);
    if (player.seat === followed) disc(pen, player, 0.95, '#ffffff');
    disc(pen, player, 0.75, player.color);
    nameTag(pen, player, player.seat === seat ? 'you' : player.name, player.seat === followed ? '#ffffff' : player.color);
  }
  for (const label of state.labels) caption(pen, label, label.text, label.color);
}

/** @type {(pen: Pen, at: Point, seconds: number) => void} */
function gem(pen, at, seconds) {
  const wave = Math.sin(3 * seconds + at.x);
  const [x, y] = [at.x, at.y + 0.15 * wave];
  glow(pen, at, 2 + 0.3 * wave, '#5ff0ff');
  /** @type {[color: string, corners: number[][]][]} */
  const facets = [
    ['#2fb8e8', [[-0.9, -0.2], [0.9, -0.2], [0, 0.95]]],
    ['#8ef3ff', [[-0.9, -0.2], [-0.5, -0.75], [0.5, -0.75], [0.9, -0.2]]],
    ['#e8fdff', [[0, -0.75], [0.35, -0.2], [0, 0.95], [-0.35, -0.2]]],
  ];
  for (const [color, corners] of facets) {
    pen.fillStyle = color;
    pen.beginPath();
    for (const [dx, dy] of corners) pen.lineTo(x + dx, y + dy);
    pen.fill();
  }
}
