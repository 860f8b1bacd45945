// Gamepads in the standard layout. Browsers send no events for them, so they are read each frame.

import { attempt } from '../ui/attempt.js';

/** @import { Control } from '../protocol.js' */
/** @import { Vector } from '../view.js' */
/** @import { Controls } from './controls.js' */

const deadZone = 0.3;
const Button = { A: 0, B: 1, X: 2, Y: 3, LB: 4, RB: 5, LT: 6, RT: 7, START: 9, UP: 12, DOWN: 13, LEFT: 14, RIGHT: 15 };
const cross = [[Button.UP, 0, -1], [Button.DOWN, 0, 1], [Button.LEFT, -1, 0], [Button.RIGHT, 1, 0]];

export class Gamepads {
  #controls;
  #onStart;
  /** @type {Set<string>} */
  #down = new Set();
  #tilts = { move: '0 0', aim: '0 0' };

  /**
   * @param {Controls} controls
   * @param {() => void} onStart
   */
  constructor(controls, onStart) {
    this.#controls = controls;
    this.#onStart = onStart;
    addEventListener('gamepadconnected', () => (controls.device = 'pad'));
  }

  /** A pad that is unplugged, or a page that has lost the focus, has nothing pressed. */
  poll() {
    const controls = this.#controls;
    const pads = document.hasFocus() ? standardPads() : [];
    const pressed = (/** @type {number[]} */ ...buttons) => pads.some((pad) => buttons.some((button) => pad.buttons[button]?.pressed));
    const [move, aim] = [stick(pads, 0), stick(pads, 2)];

    this.#hold('fire', pressed(Button.RT, Button.RB, Button.A), controls.trigger);
    this.#hold('extra', pressed(Button.LT, Button.LB, Button.B), controls.extras.at(0));
    this.#hold('second extra', pressed(Button.X), controls.extras.at(1));
    this.#hold('toggle', pressed(Button.Y), controls.declared.find(({ kind }) => kind === 'toggle'));
    if (this.#hold('start', pressed(Button.START))) this.#onStart();
    const turns = controls.has('turn');
    for (const [button, x, y] of cross) {
      const control = controls.declared.find((each) => each.kind === (turns ? 'turn' : 'drive') && each.x === x && each.y === y);
      const leaning = turns && move.x * x + move.y * y > Math.abs(move.x * y + move.y * x);
      this.#hold(`cross ${button}`, pressed(button) || leaning, control);
    }
    if (!turns) this.#tilt('move', move);
    this.#tilt('aim', aim);
  }

  /**
   * Passes on only a change, so that a pad at rest leaves the keys and the mouse alone.
   * @param {string} name
   * @param {boolean} down
   * @param {Control} [control]
   * @returns {boolean} Whether it has just gone down.
   */
  #hold(name, down, control) {
    if (down === this.#down.has(name)) return false;
    if (down) this.#down.add(name);
    else this.#down.delete(name);
    if (down) this.#controls.device = 'pad';
    if (down && control) this.#controls.press(`pad ${name}`, control);
    else this.#controls.release(`pad ${name}`);
    return down;
  }

  /**
   * @param {'move' | 'aim'} name
   * @param {Vector} tilt
   */
  #tilt(name, tilt) {
    const key = `${tilt.x} ${tilt.y}`;
    if (tilt.x || tilt.y) this.#controls.device = 'pad';
    if (key !== this.#tilts[name]) this.#controls.tilt(name, tilt);
    this.#tilts[name] = key;
  }
}

/** In any other layout the axes mean nothing known: pedals and triggers rest at -1, and would hold a stick over. */
function standardPads() {
  return attempt(() => [...navigator.getGamepads()].flatMap((pad) => (pad?.mapping === 'standard' ? [pad] : []))) ?? [];
}

/** @type {(pads: Gamepad[], axis: number) => Vector} */
function stick(pads, axis) {
  const tilts = pads.map(({ axes }) => ({ x: axes[axis] ?? 0, y: axes[axis + 1] ?? 0 }));
  return tilts.find(({ x, y }) => Math.hypot(x, y) > deadZone) ?? { x: 0, y: 0 };
}
