// What the page and a game's view expect of each other. This file holds only types.
//
// A view is a module that exports `createView`, which is a CreateView. If it does not load, or any
// of its functions throws, the page shows the game's board in its place.

/** @typedef {import('./protocol.js').State} State */
/** @typedef {import('./protocol.js').Score} Score */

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
 * @typedef {object} Voice
 * @property {number} from Hertz at the start: a tone's pitch, or the cutoff of noise.
 * @property {number} [to] Hertz at the end.
 * @property {number} seconds
 * @property {number} [gain] From 0 to 1.
 * @property {number} [pan] From -1, left, to 1.
 * @property {number} [delay] In seconds.
 * @property {OscillatorType} [wave] For a tone.
 * @property {boolean} [alert] Sounds in a hidden tab too, to call the player back.
 */

/**
 * The page's synthesiser, which is silent while the player has muted it.
 * @typedef {object} Sound
 * @property {(voice: Voice) => void} tone
 * @property {(voice: Voice) => void} noise
 */

/**
 * @typedef {object} ViewOptions
 * @property {number} tickRate
 * @property {boolean} preview This is the front page's small live match, which should be silent.
 * @property {ViewSettings} settings
 * @property {Sound} sound
 * @property {() => Intent} readIntent Call it once a frame. A tap since the last call counts as held.
 * @property {() => number} [readFollowed] The seat that a spectator follows, or 0.
 * @property {(input: BoardInput) => number} sendInput Sends at once, and returns the input's seq.
 * @property {(text: string) => void} onNotice Tells the player something, such as a fall back to 2D.
 */

/**
 * A view fills its host, which is positioned and may change size at any time. The page lays the scores,
 * the clock and the chat over it. An element with the class `board` is given the space between those.
 * @typedef {object} View
 * @property {(state: State, seat: number) => void} push Takes each state, in order. `terrain` is
 *   always the newest known, and the same object until it changes. Seat 0 is a spectator.
 * @property {(now: number) => void} frame Draws, with requestAnimationFrame's time.
 * @property {() => void} destroy Removes all that the view added.
 * @property {(settings: ViewSettings) => void} [configure] Called when the player changes a setting.
 * @property {() => Record<string, string | number>} [stats] Lines for the debug panel.
 * @property {boolean} [hasCameras] Whether the camera setting changes what it shows now.
 * @property {() => void} [steer] Called the moment the intent changes, also in a hidden tab,
 *   where there are no frames.
 */

/** @typedef {(host: HTMLElement, options: ViewOptions) => View} CreateView */

export {};
