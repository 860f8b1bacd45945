// Ways to interrupt the player: a passing line, and a question.

import { byId, make } from './dom.js';

const toastMilliseconds = 6000;

/** @param {string} text */
export function toast(text) {
  const line = make('p', {}, text);
  byId('toast').replaceChildren(line);
  setTimeout(() => line.remove(), toastMilliseconds);
}

/**
 * @param {string} question
 * @param {string} yes The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function agrees(question, yes) {
  const dialog = byId('question', HTMLDialogElement);
  byId('question-text').textContent = question;
  byId('question-yes').textContent = yes;
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes'), { once: true });
  });
}
