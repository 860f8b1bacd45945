// What the page and a game's view expect of each other. This file holds only types.

/** @import { State } from './protocol.js' */

/** @typedef {{x: number, y: number}} Vector */

/**
 * What the player asks for, in screen terms: x to the right and y down.
 * @typedef {object} Intent
 * @property {Vector} move From keys or a stick, each part from -1 to 1. Zero is no thrust.
 * @property {Vector} aim From keys or a stick. Zero leaves the aim to the pointer, or as it is.
 * @property {Vector | null} pointer The mouse, in CSS pixels from the host's top left corner.
 *   It is null until the mouse moves, and again once keys or a stick have aimed.
 * @property {number} buttons The bits of the wire's Input: 1 fire, 2 aim assist.
 */

/**
 * An input in board terms, in whole numbers from -32767 to 32767.
 * @typedef {object} BoardInput
 * @property {number} move_x
 * @property {number} move_y
 * @property {number} aim_x
 * @property {number} aim_y
 * @property {number} buttons
 * @property {number} [tick] Of the state that the player was looking at.
 */

/**
 * @typedef {object} ViewSettings
 * @property {'3d' | '2d'} view
 * @property {'chase' | 'top'} camera
 * @property {boolean} reducedMotion
 */

/**
 * @typedef {object} ViewOptions
 * @property {number} tickRate
 * @property {boolean} preview The front page's silent live match, which has no minimap.
 * @property {ViewSettings} settings
 * @property {import('./sound.js').Sound} sound
 * @property {() => Intent} readIntent Call it once a frame. A tap since the last call counts as held.
 * @property {() => number} [readFollowed] The seat that a spectator follows, or 0.
 * @property {(input: BoardInput) => number} sendInput Sends at once, and returns the input's seq.
 * @property {(text: string) => void} onNotice Tells the player something, such as a fall back to 2D.
 */

/**
 * A view fills its host, which is positioned and may change size at any time.
 * @typedef {object} View
 * @property {(state: State, seat: number) => void} push Takes each state, in order. `terrain` is
 *   always the newest known, and the same object until it changes. Seat 0 is a spectator.
 * @property {(settings: ViewSettings) => void} configure
 * @property {(now: number) => void} frame Draws, with requestAnimationFrame's time.
 * @property {() => Record<string, string | number>} stats Lines for the debug panel.
 * @property {() => void} destroy Removes all that the view added.
 * @property {boolean} [hasCameras] Whether the camera setting changes what it shows now.
 * @property {() => void} [steer] Called the moment the intent changes, also in a hidden tab,
 *   where there are no frames.
 */

/** @typedef {(host: HTMLElement, options: ViewOptions) => View} CreateView */

export {};
