// Counts the direct messages that came while the chat was out of sight.

import { byId, verbatim } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { recallInTab, rememberInTab } from '../ui/tab-storage.js';

export class Unread {
  #count = 0;
  #inSight = false;

  constructor() {
    this.#show(recallInTab('unread', 0));
    // The field is on screen when the lobby is scrolled to its chat, or the chat is open in a match.
    new IntersectionObserver((changes) => {
      this.#inSight = changes[changes.length - 1].isIntersecting;
      if (this.#inSight) this.clear();
    }).observe(byId('chat-form'));
  }

  /** @param {string} from */
  add(from) {
    if (this.#inSight) return;
    this.#show(this.#count + 1);
    if (byId('match').hidden) toast(`A message from ${verbatim(from)} is in the lobby's chat.`);
  }

  clear() {
    this.#show(0);
  }

  /** @param {number} count */
  #show(count) {
    this.#count = count;
    rememberInTab('unread', count);
    for (const sign of document.querySelectorAll('.unread')) sign.textContent = count > 0 ? `${count} new` : '';
  }
}
