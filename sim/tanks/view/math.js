/**
 * In three dimensions, a board's x and y are the first and last axes, and the
 * middle one is height.
 * @typedef {[number, number, number]} Vec3
 */
/** @typedef {{x: number, y: number}} Point */

export const TURN = 2 * Math.PI;

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(a: Vec3, b: Vec3) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec3) => Vec3} */
export const unit = (a) => {
  const length = Math.hypot(...a);
  return [a[0] / length, a[1] / length, a[2] / length];
};

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from + (to - from) * share;

/**
 * The shorter way round from one angle to another, in radians.
 * @type {(from: number, to: number) => number}
 */
export const swing = (from, to) => to - from - TURN * Math.round((to - from) / TURN);

/**
 * The share of a gap to close in `seconds`, whatever the frame rate, so that
 * about two thirds of it is gone after `lag` seconds.
 * @type {(seconds: number, lag: number) => number}
 */
export const ease = (seconds, lag) => 1 - Math.exp(-seconds / lag);

/** @type {(low: number, high: number) => number} */
export const random = (low, high) => mix(low, high, Math.random());

/** @type {(from: Point, angle: number, distance: number) => Point} */
export const ahead = ({ x, y }, angle, distance) => ({ x: x + Math.cos(angle) * distance, y: y + Math.sin(angle) * distance });
