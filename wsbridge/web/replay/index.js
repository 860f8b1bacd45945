// Turns the match screen into a replay's. The server plays it, and this gives the orders.

import { fetchReplay } from '../net/api.js';
import { matchPlace } from '../place.js';
import { byId, empty, make } from '../ui/dom.js';
import { download } from '../ui/download.js';
import { toast } from '../ui/notices.js';
import { clockTime, dateTime } from '../ui/widgets.js';
import { Bar } from './bar.js';
import { listenToReplayKeys, writeReplayHelp } from './keys.js';

/** @import { State } from '../protocol.js' */

/** @type {Record<string, string>} What the match screen's own words become. */
const wording = { '#invite .label': 'Share this moment', '#menu-leave': 'Leave the replay', '#menu .primary': 'Back to the replay', '#help-title': 'Replay' };

// A speed is in quarters on the wire, and in multiples of the round's own in an address.
const normalSpeed = 4;

export class Replay {
  /** @type {State | null} */
  #state = null;
  #session;
  #match;
  #router;
  /** Until then the address has the state that is wanted, and not the one that is shown. */
  #started = false;
  /** An order that the viewer gives before then counts ahead of the address. */
  #ordered = false;
  #waiting = 0;
  #downloading = false;
  /** It is in the menu, since a phone's bar has no room for it. */
  #saveGIF = make('button', { id: 'menu-gif', onclick: () => void this.download('.gif') }, 'Save the best moment as a GIF');
  #bar = new Bar(this);
  /** @type {Map<Element, string>} */
  #reworded = new Map();

  /**
   * @param {import('../net/session.js').Session} session
   * @param {import('../match/match.js').Match} match
   * @param {import('../pages/router.js').Router} router
   */
  constructor(session, match, router) {
    this.#router = router;
    this.#session = session;
    this.#match = match;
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
    return this.#state?.playback?.speed ?? normalSpeed;
  }

  /**
   * @param {string} order
   * @param {number} [value]
   */
  order(order, value = 0) {
    this.#ordered = true;
    this.#session.send('ControlReplay', { order, value });
  }

  toggle() {
    this.order(this.#state?.still ? 'play' : 'pause');
  }

  /** @param {number} seat 0 is nobody. */
  follow(seat) {
    this.#match.followed = seat;
    if (!this.#state) return;
    this.#bar.draw(this.#state, seat);
    this.#writeAddress(this.#state);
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

  /** @param {'' | '.gif'} [form] The whole file, or its best moment. */
  async download(form = '') {
    if (this.#downloading) return;
    const id = this.#session.joined?.replay?.id ?? '';
    this.#downloading = true;
    await fetchReplay(id + form).then((file) => download(id + (form || '.replay'), file.type, file), ({ message }) => toast(message));
    this.#downloading = false;
  }

  #enter() {
    const { joined } = this.#session;
    document.body.classList.toggle('replaying', this.showing);
    for (const [element, text] of this.#reworded) element.textContent = text;
    this.#reworded.clear();
    this.#state = null;
    this.#match.followed = 0;
    this.#started = this.#ordered = false;
    cancelAnimationFrame(this.#waiting);
    this.#bar.element.remove();
    this.#saveGIF.remove();
    if (!joined?.replay) return;
    for (const [selector, text] of Object.entries(wording)) {
      const element = /** @type {Element} */ (document.querySelector(selector));
      this.#reworded.set(element, element.textContent);
      element.textContent = text;
    }
    writeReplayHelp();
    byId('help-goal').append(` Played ${dateTime(joined.replay.started)}.`);
    this.#bar.lay(joined.replay);
    byId('match').append(this.#bar.element);
    byId('menu-scores').before(this.#saveGIF);
    this.#startOnceSeen();
  }

  /** The server holds a replay at its moment. It gets the rest of what the address says once there is something to see. */
  #startOnceSeen() {
    const state = this.#state;
    if (!state || this.#router.busy) return void (this.#waiting = requestAnimationFrame(() => this.#startOnceSeen()));
    const { paused, speed, follow } = this.#router.place.query;
    this.#match.followed = Math.trunc(Number(follow)) || 0;
    this.#bar.draw(state, this.#match.followed);
    const orders = [];
    if (Number(speed) > 0) orders.push({ order: 'speed', value: Math.round(Math.min(Number(speed), 8) * normalSpeed) });
    if (paused === undefined && !this.#ordered && state.phase !== 'results') orders.push({ order: 'play' });
    const { joined } = this.#session;
    void Promise.all(orders.map((order) => this.#session.ask('ControlReplay', order))).then(() => (this.#started = joined === this.#session.joined));
  }

  /** @param {State} state */
  #advance(state) {
    const { joined } = this.#session;
    if (!joined?.replay) return;
    if (state.round !== this.#state?.round) empty(byId('feed'));
    this.#state = state;
    this.#session.moment = this.#momentOf(state, true);
    this.#writeAddress(state);
    this.#bar.draw(state, this.#match.followed);
    if (!byId('menu', HTMLDialogElement).open) this.#writeLinks(state);
  }

  /**
   * @param {State} state
   * @param {boolean} exact To the frame, and not to the second.
   */
  #momentOf({ playback }, exact) {
    const milliseconds = Math.floor((1000 * (playback?.frame ?? 0)) / this.tickRate);
    const fraction = exact && milliseconds % 1000 > 0 ? `.${String(milliseconds % 1000).padStart(3, '0')}` : '';
    return milliseconds >= 1000 || fraction ? clockTime(Math.floor(milliseconds / 1000)) + fraction : '';
  }

  /** @param {State} state */
  #writeAddress(state) {
    if (!this.#started) return;
    const query = {
      replay: this.#session.joined?.replay?.id,
      at: this.#momentOf(state, state.still),
      paused: state.still && 1,
      speed: this.speed !== normalSpeed && this.speed / normalSpeed,
      follow: this.#match.followed,
    };
    const entries = Object.entries(query).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
    this.#router.amend(matchPlace(Object.fromEntries(entries)), !state.still);
  }

  /** @param {State} state From the results, a link leads to the start. */
  #writeLinks(state) {
    const { joined } = this.#session;
    const moment = state.phase === 'results' ? '' : this.#momentOf(state, false);
    byId('invite-url').textContent = `${joined?.invite_url}${moment && `&at=${moment}`}`;
    byId('invite-ssh').textContent = `${joined?.invite_ssh}${moment && ` --at ${moment}`}`;
  }
}
