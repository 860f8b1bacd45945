// The chat box: typing, channels, and its place in the lobby or over a match.

import { byId, onSubmit, redraw } from '../ui/dom.js';
import { makeDraggable } from './drag.js';
import { ChatLog } from './log.js';

export class Chat {
  #box = byId('chat');
  #text = byId('chat-text', HTMLInputElement);
  #channel = byId('chat-channel', HTMLSelectElement);
  #log = new ChatLog(byId('chat-log'));
  /** @type {string | null} The room's name, or empty for the lobby. */
  #place = null;
  /** The last line sent, until the server takes it. A refused line goes back in the field. */
  #unheard = '';
  #session;

  /** @param {import('../main.js').App} app */
  constructor({ session, settings, sound }) {
    this.#session = session;
    makeDraggable(this.#box, byId('chat-grip'));
    settings.watch(() => this.#box.classList.toggle('quiet', settings.get('chat') === 'hidden'));
    this.#follow();
    session.on('Joined', () => this.#follow());
    session.on('Left', () => this.#follow());
    session.on('Error', () => {
      this.#text.value ||= this.#unheard;
      this.#unheard = '';
    });
    session.on('Notice', ({ text }) => {
      this.#log.addNotice(text);
      if (this.#unheard.startsWith('/')) this.#unheard = '';
    });
    session.on('Said', (said) => {
      this.#log.addSaid(said, this.#place ? 'room' : 'lobby');
      const news = !said.old && said.from !== session.account?.name;
      if (!said.old && !news) this.#unheard = '';
      if (news && this.#box.checkVisibility()) sound.tone({ from: 1200, seconds: 0.06, gain: 0.06, wave: 'sine' });
    });
    onSubmit('chat-form', () => this.#send());
    this.#box.addEventListener('keydown', (event) => this.#onKey(event));
    this.#box.addEventListener('focusout', ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && !this.#box.contains(relatedTarget)) this.#box.classList.remove('open');
    });
    byId('chat-log').addEventListener('click', ({ target }) => {
      if (target instanceof Element && target.matches('.from')) this.whisperTo(target.textContent);
    });
  }

  open() {
    this.#box.classList.add('open');
    this.#log.scrollToEnd();
    this.#text.focus();
  }

  /** @param {string} name */
  whisperTo(name) {
    this.#text.value = `/msg ${name} `;
    this.open();
  }

  #follow() {
    const { joined } = this.#session;
    const teams = joined?.seat && joined.rules?.modes.some(({ name, teams }) => teams && name === joined.info?.mode);
    const channels = joined ? ['room', ...(teams ? ['team'] : []), 'lobby'] : ['lobby'];
    redraw(this.#channel, channels, () => channels.map((name) => new Option(name)));
    this.#channel.hidden = !joined;
    if (this.#place === (joined?.room ?? '')) return;
    this.#place = joined?.room ?? '';
    this.#log.clear();
    this.#box.classList.remove('open');
    byId(joined ? 'match' : 'lobby-chat').append(this.#box);
  }

  #send() {
    const client = this.#session.line.connection?.client;
    if (!client) return;
    const text = this.#text.value.trim();
    this.#text.value = '';
    this.#close();
    this.#unheard = text;
    if (text) client.sendSay({ text, channel: this.#channel.value });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === 'PageUp') this.#log.scroll(-1);
    else if (event.key === 'PageDown') this.#log.scroll(1);
    else if (event.key === 'Escape' && !event.isComposing) this.#close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #close() {
    if (this.#place) byId('match').focus();
  }
}
