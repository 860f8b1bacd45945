// How each kind of line is written in the chat box.

import { isolated, make } from '../ui/dom.js';
import { reportButton, tag } from '../ui/widgets.js';

// An older line says when it was sent.
const datedMilliseconds = 3_600_000;

/**
 * @param {import('./outbox.js').Draft} draft
 * @param {() => void} onclick Sends it again.
 */
export function unsentRow({ text, doubtful }, onclick) {
  const again = make('button', { className: 'plain link', onclick }, 'Send again');
  return make('p', { className: 'unsent' }, doubtful ? 'Perhaps not sent: ' : 'Not sent: ', isolated(text, 'text'), ' ', again);
}

/** @param {string} text */
export function noticeRow(text) {
  return make('p', { className: 'notice' }, text);
}

/** @param {string} text Its columns must line up, so it scrolls sideways in a narrow box. */
export function outputRow(text) {
  return make('p', { className: 'output', tabIndex: 0, dir: 'ltr' }, text);
}

/**
 * @param {string} text
 * @param {string} name Marked wherever it is a whole word.
 */
function marking(text, name) {
  const literal = name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const parts = text.split(new RegExp(`(?<![\\p{L}\\p{N}_-])(${literal})(?![\\p{L}\\p{N}_-])`, 'iu'));
  return parts.map((part, i) => (i % 2 ? make('mark', {}, part) : part));
}

/**
 * @param {import('../protocol.js').Said} said
 * @param {string} here The channel that needs no label.
 * @param {string} reader
 */
export function saidRow({ from, to, text, channel, color, bot, old, time, line }, here, reader) {
  const row = make('p', { className: channel }, isolated(from, 'from', color), ...(bot ? [tag('bot')] : []));
  if (channel !== here) row.prepend(make('span', { className: 'channel' }, `[${channel}] `));
  const sent = new Date(Number(time) / 1000);
  if (Date.now() - sent.getTime() >= datedMilliseconds) {
    row.prepend(make('time', { className: 'notice' }, sent.toLocaleString([], { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })), ' ');
  }
  if (to) row.append(' to ', isolated(to));
  row.append(': ', make('bdi', { className: 'text' }, ...(reader && reader !== from ? marking(text, reader) : [text])));
  // The style sheet has the label, so that it is not copied with the line.
  const report = Object.assign(reportButton(from, ''), { className: 'report plain link' });
  if (line && channel !== 'lobby') report.dataset.reportLine = line;
  if (reader !== from) row.append(report);
  row.classList.toggle('old', old);
  return row;
}
