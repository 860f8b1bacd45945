// Who the player is and where they are, kept across any number of connections.

import { recallInTab, rememberInTab } from '../ui/tab-storage.js';
import { credentials } from './credentials.js';
import { Line } from './line.js';
import { wayBack } from './way-back.js';

/** @import { Joined, Received, Room, RoomStatus, Say, Welcome } from '../protocol.js' */
/** @import { Packet } from './connection.js' */

/** @typedef {{code: string, message: string, ssh_command?: string}} Refusal */

/**
 * The server's messages, and the session's own events. `arrived` follows each sign-in on a new
 * connection, once any seat has been taken again. `trouble` and `barred` last until the next Welcome.
 * `disowned` says that the tab no longer belongs to the account that it had.
 * @typedef {Received & {arrived: null, disowned: null, held: Room | null, barred: Refusal, trouble: {text: string, final: boolean}}} Events
 */

// Shorter than the server's patience with a connection that has not signed in.
const retryMilliseconds = 20_000;
// An outage may be as short as a restart, and a kept seat is waiting.
const outageMilliseconds = 2000;
const heldMilliseconds = 30_000;

/** @type {Refusal} */
export const offline = { code: 'offline', message: 'There is no connection to the server. Try again in a moment.' };

export class Session {
  /** @type {Welcome | null} */
  account = null;
  /** @type {Joined | null} */
  joined = null;
  /** @type {RoomStatus | null} Follows Joined with the room's first state. */
  status = null;
  /** @type {Refusal | null} Why the server last turned this browser away. */
  barred = null;
  /** How far a replay has played, such as 1:23. */
  moment = '';
  /** Whether the server has ended the connection for good, until the player asks again. */
  sentAway = false;
  /** @type {Room | null} Where a seat is kept for the player, who is not there. */
  held = null;
  /** The choice of ghost, which the server forgets with the connection. */
  #ghost = '';
  #heldTimer = 0;
  #signedIn = false;
  #retry = 0;
  /** The name of the account that this tab last had, also before a reload. */
  #owner = recallInTab('owner', '');
  /** @type {Map<string, ((message: never) => void)[]>} */
  #handlers = new Map();
  /** @type {Map<number, {action: string, settle: (refusal: Refusal | null) => void}>} By request_id. */
  #unanswered = new Map();
  #lastID = 0;
  /** @type {Promise<unknown>} WebRTC may reorder requests, so each waits for the one before. */
  #turn = Promise.resolve();
  /** @type {(outcome?: unknown) => void} Lets the requests go that wait for a dial. */
  #dialled = () => {};

  constructor() {
    this.line = new Line({
      opened: () => {
        this.#signedIn = false;
        this.#abandon(offline);
        this.#turn = this.#signIn().then(this.#dialled);
      },
      received: (packet) => this.#receive(packet),
      lost: (text, farewell) => this.#lose(text, farewell),
      notice: (message) => this.#emit('Error', { code: 'transport', message, ssh_command: '', request_id: 0 }),
    });
    credentials.watch(() => credentials.token !== this.account?.token && this.dial());
  }

  /** Makes a new connection. Requests wait until it has signed in, or failed to. */
  dial() {
    this.#dialled();
    this.sentAway = false;
    this.#turn = new Promise((resolve) => (this.#dialled = resolve));
    this.line.dial();
  }

