// One open connection, which notices when the server has gone silent.

import { DeltaClient } from './deltas.js';
import { MessageLog } from './log.js';

/** @import { Received } from '../protocol.js' */
/** @typedef {{[Action in keyof Received]: {action: Action, message: Received[Action]}}[keyof Received]} Packet */

// A room sends a state on every tick. The lobby, and a game that stands still, send a Ping at least every 20 s.
const roomSilenceSeconds = 8;
const quietSilenceSeconds = 45;

export class Connection {
  log = new MessageLog();
  #transport;
  #open = true;
  #watchdog;

  /**
   * Neither callback is called after close.
   * @param {import('./transports.js').Transport} transport
   * @param {(packet: Packet) => void} received
   * @param {() => void} dropped
   */
  constructor(transport, received, dropped) {
    this.name = transport.name;
    this.#transport = transport;
    // Counting timer calls, not the clock, keeps a stalled or sleeping page from blaming the server.
    let silent = 0;
    let inRoom = false;
    let still = false;
    const drop = () => {
      if (!this.#open) return;
      this.close();
      dropped();
    };
    this.#watchdog = setInterval(() => ++silent > (inRoom && !still ? roomSilenceSeconds : quietSilenceSeconds) && drop(), 1000);
    this.client = new DeltaClient(transport.channel, {
      received: (packet) => this.#open && received(/** @type {Packet} */ (packet)),
      trace: (direction, { action }, size) => {
        this.log.add(direction === 'in' ? '←' : '→', action, size);
        if (direction === 'in') silent = 0;
        if (action === 'Joined' || action === 'Left') inRoom = action === 'Joined';
      },
    });
    this.client.on('State', (state) => (still = state.still));
    void this.client.closed.then(drop);
  }

  close() {
    this.#open = false;
    clearInterval(this.#watchdog);
    this.#transport.close();
  }
}
