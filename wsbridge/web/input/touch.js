// Twin sticks that appear under the thumbs, or swipes in a game of turns.

import { byId, empty, make } from '../ui/dom.js';

/** @import { Controls } from './controls.js' */
/** @import { Vector } from '../view.js' */
/** @typedef {{move(at: Vector): void, end(): void}} Gesture */

// In CSS pixels.
const stickReach = 44;
const deadZone = 8;
const swipeLength = 22;

/**
 * @param {Controls} controls
 * @param {HTMLElement} surface
 */
export function listenToTouch(controls, surface) {
  /** @type {Map<number, Gesture | null>} */
  const fingers = new Map();
  surface.addEventListener('pointerdown', (event) => {
    controls.device = event.pointerType === 'mouse' ? 'keys' : 'touch';
    if (event.pointerType === 'mouse' || controls.declared.length === 0) return;
    const at = { x: event.offsetX, y: event.offsetY };
    const left = at.x < surface.clientWidth / 2;
    if (controls.has('turn') && (left || !controls.trigger)) fingers.set(event.pointerId, swipe(controls, at));
    else fingers.set(event.pointerId, stick(controls, left || !(controls.trigger || controls.has('aim')) ? 'move' : 'aim', at));
  });
  surface.addEventListener('pointermove', (event) => fingers.get(event.pointerId)?.move({ x: event.offsetX, y: event.offsetY }));
  surface.addEventListener('lostpointercapture', (event) => {
    fingers.get(event.pointerId)?.end();
    fingers.delete(event.pointerId);
  });
}

/**
 * Gives each of a game's further buttons one on the screen.
 * @param {Controls} controls
 */
export function placeButtons(controls) {
  empty(byId('buttons'));
  byId('buttons').append(
    ...controls.extras.map((control) => {
      const button = make('button', { tabIndex: -1 }, control.label);
      button.addEventListener('pointerdown', (event) => {
        event.preventDefault(); // with the focus, it would take Space from the game
        controls.press(control.name, control);
      });
      for (const end of ['pointerup', 'pointercancel', 'pointerleave']) button.addEventListener(end, () => controls.release(control.name));
      return button;
    }),
  );
}

/**
 * One finger can make several turns without lifting.
 * @param {Controls} controls
 * @param {Vector} from
 * @returns {Gesture}
 */
function swipe(controls, from) {
  /** @type {import('../protocol.js').Control | undefined} */
  let last;
  return {
    move(at) {
      const [dx, dy] = [at.x - from.x, at.y - from.y];
      if (Math.hypot(dx, dy) < swipeLength) return;
      from = at;
      const turns = controls.declared.filter(({ kind }) => kind === 'turn');
      const nearest = turns.reduce((a, b) => (a.x * dx + a.y * dy >= b.x * dx + b.y * dy ? a : b));
      if (nearest !== last) controls.press('swipe', nearest);
      last = nearest;
    },
    end() {},
  };
}

/**
 * @param {Controls} controls
 * @param {'move' | 'aim'} name
 * @param {Vector} centre
 * @returns {Gesture | null} Null if another finger has this stick.
 */
function stick(controls, name, centre) {
  const pad = byId(`${name}-stick`);
  if (pad.classList.contains('held')) return null;
  pad.classList.add('held');
  pad.style.left = `${centre.x}px`;
  pad.style.top = `${centre.y}px`;
  const trigger = name === 'aim' ? controls.trigger : undefined;
  let tilted = false;
  return {
    move(at) {
      const [dx, dy] = [at.x - centre.x, at.y - centre.y];
      const length = Math.hypot(dx, dy);
      const scale = length < deadZone ? 0 : 1 / Math.max(length, stickReach);
      controls.tilt(name, { x: dx * scale, y: dy * scale });
      pad.style.setProperty('--x', `${dx * scale * stickReach}px`);
      pad.style.setProperty('--y', `${dy * scale * stickReach}px`);
      tilted ||= scale > 0;
      if (trigger && tilted) controls.press(name, trigger);
    },
    end() {
      // A tap fires one shot where the turret points.
      if (trigger && !tilted) controls.press(name, trigger);
      controls.tilt(name, { x: 0, y: 0 });
      controls.release(name);
      pad.classList.remove('held');
      pad.removeAttribute('style');
    },
  };
}
