// What the admin page's screens build alike.

import { keyed, make } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { dateTime } from '../ui/widgets.js';
import { run } from './api.js';

/** @import { Child } from '../ui/dom.js' */

/**
 * @typedef {object} Screen The subject is what follows its name in the address.
 * @property {(subject: string) => void} [enter]
 * @property {(subject: string) => Promise<() => void>} [load] Is called again every few seconds. It returns the function that draws what it fetched.
 */

/** Fires `change` when the screen should be loaded again at once. */
export const changed = new EventTarget();

export function reload() {
  changed.dispatchEvent(new Event('change'));
}

/**
 * Runs a command that acts, and says what came of it.
 * @param {Parameters<typeof run>} command
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function act(...command) {
  const { done, message } = await run(...command).catch((error) => error);
  toast(done ?? message);
  reload();
  return done !== undefined;
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function panel(title, ...children) {
  return keyed(title, make('section', { className: 'panel' }, make('h2', {}, title), ...children));
}

/**
 * @param {HTMLElement[]} items
 * @param {string} none Is shown if there are no items.
 */
export function listOr(items, none) {
  return items.length > 0 ? make('ul', { className: 'rows' }, ...items) : make('p', { className: 'none' }, none);
}

/**
 * A row of a list: a first line, small print under it, and a control at its side.
 * @param {string} key
 * @param {Child[]} main
 * @param {Child[]} detail
 * @param {Child[]} side
 */
export function row(key, main, detail, ...side) {
  return keyed(key, make('li', {}, make('div', {}, make('p', {}, ...main), make('p', { className: 'detail' }, ...detail)), ...side));
}

/**
 * @param {string} label
 * @param {string} subject Tells it from the buttons of that label in other rows.
 * @param {() => void} onclick
 */
export function button(label, subject, onclick) {
  return make('button', { type: 'button', ariaLabel: `${label}: ${subject}`, onclick }, label);
}

/** @param {number} milliseconds */
export function roughly(milliseconds) {
  const minutes = Math.max(0, Math.round(milliseconds / 60_000));
  if (minutes < 90) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} h` : `${Math.round(minutes / (24 * 60))} days`;
}

/** @param {string} time In RFC 3339. */
export const since = (time) => roughly(Date.now() - Date.parse(time));

/** @param {string} time In RFC 3339. */
export function ago(time) {
  return make('time', { dateTime: time, title: dateTime(time) }, since(time) === roughly(0) ? 'just now' : `${since(time)} ago`);
}
