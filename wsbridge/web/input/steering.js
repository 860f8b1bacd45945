// The setting that steers with H J K L. It moves the same keys as the terminal's does.

/** @import { Control } from '../protocol.js' */

// Each pair swaps, so no two controls get one key. The diagonals around H J K L are Y U B N.
const swaps = new Map(['wk', 'ah', 'sj', 'dl', 'qy', 'eu', 'zb', 'cn'].flatMap(([a, b]) => [[a, b], [b, a]]));
const lettersForArrows = new Map([['up', 'w'], ['left', 'a'], ['down', 's'], ['right', 'd']]);

/**
 * Puts H J K L in the place of W A S D. The right hand is then off the arrows, so W A S D aim as those do.
 * @param {Control[]} controls
 * @returns {Control[]}
 */
export function withHJKL(controls) {
  if (!controls.some(({ kind, keys }) => (kind === 'drive' || kind === 'turn') && (keys.includes('w') || keys.includes('a')))) return controls;
  const moved = controls.map((control) => ({ ...control, keys: control.keys.map((key) => swaps.get(key) ?? key) }));
  const free = (/** @type {string} */ letter) => !moved.some(({ keys }) => keys.includes(letter));
  return moved.map((control) => {
    const letters = control.kind === 'aim' ? control.keys.flatMap((key) => lettersForArrows.get(key) ?? []) : [];
    return { ...control, keys: [...letters.filter(free), ...control.keys] };
  });
}
