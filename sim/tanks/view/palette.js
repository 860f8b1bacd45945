/** @import { Vec3 } from './math.js' */

/** @typedef {{css: string, rgb: Vec3}} Color */

/** @type {Map<string, Color>} */
const known = new Map();

/**
 * Gives the same object for the same colour, so that it can key a cache.
 * @param {string} css as #rrggbb
 */
export function color(css) {
  let found = known.get(css);
  if (!found) {
    const part = (/** @type {number} */ at) => parseInt(css.slice(at, at + 2), 16) / 255;
    found = { css, rgb: [part(1), part(3), part(5)] };
    known.set(css, found);
  }
  return found;
}

export const NIGHT = color('#070b14');
export const CYAN = color('#4de3ff');
export const AMBER = color('#ffb347');
export const FLAME = color('#ff6a2b');
export const WHITE = color('#ffffff');
export const GREEN = color('#5dffa0');
export const VIOLET = color('#c58bff');
export const MAGENTA = color('#ff30d7');
export const STEEL = color('#e6efff');
export const TEAM_COLORS = [WHITE, color('#56b4e9'), color('#ff5f30')];

/** @type {(size: number) => string} */
export const font = (size) => `600 ${size}px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace`;
