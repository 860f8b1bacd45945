// The lines of the chat box.

import { isolated, make } from '../ui/dom.js';
import { tag } from '../ui/widgets.js';

const keptLines = 200;
const fadeMilliseconds = 8000;

export class ChatLog {
  #list;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  /**
   * @param {import('../protocol.js').Said} said
   * @param {string} here The channel that needs no label.
   */
  addSaid({ from, to, text, channel, color, bot, old }, here) {
    const sender = isolated(from, 'from', color);
    const line = make('p', { className: channel }, sender, ...(bot ? [tag('bot')] : []));
    if (channel !== here) line.prepend(make('span', { className: 'channel' }, `[${channel}] `));
    if (to) line.append(' to ', isolated(to));
    line.append(': ', isolated(text, 'text'));
    // Recent lines are sent again after a reconnection.
    if (old && [...this.#list.children].some((shown) => shown.textContent === line.textContent)) return;
    line.classList.toggle('old', old);
    this.#add(line);
  }

  /** @param {string} text */
  addNotice(text) {
    this.#add(make('p', { className: 'notice' }, text));
  }

  /** Forgets a place's chat. Direct messages follow the player. */
  clear() {
    for (const line of this.#list.querySelectorAll('p:not(.direct)')) line.remove();
  }

  /** @param {number} pages */
  scroll(pages) {
    this.#list.scrollBy(0, pages * this.#list.clientHeight * 0.8);
  }

  scrollToEnd() {
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  /** @param {HTMLElement} line */
  #add(line) {
    const list = this.#list;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
    list.append(line);
    if (list.childElementCount > keptLines) list.firstElementChild?.remove();
    if (following) this.scrollToEnd();
    setTimeout(() => line.classList.add('faded'), fadeMilliseconds);
  }
}
