// Small pieces that several screens build alike.

import { byId, fill, make } from './dom.js';
import { showMessage } from './notices.js';

/** @import { Child } from './dom.js' */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child | Child[] | number} cell
 * @property {string} [className] `words` aligns left, `wide` takes the slack, and a phone hides `minor`.
 */

/**
 * @template Row
 * @param {string} label
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => boolean} [isOwn]
 */
export function table(label, columns, rows, isOwn) {
  const heads = columns.map(({ title, className = '' }) => make('th', { scope: 'col', className }, title));
  const lines = rows.map((row) => {
    const cells = columns.map(({ cell, className = '' }) => {
      const content = cell(row);
      return make('td', { className }, ...(typeof content === 'number' ? [String(content)] : [content].flat()));
    });
    return make('tr', { className: isOwn?.(row) ? 'me' : '' }, ...cells);
  });
  return make('table', { ariaLabel: label }, make('thead', {}, make('tr', {}, ...heads)), make('tbody', {}, ...lines));
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} label
 * @param {boolean} checked
 */
export function radio(name, value, label, checked) {
  return make('label', {}, make('input', { type: 'radio', name, value, checked }), label);
}

/** @param {string} word */
export function tag(word) {
  return make('span', { className: `tag ${word}` }, word);
}

/**
 * Shows why a field was refused, or clears the reason.
 * @param {HTMLInputElement} field
 * @param {{message: string} | null} refusal
 */
export function showRefusal(field, refusal) {
  const reason = byId(field.getAttribute('aria-describedby') ?? '');
  showMessage(reason, refusal?.message ?? '');
  field.ariaInvalid = refusal && 'true';
  if (!refusal) return;
  field.focus();
  reason.scrollIntoView({ block: 'nearest' });
}

/**
 * @param {number} number
 * @param {string} noun In the singular.
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

/** @param {number} seconds */
export function clockTime(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {number} milliseconds */
export function runTime(milliseconds) {
  return `${clockTime(Math.floor(milliseconds / 1000))}.${String(milliseconds % 1000).padStart(3, '0').slice(0, 2)}`;
}

/** @param {string} time In RFC 3339. */
export function dateTime(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** @param {(string | false)[]} parts Those that are not empty are listed. */
export function dotted(...parts) {
  return parts.filter(Boolean).join(' · ');
}

/**
 * Returns a function that fills an element from the server. Only the latest call counts, and a
 * failure is shown in place. What was there goes at once, unless the subject is the same as before.
 * @param {HTMLElement} element
 */
export function loader(element) {
  let calls = 0;
  let shown = '';
  /**
   * @param {() => Promise<Child[]>} build
   * @param {string} [subject]
   */
  async function load(build, subject = '') {
    const call = ++calls;
    if (!subject || subject !== shown) fill(element, [make('p', { className: 'dim loading' }, 'Loading…')]);
    shown = subject;
    const content = await build().catch(({ message }) => [
      showMessage(make('p', { className: 'error', role: 'alert' }), message),
      make('p', {}, make('button', { className: 'plain link', onclick: () => load(build) }, 'Try again')),
    ]);
    if (call === calls) fill(element, content);
  }
  return load;
}

/**
 * @param {string} name Whom it reports: see report.js.
 * @param {string} label
 */
export function reportButton(name, label) {
  const button = make('button', { className: 'report', ariaLabel: `Report: ${name}`, ariaHasPopup: 'dialog' }, label);
  button.dataset.report = name;
  return button;
}
