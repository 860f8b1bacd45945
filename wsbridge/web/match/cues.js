// Marks a change from one state to the next, by sound, by light and for screen readers.

import { attempt } from '../ui/attempt.js';
import { byId, empty, setText } from '../ui/dom.js';
import { headline, isBetweenRounds } from './banner.js';

/** @import { Moment } from './moment.js' */

const lastSeconds = 5;
const victory = [523, 659, 784, 1047];
const defeat = [392, 330, 262];

/** @param {string} text */
export function announce(text) {
  empty(byId('announcer')); // so that the same words are said again
  setText(byId('announcer'), text);
}

/**
 * @param {Moment | null} before
 * @param {Moment} now
 * @param {import('../main.js').App} app
 */
export function playCues(before, now, { sound, settings }) {
  const { phase } = now.state;
  if (phase !== before?.state.phase) {
    announce(isBetweenRounds(phase) ? headline(now) : phase === 'playing' ? `Go. ${now.mode?.goal}` : 'Get ready');
    if (phase === 'playing') sound.tone({ from: 880, seconds: 0.4, gain: 0.14 });
    if (phase === 'results') {
      (now.own?.won ? victory : defeat).forEach((from, i) => sound.tone({ from, seconds: 0.35, delay: i * 0.14, gain: 0.2, wave: 'triangle' }));
    }
    return;
  }
  const counting = phase === 'countdown' || (phase === 'playing' && now.seconds <= lastSeconds);
  if (counting && now.seconds !== before.seconds) sound.tone({ from: 440, seconds: 0.12, gain: 0.12 });
  if (now.own && before.own && now.own.health < before.own.health && !settings.forView.reducedMotion) {
    attempt(() => byId('hurt').animate({ opacity: [1, 0] }, 450));
  }
}
