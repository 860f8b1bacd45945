// Ways to interrupt the player: a passing line, and a question.

import { attempt } from './attempt.js';
import { byId, empty, make, setText } from './dom.js';

const toastMilliseconds = 6000;

/**
 * Some of the server's reasons are bare clauses, which get a capital. A whole sentence may start with a name or a command.
 * @param {Element} element
 * @param {string} text
 */
export function showMessage(element, text) {
  setText(element, text);
  element.classList.toggle('clause', /^[a-z].*[^.?!]$/.test(text));
  return element;
}

/** @param {string} text */
export function toast(text) {
  const line = showMessage(make('p', {}), text);
  empty(byId('toast'));
  byId('toast').append(line);
  // Showing it anew lifts it over any dialog that has opened since.
  attempt(() => [false, true].map((shown) => byId('toast').togglePopover(shown)));
  setTimeout(() => line.remove(), toastMilliseconds);
}

/** @type {(agreed: boolean) => void} */
let answer = () => {};

/**
 * Asks before something is lost or given away. Escape, closing the dialog and a newer question all say no.
 * @param {string} question
 * @param {string} yes The label of the button that agrees.
 * @param {{no?: string, harmless?: boolean}} [options] Only a harmless yes has the focus, so that one Enter too many loses nothing.
 * @returns {Promise<boolean>}
 */
export function agrees(question, yes, { no = 'Cancel', harmless = false } = {}) {
  const dialog = byId('question', HTMLDialogElement);
  answer(!dialog.open && dialog.returnValue === 'yes');
  setText(byId('question-text'), question);
  setText(byId('question-yes'), yes);
  setText(byId('question-no'), no);
  dialog.returnValue = '';
  // The event comes late, perhaps after the next question has opened.
  dialog.onclose = () => dialog.open || answer(dialog.returnValue === 'yes');
  dialog.showModal();
  byId(harmless ? 'question-yes' : 'question-no').focus();
  return new Promise((resolve) => (answer = resolve));
}
