// Who the player is and where they are, kept across any number of connections.

import { recall, remember } from '../ui/storage.js';
import { Line } from './line.js';

/** @import { Join, Joined, Received, Welcome } from '../protocol.js' */
/** @import { Packet } from './connection.js' */

/** @typedef {{code: string, message: string}} Refusal */

/**
 * The server's messages, and two events of the session's own. `arrived` follows each sign-in on a
 * new connection, once any seat has been taken again. `trouble` lasts until the next Welcome.
 * @typedef {Received & {arrived: null, trouble: {text: string, final: boolean}}} Events
 */

/** @type {Refusal} */
const offline = { code: 'offline', message: 'There is no connection to the server. Try again in a moment.' };

export class Session {
  /** @type {Welcome | null} */
  account = null;
  /** @type {Joined | null} */
  joined = null;
  /** @type {Partial<Join>} */
  #request = {};
  #signedIn = false;
  /** @type {Map<string, ((message: never) => void)[]>} */
  #handlers = new Map();
  /** @type {{reply: string, settle: (refusal: Refusal | null) => void} | null} */
  #awaited = null;
  /** @type {Promise<unknown>} Errors name no request, so requests go one at a time. */
  #turn;

  constructor() {
    const { promise, resolve } = Promise.withResolvers();
    this.#turn = promise;
    this.line = new Line({
      opened: () => {
        this.#signedIn = false;
        this.#settle(offline);
        this.#turn = this.#signIn().then(resolve);
      },
      received: (packet) => this.#receive(packet),
      lost: (text, final) => {
        resolve(null);
        this.#settle(offline);
        this.#emit('trouble', { text, final });
      },
      notice: (message) => this.#emit('Error', { code: 'transport', message }),
    });
  }

  /** Whether the player has an account, or is about to sign in to one. */
  get named() {
    return recall('token') !== '';
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(message: Events[Name]) => void} handler
   */
  on(name, handler) {
    this.#handlers.set(name, [...(this.#handlers.get(name) ?? []), handler]);
  }

  /**
   * @template {keyof Received} Action
   * @param {Action} action
   * @param {Partial<Received[Action]>} message
   */
  send(action, message) {
    this.line.connection?.client.send(action, message);
  }

  /**
   * Sends a request. Its reply goes to the handlers as usual; its refusal is only returned.
   * @template {keyof Received} Action
   * @param {Action} action
   * @param {Partial<Received[Action]>} message
   * @param {keyof Received} reply
   */
  ask(action, message, reply) {
    const answer = this.#turn.then(() => this.#exchange(action, message, reply));
    this.#turn = answer;
    return answer;
  }

  /** @param {Partial<Join>} request */
  async join(request) {
    // After a sign-in that a full server refused, a bare Join would make the player a guest.
    const unknown = this.#signedIn ? null : await this.ask('Hello', { token: recall('token') }, 'Welcome');
    const refusal = unknown ?? (await this.ask('Join', request, 'Joined'));
    if (!refusal) this.#request = request;
    return refusal;
  }

  /** Leaving works without a connection too. */
  async leave() {
    if (await this.ask('Leave', {}, 'Left')) this.#receive({ action: 'Left', message: { code: '', message: '' } });
  }

  /**
   * @template {keyof Received} Action
   * @param {Action} action
   * @param {Partial<Received[Action]>} message
   * @param {keyof Received} reply
   * @returns {Promise<Refusal | null>}
   */
  #exchange(action, message, reply) {
    if (!this.line.connection) return Promise.resolve(offline);
    this.#settle(offline);
    this.send(action, message);
    return new Promise((settle) => (this.#awaited = { reply, settle }));
  }

  /** @param {Refusal | null} refusal */
  #settle(refusal) {
    this.#awaited?.settle(refusal);
    this.#awaited = null;
  }

  async #signIn() {
    let refusal = await this.#exchange('Hello', { token: recall('token') }, 'Welcome');
    if (refusal?.code === 'bad_token') {
      remember('token', '');
      this.#receive({ action: 'Left', message: refusal });
      refusal = await this.#exchange('Hello', {}, 'Welcome');
    }
    if (refusal && refusal !== offline) this.#emit('trouble', { text: refusal.message, final: false });
    if (refusal) return;
    refusal = this.joined && (await this.#exchange('Join', wayBack(this.joined, this.#request), 'Joined'));
    if (refusal === offline) return;
    if (refusal) this.#receive({ action: 'Left', message: refusal });
    this.#emit('arrived', null);
  }

  /** @param {Packet} packet */
  #receive({ action, message }) {
    if (action === 'Error' && this.#awaited) return this.#settle(message);
    if (action === 'Welcome') {
      this.account = message;
      this.#signedIn = true;
      if (message.token) remember('token', message.token);
    }
    if (action === 'Joined') this.joined = message;
    if (action === 'Left') this.joined = null;
    if (action === this.#awaited?.reply) this.#settle(null);
    this.#emit(action, message);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} message
   */
  #emit(name, message) {
    for (const handler of this.#handlers.get(name) ?? []) handler(/** @type {never} */ (message));
  }
}

/**
 * The Join that takes a kept seat again. If the server has restarted, it makes the same private
 * room anew, or finds a public one: asking for a public room by name would make it private.
 * @param {Joined} joined
 * @param {Partial<Join>} request
 * @returns {Partial<Join>}
 */
function wayBack({ game, room, seat, info, queued }, request) {
  if (!seat && !queued) return { game, room, watch: true };
  if (info?.listed) return { game, mode: info.mode };
  return { ...request, game, room, mode: info?.mode, bots: info?.bots, seats: info?.seats, queue: true };
}
