// Sends lines of chat, and hands back each one that the server did not take.

import { questions } from '../room/dialog.js';
import { verbatim } from '../ui/dom.js';
import { agrees } from '../ui/notices.js';

const givesMatchesAway = /^\/tournament +(withdraw|cancel|drop|award) +\S/i;

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} channel
 * @property {string} place The room in which it was typed, or empty for the lobby.
 * @property {string} [from]
 * @property {boolean} [doubtful] It left the page, and the connection ended before any answer.
 */

/**
 * The server drops a line's command, and tidies its spaces.
 * @param {import('../protocol.js').Said} said
 * @param {Draft} draft
 */
export function isEchoOf(said, draft) {
  return said.from === draft.from && draft.text.replace(/\s/g, '').endsWith(said.text.replace(/\s/g, ''));
}

/**
 * A command asks what its button would. One that the server will refuse asks nothing.
 * @param {string} text
 * @param {import('../protocol.js').RoomStatus | null} status
 */
function questionFor(text, status) {
  if (givesMatchesAway.test(text)) return [`${verbatim(text)} gives matches away, and may be impossible to undo.`, 'Go ahead'];
  const [, typed = '', player = ''] = /^\/(restart|reset|owner(?= +\S))(?: +(.*)|$)/i.exec(text) ?? [];
  const order = typed.toLowerCase();
  return (order === 'restart' ? status?.may_order : status?.may_own) ? questions[order]?.(verbatim(player)) : undefined;
}

export class Outbox {
  /** @type {import('../net/connection.js').Connection | null} The last on which the player was in their place. */
  #connection = null;
  #session;
  #refused;
  #lost;

  /**
   * @param {import('../net/session.js').Session} session
   * @param {(draft: Draft, reason: string) => void} refused
   * @param {(draft: Draft) => void} lost
   */
  constructor(session, refused, lost) {
    this.#session = session;
    this.#refused = refused;
    this.#lost = lost;
    const use = () => (this.#connection = session.line.connection);
    session.on('Welcome', () => session.joined || use());
    session.on('Joined', use);
    session.on('Left', use);
  }

  /** @param {Draft} draft */
  async send({ text, channel, place }) {
    const session = this.#session;
    const [question, yes] = questionFor(text, session.status) ?? [];
    if (question && yes && !(await agrees(question, yes, { no: 'Back' }))) return;
    const connection = this.#connection;
    if (!connection || connection !== session.line.connection) return this.#lost({ text, channel, place });
    const from = session.account?.name;
    const refusal = await session.say({ text, channel });
    // Deleting the account with /erase is answered by the end of the connection.
    if (!refusal || refusal.code === 'deleted') return;
    if (connection === session.line.connection) this.#refused({ text, channel, place }, refusal.message);
    else this.#lost({ text, channel, place, from, doubtful: true });
  }
}