  /** Whether the player has an account, or is about to sign in to one. */
  get named() {
    return credentials.token !== '';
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
    if (this.#signedIn) this.line.connection?.client.send(action, message);
  }

  /**
   * Sends a request. Its answer goes to the handlers as usual; its refusal is only returned.
   * @template {keyof Received} Action
   * @param {Action} action
   * @param {Partial<Received[Action]>} message
   */
  ask(action, message) {
    if (this.sentAway && action !== 'Leave') this.dial(); // a ban may have been lifted
    const answer = this.#turn.then(() => this.#exchange(action, message));
    this.#turn = answer;
    return answer;
  }

  /**
   * Sends a line of chat at once. Lines are numbered, so they need not wait for each other.
   * @param {Partial<Say>} line
   */
  async say(line) {
    const refusal = await this.#expect('Say', (client, request_id) => client.sendSay({ ...line, request_id }));
    const chosen = /^\s*\/ghost\s+(["']?)(.+?)\1\s*$/i.exec(line.text ?? '');
    if (chosen && !refusal) this.#ghost = chosen[2];
    return refusal;
  }

  /**
   * Saves a setting at once. Its answer waits for the disk, which no other request should.
   * @param {import('../protocol.js').Setting} setting
   */
  save(setting) {
    return this.#exchange('SaveSetting', { ...setting, confirm: true });
  }

  /**
   * Asks for what a screen keeps up to date. The player did not ask, so a refusal is not shown.
   * @param {'GetActivity' | 'GetSummary'} action
   */
  refresh(action) {
    if (this.#signedIn) void this.#exchange(action, {});
  }

  /** Waits for the sign-in, and tries again if it was refused. A Join without one would make the player a guest. */
  async signedIn() {
    await this.#turn;
    return this.#signedIn ? null : this.ask('Hello', credentials.forHello);
  }

  /** Leaving works without a connection too. */
  async leave() {
    if (this.joined && (await this.ask('Leave', {}))) this.#toLobby();
  }

  /**
   * @template {keyof Received} Action
   * @param {Action} action
   * @param {Partial<Received[Action]>} message
   */
  #exchange(action, message) {
    // A command can take the player to a room with no Join.
    const answer = this.#expect(action, (client, request_id) => client.send(action, { ...message, ...(action === 'Hello' && { status: true }), request_id }));
    if (action === 'Join') void answer.then((refusal) => refusal || (this.#ghost = /** @type {{ghost?: string}} */ (message).ghost ?? ''));
    return answer;
  }

  /**
   * Sends a request under a new ID, and waits for the answer that has that ID.
   * @param {string} action
   * @param {(client: import('../protocol.js').Client, id: number) => void} send
   * @returns {Promise<Refusal | null>}
   */
  #expect(action, send) {
    if (!this.line.connection) return Promise.resolve((this.sentAway && this.barred) || offline);
    const id = ++this.#lastID;
    send(this.line.connection.client, id);
    return new Promise((settle) => this.#unanswered.set(id, { action, settle }));
  }

  /** @param {Refusal} reason Why no more answers will come. */
  #abandon(reason) {
    for (const { settle } of this.#unanswered.values()) settle(reason);
    this.#unanswered.clear();
  }

  async #signIn() {
    clearTimeout(this.#retry);
    let refusal = await this.#hello();
    if (refusal && refusal !== offline) this.#bar(refusal);
    if (refusal) return;
    // A tournament seats its players again by itself.
    if (this.joined?.tournament) this.#toLobby();
    refusal = this.joined && (await this.#exchange('Join', { ...wayBack(this.joined, this.status?.next, this.moment, this.#ghost), status: true }));
    if (refusal === offline) return;
    if (refusal) this.#toLobby(refusal);
    this.#emit('arrived', null);
  }

  /** Signs in with the first token that the server knows, or else as a guest. */
  async #hello() {
    for (const token of credentials.candidates) {
      const refusal = await this.#exchange('Hello', { token });
      if (refusal?.code !== 'bad_token') return refusal;
      const isNews = this.named || this.#owner !== '';
      credentials.noteRefusal(token);
      this.#belongTo('', false);
      if (isNews) this.#toLobby(refusal);
    }
    return this.#exchange('Hello', credentials.forHello);
  }

  /** @param {Refusal} [reason] Why, if the player did not ask. */
  #toLobby({ code, message } = { code: '', message: '' }) {
    this.#receive({ action: 'Left', message: { code, message, request_id: 0 } });
  }

  /**
   * @param {string} name Empty for a guest.
   * @param {boolean} renamed Whether it is the same account, whatever its name.
   */
  #belongTo(name, renamed) {
    if (this.#owner && this.#owner !== name && !renamed) this.#emit('disowned', null);
    this.#owner = name;
    rememberInTab('owner', name);
  }

  /** @param {Refusal} refusal */
  #bar(refusal) {
    this.barred = refusal;
    this.account = null;
    if (this.joined && refusal.code === 'private') this.#toLobby(refusal);
    if (this.joined && refusal.code === 'banned') this.#toLobby(); // the ban's own notice says why
    this.#emit('barred', refusal);
    const wait = refusal.code === 'unavailable' ? outageMilliseconds : retryMilliseconds;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#tryAgain(), wait);
  }

  #tryAgain() {
    if (this.sentAway) this.dial(); // a ban may have been lifted
    else this.#turn = this.#turn.then(() => (this.#signedIn ? undefined : this.#signIn()));
  }

  /**
   * @param {string} text
   * @param {Refusal | null} farewell
   */
  #lose(text, farewell) {
    this.#signedIn = false;
    this.#dialled();
    this.#abandon(farewell ?? offline);
    if (farewell?.code === 'deleted') credentials.forget();
    if (farewell?.code === 'unlinked') credentials.noteRefusal(this.account?.token ?? '');
    if (farewell?.code === 'unlinked' || farewell?.code === 'deleted') this.#belongTo('', false);
    // After these the next sign-in shows who the browser is now, or what it needs.
    if (farewell && ['unlinked', 'deleted', 'moved', 'private'].includes(farewell.code)) {
      this.#toLobby(farewell);
      return this.dial();
    }
    this.sentAway = farewell !== null;
    if (farewell?.code === 'banned') return this.#bar(farewell);
    this.barred = farewell ?? this.barred;
    this.#emit('trouble', { text, final: this.sentAway });
  }

  /** @param {Room | null} room */
  #hold(room) {
    this.held = room;
    clearTimeout(this.#heldTimer);
    if (room) this.#heldTimer = setTimeout(() => this.#hold(null), heldMilliseconds);
    this.#emit('held', room);
  }

  /** @param {Packet} packet */
  #receive({ action, message }) {
    const id = 'request_id' in message ? message.request_id : 0;
    const asked = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    asked?.settle(action === 'Error' ? message : null);
    if (asked && action === 'Error') return;
    if (action === 'Welcome') {
      const renamed = this.#signedIn && asked?.action !== 'Link';
      this.#belongTo(message.guest ? '' : message.name, renamed);
      this.account = message;
      this.#signedIn = true;
      this.barred = null;
      clearTimeout(this.#retry);
      if (message.token) credentials.keep(message.token);
    }
    if (action === 'Left' || (action === 'Joined' && message.room !== this.joined?.room)) [this.status, this.#ghost] = [null, ''];
    if (action === 'RoomStatus') this.status = message;
    if (action === 'Joined') this.joined = message;
    if (action === 'Left') this.joined = null;
    if (action === 'Joined' || action === 'Welcome') this.#hold(action === 'Welcome' ? message.held : null);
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
