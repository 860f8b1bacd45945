// Turns the match screen into a replay's. The server plays it, and this gives the orders.

import { fetchReplay } from '../net/api.js';
import { byId, empty, make } from '../ui/dom.js';
import { download } from '../ui/download.js';
import { toast } from '../ui/notices.js';
import { clockTime, dateTime } from '../ui/widgets.js';
import { Bar } from './bar.js';
import { listenToReplayKeys, writeReplayHelp } from './keys.js';

/** @import { Joined, State } from '../protocol.js' */

/** @type {Record<string, string>} What the match screen's own words become. */
const wording = { '#invite .label': 'Share this moment', '#menu-leave': 'Leave the replay', '#menu .primary': 'Back to the replay', '#help-title': 'Replay' };

export class Replay {
  /** @type {State | null} */
  #state = null;
  #session;
  #match;
  #bar = new Bar(this);
  /** @type {Map<Element, string>} */
  #reworded = new Map();

  /**
   * @param {import('../net/session.js').Session} session
   * @param {import('../match/match.js').Match} match
   */
  constructor(session, match) {
    this.#session = session;
    this.#match = match;
    // Until it has its style, the bar is not where a click would find it.
    this.#bar.element.hidden = true;
    document.head.append(make('link', { rel: 'stylesheet', href: 'replay/replay.css', onload: () => (this.#bar.element.hidden = false) }));
    listenToReplayKeys(this);
    session.on('Joined', () => this.#enter());
    session.on('Left', () => this.#enter());
    session.on('State', (state) => this.#advance(state));
    byId('scores').addEventListener('pointerdown', ({ target }) => {
      if (this.showing && target instanceof Element) this.toggleFollowing(Number(target.closest('li')?.dataset.seat ?? 0));
    });
    this.#enter();
  }

  get showing() {
    return Boolean(this.#session.joined?.replay);
  }

  get tickRate() {
    return this.#session.joined?.rules?.tick_rate ?? 1;
  }

  get speed() {
    return this.#state?.playback?.speed ?? 4;
  }

  /**
   * @param {string} order
   * @param {number} [value]
   */
  order(order, value = 0) {
    this.#session.send('ControlReplay', { order, value });
  }

  toggle() {
    this.order(this.#state?.still ? 'play' : 'pause');
  }

  /** @param {number} seat 0 is nobody. */
  follow(seat) {
    this.#match.followed = seat;
    if (this.#state) this.#bar.draw(this.#state, seat);
  }

  /** @param {number} seat */
  toggleFollowing(seat) {
    this.follow(seat === this.#match.followed ? 0 : seat);
  }

  /** It pauses, so that the moment stays the one that the links name. */
  share() {
    this.order('pause');
    byId('menu', HTMLDialogElement).showModal();
  }

  async download() {
    const id = this.#session.joined?.replay?.id ?? '';
    await fetchReplay(id).then((file) => download(`${id}.replay`, file.type, file), ({ message }) => toast(message));
  }

  #enter() {
    const { joined } = this.#session;
    document.body.classList.toggle('replaying', this.showing);
    for (const [element, text] of this.#reworded) element.textContent = text;
    this.#reworded.clear();
    this.#state = null;
    this.#bar.element.remove();
    if (!joined?.replay) return void (this.#match.followed = 0);
    for (const [selector, text] of Object.entries(wording)) {
      const element = /** @type {Element} */ (document.querySelector(selector));
      this.#reworded.set(element, element.textContent);
      element.textContent = text;
    }
    writeReplayHelp();
    byId('help-goal').append(` Played ${dateTime(joined.replay.started)}.`);
    this.#bar.lay(joined.replay);
    byId('match').append(this.#bar.element);
  }

  /** @param {State} state */
  #advance(state) {
    const { joined } = this.#session;
    if (!joined?.replay) return;
    if (state.round !== this.#state?.round) empty(byId('feed'));
    this.#state = state;
    this.#session.moment = this.#momentIn(joined);
    this.#bar.draw(state, this.#match.followed);
    if (!byId('menu', HTMLDialogElement).open) this.#writeLinks();
  }

  /** @param {Joined} joined */
  #momentIn({ replay }) {
    const seconds = Math.floor(((this.#state?.playback?.frame ?? 0) % (replay?.frames ?? 1)) / this.tickRate);
    return seconds > 0 ? clockTime(seconds) : '';
  }

  #writeLinks() {
    const { joined, moment } = this.#session;
    byId('invite-url').textContent = `${joined?.invite_url}${moment && `&at=${moment}`}`;
    byId('invite-ssh').textContent = `${joined?.invite_ssh}${moment && ` --at ${moment}`}`;
  }
}
