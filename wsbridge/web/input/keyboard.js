// A game's keys, by physical position, so that they sit alike on every layout.

import { attempt } from '../ui/attempt.js';

/** @import { Controls } from './controls.js' */

/** @type {Record<string, {code: string, cap: string}>} */
const namedKeys = {
  up: { code: 'ArrowUp', cap: '↑' },
  down: { code: 'ArrowDown', cap: '↓' },
  left: { code: 'ArrowLeft', cap: '←' },
  right: { code: 'ArrowRight', cap: '→' },
  space: { code: 'Space', cap: 'Space' },
};

/** @type {ReadonlyMap<string, string> | undefined} What is printed on each key, where the browser tells. */
let layout;
const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<ReadonlyMap<string, string>>}}} */ (navigator);
void attempt(() => keyboard?.getLayoutMap().then((map) => (layout = map), () => {}));

/** @param {string} key As a game declares it. */
function codeOf(key) {
  return namedKeys[key]?.code ?? (/\d/.test(key) ? `Digit${key}` : `Key${key.toUpperCase()}`);
}

/**
 * @param {Controls} controls
 * @param {string} code
 */
export function controlAt(controls, code) {
  return controls.declared.find(({ keys }) => keys.some((key) => codeOf(key) === code));
}

/**
 * The label on the player's own keyboard.
 * @param {string} key As a game declares it.
 */
export function keyCap(key) {
  return namedKeys[key]?.cap ?? (layout?.get(codeOf(key)) ?? key).toUpperCase();
}

/**
 * @param {Controls} controls
 * @param {() => boolean} playing
 * @param {(event: KeyboardEvent, steers: boolean) => boolean} shortcut Is offered each key, and told
 *   whether the game uses it. It reports whether it took the key.
 */
export function listenToKeys(controls, playing, shortcut) {
  addEventListener('keydown', (event) => {
    // macOS reports no release of a key while Command is down.
    if (event.key === 'Meta') controls.releaseHeld();
    if (!playing() || event.ctrlKey || event.metaKey || event.altKey || belongsToPage(event)) return;
    const control = controlAt(controls, event.code);
    if (control) controls.device = 'keys';
    const taken = shortcut(event, control !== undefined);
    if (control && !taken && !event.repeat) controls.press(event.code, control);
    // In Firefox a stray / or ', and for some people any letter, opens a search that takes the keyboard.
    if (control || taken || (event.key.length === 1 && event.key !== ' ')) event.preventDefault();
  });
  addEventListener('keyup', (event) => controls.release(event.code));
  addEventListener('blur', () => controls.releaseAll());
  document.addEventListener('visibilitychange', () => controls.releaseAll());
}

/** @param {KeyboardEvent} event */
function belongsToPage({ target, key }) {
  if (!(target instanceof Element)) return false;
  const clicks = (key === 'Enter' && target.matches('button, a')) || (key === ' ' && target.matches('button'));
  // A dialog has the keys even when nothing in it has the focus.
  return clicks || target.closest('#chat.open') !== null || document.querySelector('dialog[open]:not(#help)') !== null;
}
