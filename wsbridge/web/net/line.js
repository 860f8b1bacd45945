// Keeps one connection to the server: dials, dials again, and moves over to WebRTC on request.

import { Connection } from './connection.js';
import { openWebRTC, openWebSocket } from './transports.js';

/**
 * @typedef {object} LineListener
 * @property {() => void} opened There is a new connection, which has not signed in.
 * @property {(packet: import('./connection.js').Packet) => void} received
 * @property {(trouble: string, farewell: import('../protocol.js').Bye | null) => void} lost After a farewell it is not redialled.
 * @property {(text: string) => void} notice
 */

// In milliseconds. The longest leaves several tries within the 30 s that a seat is kept.
const firstWait = 250;
const longestWait = 4000;

export class Line {
  /** @type {Connection | null} */
  connection = null;
  #listener;
  #failures = 0;
  /** @type {import('../protocol.js').Bye | null} */
  #bye = null;
  /** @type {'idle' | 'opening' | 'failed'} */
  #rtc = 'idle';
  #wantsRTC = false;

  /** @param {LineListener} listener */
  constructor(listener) {
    this.#listener = listener;
    // A page kept for the Back button would otherwise hold its socket, and its seat, while frozen.
    addEventListener('pagehide', () => this.connection && this.#lose());
  }

  dial() {
    if (this.#bye?.code !== 'shutdown') this.#bye = null;
    openWebSocket().then(
      (transport) => this.#adopt(transport),
      () => this.#lose(),
    );
  }

  /**
   * WebRTC is tried while the socket carries on, so a failure costs the player nothing.
   * @param {boolean} wanted
   */
  preferRTC(wanted) {
    this.#wantsRTC = wanted;
    if (!wanted && this.#rtc === 'failed') this.#rtc = 'idle';
    if (wanted && this.#rtc === 'idle' && this.connection?.name === 'WebSocket') void this.#upgrade();
    if (!wanted && this.connection?.name === 'WebRTC') this.dial();
  }

  /** Boards come only in deltas, which WebRTC does not carry. A new connection has to ask again. */
  askForBoards() {
    if (this.connection?.name !== 'WebRTC') return this.connection?.client.sendShowBoards({});
    this.#rtc = 'failed';
    this.dial();
  }

  async #upgrade() {
    this.#rtc = 'opening';
    try {
      const transport = await openWebRTC();
      this.#rtc = 'idle';
      if (this.#wantsRTC && this.connection) this.#adopt(transport);
      else transport.close();
    } catch {
      this.#giveUpRTC();
    }
  }

  #giveUpRTC() {
    this.#rtc = 'failed';
    this.#listener.notice('WebRTC did not work, so you are on WebSocket.');
  }

  /** @param {import('./transports.js').Transport} transport */
  #adopt(transport) {
    this.connection?.close();
    this.#bye = null;
    this.connection = new Connection(
      transport,
      (packet) => {
        if (packet.action === 'Welcome') this.#failures = 0;
        if (packet.action !== 'Bye') return this.#listener.received(packet);
        this.#bye = packet.message;
        this.#lose();
      },
      () => {
        if (transport.name === 'WebRTC') this.#giveUpRTC();
        this.#lose();
      },
    );
    this.#listener.opened();
  }

  #lose() {
    this.connection?.close();
    this.connection = null;
    if (this.#bye && this.#bye.code !== 'shutdown') return this.#listener.lost(this.#bye.message, this.#bye);
    const cause = this.#bye?.message ?? (this.#failures > 0 ? 'The server cannot be reached.' : 'The connection was lost.');
    // The spread keeps a full server's players from all coming back in one instant.
    const wait = Math.min(longestWait, firstWait * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#listener.lost(`${cause} Reconnecting…`, null);
    setTimeout(() => this.dial(), wait);
  }
}
