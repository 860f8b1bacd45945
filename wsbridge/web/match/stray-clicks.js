// Keeps clicks that were meant to fire away from the buttons that appear when a round ends.

import { byId } from '../ui/dom.js';

// A press that follows the last shot, or the round's end, by less than this is one more shot.
const pauseMilliseconds = 600;

/**
 * @param {() => boolean} inRound
 * @returns {() => void} To be called when a round ends.
 */
export function ignoreStrayClicks(inRound) {
  let firing = false;
  let lastShot = -Infinity;
  byId('match').addEventListener('pointerdown', ({ target, timeStamp }) => {
    firing = inRound() ? target === byId('surface') : firing && timeStamp - lastShot < pauseMilliseconds;
    lastShot = Math.max(lastShot, timeStamp);
  });
  /** @param {MouseEvent} event */
  const ignore = (event) => {
    // A click made with the keyboard has no detail.
    if (!firing || event.detail === 0) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // Pressing a button gives it the focus, and Space would then click it.
  for (const type of /** @type {const} */ (['mousedown', 'click'])) byId('banner').addEventListener(type, ignore, { capture: true });
  return () => (lastShot = Math.max(lastShot, performance.now()));
}
