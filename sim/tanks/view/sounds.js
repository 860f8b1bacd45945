/** @import { Sound, Voice } from '../../../wsbridge/web/view.js' */
/** @import { Happening } from './happenings.js' */
/** @import { Point } from './math.js' */
import { clamp, random } from './math.js';

/**
 * A voice with a wave is a tone, and one without is noise.
 * @type {Record<Happening['kind'], (Voice & {gain: number})[]>}
 */
const VOICES = {
  shot: [
    { from: 720, to: 90, seconds: 0.18, gain: 0.2, wave: 'sawtooth' },
    { from: 4200, to: 300, seconds: 0.12, gain: 0.3 },
  ],
  bounce: [{ from: 1500, to: 2600, seconds: 0.14, gain: 0.14, wave: 'triangle' }],
  impact: [{ from: 1800, to: 200, seconds: 0.1, gain: 0.18 }],
  chip: [{ from: 210, to: 110, seconds: 0.1, gain: 0.2, wave: 'square' }],
  crumble: [{ from: 1300, to: 120, seconds: 0.45, gain: 0.45 }],
  hit: [
    { from: 260, to: 55, seconds: 0.22, gain: 0.35, wave: 'square' },
    { from: 5000, to: 500, seconds: 0.2, gain: 0.4 },
  ],
  explosion: [
    { from: 2400, to: 50, seconds: 1.3, gain: 0.9 },
    { from: 130, to: 28, seconds: 0.8, gain: 0.8, wave: 'sine' },
  ],
  boost: [{ from: 500, to: 3200, seconds: 0.3, gain: 0.3 }],
  charge: [{ from: 300, to: 1500, seconds: 0.5, gain: 0.14, wave: 'sawtooth' }],
  beam: [
    { from: 1900, to: 140, seconds: 0.35, gain: 0.25, wave: 'square' },
    { from: 6000, to: 900, seconds: 0.25, gain: 0.3 },
  ],
  mine: [{ from: 320, to: 240, seconds: 0.09, gain: 0.2, wave: 'square' }],
  spawn: [{ from: 160, to: 880, seconds: 0.45, gain: 0.18, wave: 'triangle' }],
  pickup: [660, 880, 1320].map((from, i) => ({ from, seconds: 0.16, gain: 0.22, delay: i * 0.07, wave: 'triangle' })),
};

/** The distance, in board pixels, at which a sound is half as loud. */
const HALF_LOUD = 13;

/**
 * @param {Sound} sound
 * @param {Happening} happening
 * @param {Point} listener
 */
export function play(sound, { kind, x, y }, listener) {
  const loudness = 1 / (1 + (Math.hypot(x - listener.x, y - listener.y) / HALF_LOUD) ** 2);
  const pan = clamp((x - listener.x) / 24, -0.8, 0.8);
  const pitch = random(0.94, 1.06);
  for (const voice of VOICES[kind]) {
    sound[voice.wave ? 'tone' : 'noise']({ ...voice, from: voice.from * pitch, gain: voice.gain * loudness, pan });
  }
}
