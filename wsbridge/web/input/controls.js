// Gathers keys, mouse, touch and gamepad into one intent, by a game's declared controls.

/** @import { Control } from '../protocol.js' */
/** @import { Intent, Vector } from '../view.js' */

export const fire = 1;
const assist = 2;
const nowhere = { x: 0, y: 0 };

export class Controls {
  /** @type {Map<string, Control>} By the key or finger that holds each. */
  #held = new Map();
  /** @type {Set<Control>} Pressed since the last reading, so that no tap falls between frames. */
  #tapped = new Set();
  #toggled = 0;
  #turn = nowhere;
  #sticks = { move: nowhere, aim: nowhere };
  /** @type {Vector | null} */
  #pointer = null;
  #touched = false;
  #onChange;
  /** @type {Control[]} */
  declared = [];
  /** @type {'keys' | 'touch' | 'pad'} What the player used last. */
  device = matchMedia('(pointer: coarse)').matches ? 'touch' : 'keys';

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {string} kind */
  has(kind) {
    return this.declared.some((control) => control.kind === kind);
  }

  /** The control that the mouse button and the right thumb press, if the game has one. */
  get trigger() {
    return this.declared.find(({ kind, button }) => kind === 'press' && button === fire);
  }

  /** The other controls that act while pressed. */
  get extras() {
    return this.declared.filter(({ kind, button }) => kind === 'press' && button !== fire);
  }

  /**
   * @param {string} source
   * @param {Control} control
   */
  press(source, control) {
    if (this.#held.has(source)) return;
    this.#touched = true;
    if (control.kind === 'turn') {
      this.#turn = { x: control.x, y: control.y };
    } else if (control.kind === 'toggle') {
      this.#toggled ^= control.button;
    } else {
      this.#held.set(source, control);
      this.#tapped.add(control);
    }
    if (control.kind === 'aim') this.#pointer = null;
    this.#onChange();
  }

  /** @param {string} source */
  release(source) {
    if (this.#held.delete(source)) this.#onChange();
  }

  /**
   * @param {'move' | 'aim'} stick
   * @param {Vector} direction
   */
  tilt(stick, direction) {
    this.#touched = true;
    this.#sticks[stick] = direction;
    if (stick === 'aim') this.#pointer = null;
  }

  /** @param {Vector} pointer */
  point(pointer) {
    if (!this.has('aim')) return;
    this.#touched ||= pointer.x !== this.#pointer?.x || pointer.y !== this.#pointer.y;
    this.#pointer = pointer;
  }

  /** Whether the player has done anything since the last call. Inputs also change by themselves, as in a new round. */
  takeTouched() {
    const touched = this.#touched || this.#held.size > 0;
    this.#touched = false;
    return touched;
  }

  /** The labels of the toggles that are on. */
  get toggled() {
    return this.declared.filter(({ kind, button }) => kind === 'toggle' && button & this.#toggled).map(({ label }) => label);
  }

  releaseAll() {
    this.#toggled = 0;
    this.releaseHeld();
  }

  /** Lets go of keys and sticks whose release may go unseen. Toggles stay on. */
  releaseHeld() {
    this.#held.clear();
    this.#tapped.clear();
    this.#sticks = { move: nowhere, aim: nowhere };
    this.newRound();
  }

  /** The server forgets inputs between rounds. Keys still held count again; an old turn must not. */
  newRound() {
    this.#turn = nowhere;
    this.#onChange();
  }

  /** @returns {Intent} */
  read() {
    const active = [...new Set([...this.#held.values(), ...this.#tapped])];
    this.#tapped.clear();
    const move = sum([this.#turn, this.#sticks.move, ...active.filter(({ kind }) => kind === 'drive')]);
    const aim = sum([this.#sticks.aim, ...active.filter(({ kind }) => kind === 'aim')]);
    const buttons = active.reduce((bits, { button }) => bits | button, this.#toggled);
    // Help with aiming is for keys and thumbs, also while they only fire.
    const helped = this.has('aim') && (!this.#pointer || aim.x !== 0 || aim.y !== 0);
    return { move, aim, pointer: this.#pointer, buttons: helped ? buttons | assist : buttons };
  }
}

/** @param {Vector[]} vectors */
function sum(vectors) {
  /** @param {'x' | 'y'} axis */
  const along = (axis) => Math.max(-1, Math.min(1, vectors.reduce((total, vector) => total + vector[axis], 0)));
  return { x: along('x'), y: along('y') };
}
