// The chat box: typing, channels, and its place in the lobby or over a match.

import { byId, onSubmit, redraw } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { makeDraggable } from './drag.js';
import { ChatLog } from './log.js';
import { Outbox } from './outbox.js';
import { Typing } from './typing.js';
import { Unread } from './unread.js';

/** @import { Draft } from './outbox.js' */

export class Chat {
  #box = byId('chat');
  #text = byId('chat-text', HTMLInputElement);
  #channel = byId('chat-channel', HTMLSelectElement);
  #log = new ChatLog(byId('chat-log'), (draft) => this.#sendAgain(draft));
  /** The room's name, or empty for the lobby. */
  #place = '';
  /** @type {Map<string, string>} What was left half typed in other places. */
  #halfTyped = new Map();
  /** @type {string[]} */
  #online = [];
  #typing = new Typing(this.#text, () => ({ names: this.#names(), commands: this.#session.account?.commands ?? [] }));
  #unread = new Unread();
  #outbox;
  #session;

  /** @param {import('../main.js').App} app */
  constructor({ session, settings, sound }) {
    this.#session = session;
    this.#outbox = new Outbox(session, (draft, reason) => this.#refused(draft, reason), (draft) => this.#lost(draft));
    byId('lobby-chat').append(this.#box);
    makeDraggable(this.#box, byId('chat-grip'));
    settings.watch(() => this.#box.classList.toggle('quiet', settings.get('chat') === 'hidden'));
    this.#follow();
    session.on('Joined', () => this.#follow());
    session.on('Left', () => this.#follow());
    session.on('disowned', () => {
      this.#text.value = '';
      this.#halfTyped.clear();
      this.#typing.forget();
      this.#log.clear();
      this.#unread.clear();
    });
    session.on('RoomList', ({ online }) => (this.#online = online.map((label) => label.split(' ')[0])));
    session.on('Notice', ({ text, code, label }) => (code === 'output' ? this.#showOutput(text) : label || this.#log.addNotice(text)));
    session.on('Said', (said) => {
      const fresh = !said.old && said.from !== session.account?.name;
      // The way back to a room after a drop leads through the lobby.
      if (this.#place && said.channel === 'lobby' && (said.old || fresh)) return;
      this.#log.addSaid(said, session.account?.name ?? '');
      if (fresh && said.channel === 'direct') this.#unread.add(said.from);
      if (fresh && (said.channel === 'direct' || this.#box.checkVisibility())) sound.tone({ from: 1200, seconds: 0.06, gain: 0.06, wave: 'sine' });
    });
    session.on('LinesRemoved', (removed) => this.#log.removeSaid(removed));
    onSubmit('chat-form', () => this.#send());
    this.#box.addEventListener('keydown', (event) => this.#onKey(event));
    this.#box.addEventListener('focusout', ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && !this.#box.contains(relatedTarget)) this.#box.classList.remove('open');
    });
    byId('chat-log').addEventListener('click', ({ target }) => {
      if (!(target instanceof Element)) return;
      // A touch screen has no pointer with which to bring up a line's button.
      this.#box.querySelector('.tapped')?.classList.remove('tapped');
      target.closest('p')?.classList.add('tapped');
      if (target.matches('.from')) this.whisperTo(target.textContent);
    });
  }

  open() {
    this.#box.classList.add('open');
    this.#log.scrollToEnd();
    this.#unread.clear(); // on a slow device it may close again before a frame is drawn
    this.#text.focus();
  }

  /** @param {string} name */
  whisperTo(name) {
    this.#text.value = `/msg ${name} `;
    this.open();
  }

  /** Whom the player may mean, the likeliest first. */
  #names() {
    const { status, account } = this.#session;
    const { people = [], knocking = [], kept_out = [] } = status ?? {};
    return [...this.#log.speakers(), ...people.map(({ name }) => name), ...knocking, ...kept_out, ...this.#online].filter((name) => name !== account?.name);
  }

  #follow() {
    const { joined } = this.#session;
    const teams = joined?.seat && joined.rules?.modes.some(({ name, teams }) => teams && name === joined.info?.mode);
    const channels = joined ? ['room', ...(teams ? ['team'] : []), 'lobby'] : ['lobby'];
    redraw(this.#channel, channels, () => channels.map((name) => new Option(name)));
    this.#channel.hidden = !joined;
    if (this.#place === (joined?.room ?? '')) return;
    this.#halfTyped.set(this.#place, this.#text.value);
    this.#place = joined?.room ?? '';
    this.#text.value = this.#halfTyped.get(this.#place) ?? '';
    this.#channel.value = channels[0];
    this.#box.classList.remove('open');
    byId(joined ? 'match' : 'lobby-chat').append(this.#box);
    this.#log.moveTo(this.#place);
  }

  #send() {
    const text = this.#text.value.trim();
    this.#text.value = '';
    this.#close();
    this.#log.scrollToEnd();
    if (!text) return;
    this.#typing.remember(text);
    void this.#outbox.send({ text, channel: this.#channel.value, place: this.#place });
  }

  /** @param {string} text What a command has printed. Over a match, the box opens so that it can be read. */
  #showOutput(text) {
    if (this.#place) this.open();
    this.#log.addOutput(text);
  }

  /**
   * @param {Draft} draft It goes back in the field, to be put right, unless the next is being typed or the player has moved on.
   * @param {string} reason
   */
  #refused(draft, reason) {
    toast(reason);
    if (this.#text.value || draft.place !== this.#place) this.#log.addUnsent(draft);
    else this.#text.value = draft.text;
  }

  /** @param {Draft} draft */
  #lost(draft) {
    this.#log.addUnsent(draft);
    toast(`Your line ${draft.doubtful ? 'may not have been' : 'was not'} sent. The chat keeps it, to send again.`);
  }

  /** @param {Draft} draft */
  #sendAgain(draft) {
    this.#text.focus();
    this.#close();
    void this.#outbox.send(draft);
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
