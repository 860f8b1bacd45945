// The lines of the chat box, which outlast a reload and a dropped connection.

import { empty } from '../ui/dom.js';
import { recallInTab, rememberInTab } from '../ui/tab-storage.js';
import { isEchoOf } from './outbox.js';
import { noticeRow, outputRow, saidRow, unsentRow } from './rows.js';

/** @import { LinesRemoved, Said } from '../protocol.js' */
/** @import { Draft } from './outbox.js' */

/**
 * A line has a place, which is a room's name or empty for the lobby, unless it follows the player.
 * @typedef {{place?: string, said?: Said, reader?: string, notice?: string, output?: string, unsent?: Draft}} Line
 */

const keptLines = 200;
const fadeMilliseconds = 8000;

export class ChatLog {
  /** @type {Line[]} After a reload, a room's lines wait here unseen until it is joined again. */
  #lines = recallInTab('chat', []);
  /** @type {WeakMap<Line, HTMLElement>} */
  #rows = new WeakMap();
  #place = '';
  /** @type {HTMLElement | undefined} A command's output, whose top is kept in view. */
  #reading;
  #list;
  #sendAgain;

  /**
   * @param {HTMLElement} list
   * @param {(draft: Draft) => void} sendAgain
   */
  constructor(list, sendAgain) {
    this.#list = list;
    this.#sendAgain = sendAgain;
    this.#drawAll();
    // A hidden list cannot scroll, so it catches up when it is given a size.
    new ResizeObserver(() => this.#catchUp()).observe(list);
  }

  /** @param {string} place The chat of any other is forgotten, but for the lines that wait to be sent there. */
  moveTo(place) {
    this.#place = place;
    this.#keep(this.#lines.filter((line) => this.#belongs(line) || line.unsent));
    this.#drawAll();
  }

  clear() {
    this.#keep([]);
    this.#drawAll();
  }

  /** @param {LinesRemoved} removed */
  removeSaid({ line, speakers, before }) {
    /** @param {Said} said */
    const covered = (said) => (line !== '' && said.line === line) || (speakers.includes(said.speaker) && (!before || Number(said.time) <= Number(before)));
    for (const kept of this.#lines) if (kept.said && covered(kept.said)) this.#remove(kept);
  }

  /** Who has spoken here, the latest first. */
  speakers() {
    return this.#lines.flatMap(({ said }) => said?.from ?? []).reverse();
  }

  /**
   * @param {Said} said
   * @param {string} reader The player's name now.
   */
  addSaid(said, reader) {
    if (said.old) {
      // Recent lines come again on each connection. One that is new here may have been thought lost.
      if (this.#lines.some((line) => this.#belongs(line) && line.said?.time === said.time && line.said.text === said.text)) return;
      this.#remove(this.#lines.find(({ unsent }) => unsent?.doubtful && isEchoOf(said, unsent)));
    }
    const later = said.old ? this.#lines.find((line) => this.#belongs(line) && Number(line.said?.time) > Number(said.time)) : undefined;
    this.#add({ said, reader, place: said.channel === 'direct' ? undefined : this.#place }, later);
  }

  /** @param {string} notice */
  addNotice(notice) {
    this.#add({ notice, place: this.#place });
  }

  /** @param {string} output It may be taller than the list, which is scrolled to its first line. */
  addOutput(output) {
    const line = { output, place: this.#place };
    this.#add(line);
    this.#reading = this.#rows.get(line);
    this.#catchUp();
  }

  /** @param {Draft} unsent */
  addUnsent(unsent) {
    // Only a direct message means the same everywhere.
    this.#add({ unsent, place: /^\/(msg|dm|w) /i.test(unsent.text) ? undefined : unsent.place });
  }

  /** @param {number} pages */
  scroll(pages) {
    this.#list.scrollBy(0, pages * this.#list.clientHeight * 0.8);
  }

  scrollToEnd() {
    this.#reading = undefined;
    this.#catchUp();
  }

  #catchUp() {
    const list = this.#list;
    list.scrollTop = list.scrollHeight;
    if (this.#reading) list.scrollTop -= Math.max(0, list.getBoundingClientRect().top - this.#reading.getBoundingClientRect().top);
  }

  /** @param {Line} line */
  #belongs({ place = this.#place }) {
    return place === this.#place;
  }

  /** @param {Line[]} lines */
  #keep(lines) {
    this.#lines = lines;
    rememberInTab('chat', lines);
  }

  /**
   * @param {Line} line
   * @param {Line} [before]
   */
  #add(line, before) {
    const list = this.#list;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
    if (this.#belongs(line)) list.insertBefore(this.#row(line), (before && this.#rows.get(before)) ?? null);
    this.#keep(this.#lines.toSpliced(before ? this.#lines.indexOf(before) : Infinity, 0, line));
    // A busy lobby must not push out what was meant for this player.
    if (this.#lines.length > keptLines) this.#remove(this.#lines.slice(0, keptLines / 2).find(({ place }) => place !== undefined) ?? this.#lines[0]);
    if (following) this.scrollToEnd();
  }

  /** @param {Line} [line] */
  #remove(line) {
    if (!line) return;
    this.#rows.get(line)?.remove();
    this.#keep(this.#lines.filter((other) => other !== line));
  }

  #drawAll() {
    empty(this.#list);
    this.#list.append(...this.#lines.filter((line) => this.#belongs(line)).map((line) => this.#rows.get(line) ?? this.#row(line)));
    this.scrollToEnd();
  }

  /** @param {Line} line */
  #row(line) {
    const { said, unsent, output, notice = '', reader = '' } = line;
    const again = () => {
      this.#remove(line);
      if (unsent) this.#sendAgain(unsent);
    };
    const row = said ? saidRow(said, this.#place ? 'room' : 'lobby', reader) : unsent ? unsentRow(unsent, again) : output ? outputRow(output) : noticeRow(notice);
    this.#rows.set(line, row);
    setTimeout(() => row.classList.add('faded'), fadeMilliseconds);
    return row;
  }
}
