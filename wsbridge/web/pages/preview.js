// The front page's live match, on a connection of its own while anyone can see it.

import { drawScoreList } from '../match/scores.js';
import { Connection } from '../net/connection.js';
import { openWebSocket } from '../net/transports.js';
import { Stage } from '../stage.js';
import { byId, onClick, setText } from '../ui/dom.js';
import { clockTime, dotted } from '../ui/widgets.js';

const retryMilliseconds = 5000;
const still = { x: 0, y: 0 };

export class Preview {
  #wanted = false;
  #paused;
  #dialling = false;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Stage | null} */
  #stage = null;
  /** @type {import('../protocol.js').Joined | null} */
  #joined = null;
  #app;

  /**
   * @param {import('../main.js').App} app
   * @param {import('./router.js').Router} router
   */
  constructor(app, router) {
    this.#app = app;
    this.#paused = app.settings.forView.reducedMotion;
    document.addEventListener('visibilitychange', () => this.#update());
    onClick('preview-watch', () => router.enter({ ...(this.#connection && this.#joined && { room: this.#joined.room }), watch: '1' }));
    onClick('preview-pause', () => {
      this.#paused = !this.#paused;
      this.#update();
    });
  }

  /** @param {boolean} wanted */
  want(wanted) {
    this.#wanted = wanted;
    this.#update();
  }

  get #running() {
    return this.#wanted && !this.#paused && !document.hidden;
  }

  #update() {
    byId('preview-pause').textContent = this.#paused ? 'Show' : 'Pause';
    if (this.#paused) setText(byId('preview-title'), 'paused');
    if (!this.#running) this.#stop();
    else if (!this.#connection && !this.#dialling) void this.#start();
  }

  async #start() {
    this.#dialling = true;
    const transport = await openWebSocket().catch(() => null);
    this.#dialling = false;
    if (!transport) return this.#retry();
    if (!this.#running) return transport.close();
    this.#connection = new Connection(transport, (packet) => this.#receive(packet), () => this.#retry());
    this.#connection.client.sendJoin({ watch: true, token: this.#app.session.account?.private ? this.#app.session.account.token : '' });
  }

  #stop() {
    this.#connection?.close();
    this.#stage?.close();
    this.#connection = this.#stage = null;
  }

  #retry() {
    this.#stop();
    setTimeout(() => this.#update(), retryMilliseconds);
  }

  /** @param {import('../net/connection.js').Packet} packet */
  #receive({ action, message }) {
    if (action === 'Joined') this.#setStage(message);
    if (action === 'Left') this.#retry();
    if (action === 'Error') {
      setText(byId('preview-title'), message.message);
      this.#stop();
    }
    if (action === 'State' && this.#joined) {
      const { room, info, rules } = this.#joined;
      this.#stage?.push(message, 0);
      const clock = info?.seconds !== 0 && clockTime(Math.ceil(message.ticks_left / (rules?.tick_rate ?? 1)));
      setText(byId('preview-title'), dotted(room, info?.mode ?? '', clock, this.#stage?.fellBack === true && 'plain board'));
      drawScoreList(byId('preview-scores'), message.scores, 0);
    }
  }

  /** @param {import('../protocol.js').Joined} joined */
  #setStage(joined) {
    this.#joined = joined;
    this.#stage?.close();
    /** @type {import('../view.js').ViewOptions} */
    const options = {
      tickRate: joined.rules?.tick_rate ?? 1,
      preview: true,
      settings: this.#app.settings.forView,
      sound: this.#app.sound,
      readIntent: () => ({ move: still, aim: still, pointer: null, buttons: 0 }),
      sendInput: () => 0,
      onNotice() {},
    };
    this.#stage = new Stage(byId('preview'), joined.rules?.view ?? '', options, { needsBoards: () => this.#connection?.client.sendShowBoards({}) });
  }
}
