// The mouse aims, its main button fires, and the other is the game's next button.

import { attempt } from '../ui/attempt.js';

/**
 * @param {import('./controls.js').Controls} controls
 * @param {HTMLElement} surface Covers the view.
 */
export function listenToMouse(controls, surface) {
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.pointerType !== 'mouse') return;
    controls.point({ x: event.offsetX, y: event.offsetY });
    // A second button changes `buttons` with no pointerdown or pointerup of its own.
    [controls.trigger, controls.extras.at(0)].forEach((control, i) => {
      if (control && event.buttons & (1 << i)) controls.press(`mouse ${i}`, control);
      else controls.release(`mouse ${i}`);
    });
  };
  surface.addEventListener('pointerdown', (event) => {
    attempt(() => surface.setPointerCapture(event.pointerId));
    follow(event);
  });
  surface.addEventListener('pointermove', follow);
  surface.addEventListener('pointerup', follow);
  surface.addEventListener('pointercancel', follow);
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
}
