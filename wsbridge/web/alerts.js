// Calls back a player who may have looked away: with a tone, the page's title, and if they ask for it, a system notification.

import { attempt } from './ui/attempt.js';
import { byId } from './ui/dom.js';

// A match that begins sooner than this was not waited for.
const waitedMilliseconds = 2000;

/** @param {import('./main.js').App} app */
export function bindAlerts({ session, settings, sound }) {
  let mark = '';
  let waitingSince = Infinity;

  /** @param {string} text It goes before the page's own title. */
  const setMark = (text) => {
    document.title = text + document.title.replace(mark, '');
    mark = text;
  };
  /** @param {string} text */
  const ring = (text) => {
    [523, 659, 784].forEach((from, i) => sound.tone({ from, seconds: 0.25, delay: i * 0.15, wave: 'triangle', alert: true }));
    setMark(`▶ ${text} · `);
    if (settings.get('alerts') === 'system' && !document.hasFocus()) attempt(() => (new Notification(text, { tag: 'alert' }).onclick = () => window.focus()));
  };

  session.on('Notice', ({ urgent, code, text }) => urgent && (settings.get('notices') !== 'off' || code === 'accepted') && ring(text));
  session.on('Joined', ({ tournament, seat }) => tournament && seat && ring('Your match'));
  session.on('State', ({ phase, next }) => {
    const { seat = 0, queued } = session.joined ?? {};
    if (queued || (seat && phase === 'waiting' && next !== 'resume')) {
      waitingSince = Math.min(waitingSince, Date.now());
      return;
    }
    if (seat && Date.now() - waitingSince > waitedMilliseconds) ring('Your match');
    waitingSince = Infinity;
  });
  session.on('Left', () => {
    waitingSince = Infinity;
    setMark('');
  });
  for (const sign of ['keydown', 'pointerdown', 'visibilitychange']) addEventListener(sign, () => mark && !document.hidden && setMark(''), true);
  byId('settings').addEventListener('change', () => settings.get('alerts') === 'system' && attempt(() => Notification.requestPermission()));
}
