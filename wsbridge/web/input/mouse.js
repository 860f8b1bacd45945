// The mouse aims, and its main button fires.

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
    if (event.buttons & 1 && controls.trigger) controls.press('mouse', controls.trigger);
    else controls.release('mouse');
  };
  surface.addEventListener('pointerdown', (event) => {
    surface.setPointerCapture(event.pointerId);
    follow(event);
  });
  surface.addEventListener('pointermove', follow);
  surface.addEventListener('pointerup', follow);
  surface.addEventListener('pointercancel', follow);
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
}
