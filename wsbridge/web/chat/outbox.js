// Sends lines of chat, and hands back each one that the server did not take.

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} channel
 * @property {string} [from]
 * @property {boolean} [doubtful] It left the page, and the connection ended before any answer.
 */

// Other commands are answered by a notice.
const spoken = /^(?!\/)|^\/(team|t|room|all|lobby|msg|dm|w)\s/i;

/**
 * The server drops a line's command, and tidies its spaces.
 * @param {import('../protocol.js').Said} said
 * @param {Draft} draft
 */
export function isEchoOf(said, draft) {
  return said.from === draft.from && draft.text.replace(/\s/g, '').endsWith(said.text.replace(/\s/g, ''));
}

export class Outbox {
  /** @type {Draft[]} Oldest first, which is the order of the server's answers. */
  #unanswered = [];
  /** @type {import('../net/connection.js').Connection | null} Null until the player is back in their place. */
  #connection = null;
  #session;
  #lost;

  /**
   * @param {import('../net/session.js').Session} session
   * @param {(draft: Draft) => void} refused
   * @param {(draft: Draft) => void} lost
   */
  constructor(session, refused, lost) {
    this.#session = session;
    this.#lost = lost;
    session.on('trouble', () => this.#use(null));
    session.on('Welcome', () => session.joined || this.#use(session.line.connection));
    session.on('Joined', () => this.#use(session.line.connection));
    session.on('Left', () => this.#use(session.line.connection));
    session.on('Error', () => this.#unanswered.splice(0, 1).forEach(refused));
    session.on('Notice', () => spoken.test(this.#unanswered[0]?.text ?? '') || this.#unanswered.shift());
    session.on('Said', (said) => {
      if (said.old || said.from !== session.account?.name) return;
      this.#unanswered.splice(0, Math.max(0, this.#unanswered.findIndex((draft) => isEchoOf(said, draft))) + 1);
    });
  }

  /** @param {Draft} draft */
  send({ text, channel }) {
    if (!this.#connection || this.#connection !== this.#session.line.connection) return this.#lost({ text, channel });
    this.#unanswered.push({ text, channel, from: this.#session.account?.name });
    this.#connection.client.sendSay({ text, channel });
  }

  /** @param {import('../net/connection.js').Connection | null} connection */
  #use(connection) {
    if (connection === this.#connection) return;
    this.#connection = connection;
    for (const draft of this.#unanswered.splice(0)) this.#lost({ ...draft, doubtful: true });
  }
}
