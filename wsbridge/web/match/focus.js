// Gives the keys back after a control was used with the mouse or a finger. A keyboard's user keeps their place.

import { byId } from '../ui/dom.js';

export function returnKeysAfterClicks() {
  const screen = byId('match');
  let pointing = false;
  addEventListener('pointerdown', () => (pointing = true), true);
  addEventListener('keydown', () => (pointing = false), true);
  /** @type {(type: string, used: string) => void} It captures, so that the control's own handler has the last word. */
  const after = (type, used) =>
    screen.addEventListener(type, ({ target }) => {
      if (pointing && target instanceof Element && target.closest(used)) byId(target.closest('#chat') ? 'chat-text' : 'match').focus();
    }, true);
  after('click', 'button:not(#chat *)');
  after('change', 'select, [type=range]');
}
