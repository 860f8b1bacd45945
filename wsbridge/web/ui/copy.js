// Buttons that copy the element named in their data-copy.

import { attempt } from './attempt.js';
import { byId } from './dom.js';

export function enableCopyButtons() {
  for (const button of document.querySelectorAll('button')) {
    const source = button.dataset.copy;
    if (!source) continue;
    button.addEventListener('click', () => {
      getSelection()?.selectAllChildren(byId(source));
      // navigator.clipboard exists only over HTTPS, and many games are on a plain LAN address.
      button.textContent = attempt(() => document.execCommand('copy')) ? 'Copied' : 'Selected';
      setTimeout(() => (button.textContent = 'Copy'), 2000);
    });
  }
}
