// The way into a room, from a link or from any button.

import { hasRange } from '../room/options.js';
import { tournamentAddress } from '../tournament/address.js';
import { byId, onClick } from '../ui/dom.js';
import { agrees, toast } from '../ui/notices.js';
import { recallInTab, rememberInTab } from '../ui/tab-storage.js';

/** @typedef {Partial<import('../protocol.js').Join> & {query?: string}} Request A link's query waits until the server has listed its options. */

const heldMilliseconds = 30_000;

/**
 * @param {string} query
 * @returns {Request | null}
 */
export function requestIn(query) {
  const params = new URLSearchParams(query);
  if (params.get('replay')) return { replay: params.get('replay') ?? '', at: params.get('at') ?? '', watch: true };
  if (params.get('tournament')) return { tournament: params.get('tournament') ?? '', watch: params.has('watch') };
  if (!['game', 'room', 'watch'].some((name) => params.has(name))) return null;
  const [game, room, side] = ['game', 'room', 'side'].map((name) => params.get(name) ?? '');
  // A step in the history means the room as it is now, where a link may ask for other options.
  const if_new = history.state?.match === true;
  return { game, room, side, query, if_new, watch: params.has('watch'), queue: params.has('queue') };
}

/**
 * Reads a link's options. Any other parameter, such as a tracker's, is ignored.
 * @param {Request} request
 * @param {import('../protocol.js').GameInfo[]} games
 * @returns {Request}
 */
function withOptions({ query, ...request }, games) {
  if (!query) return request;
  const listed = games.flatMap((game) => game.options);
  const options = [...new Map(new URLSearchParams(query))].flatMap(([name, value]) => {
    const rows = listed.filter((row) => name && (row.name === name || row.alias === name));
    if (!value || rows.length === 0) return [];
    // The server judges the rest, and says what it would take.
    if (rows.some((row) => !hasRange(row) || value === row.default_value || parseFloat(value) >= row.min)) return [{ name, value }];
    toast(`A room cannot have \u2068${value.slice(0, 20)}\u2069 ${name}, so that part of the link is left out.`);
    return [];
  });
  return { ...request, options };
}

/**
 * A public room may have closed by the next visit, so its address has its options too.
 * @param {import('../protocol.js').Joined} joined
 */
export function addressOf({ game, room, seat, queued, info, replay }) {
  if (replay) return requestIn(location.search)?.replay === replay.id ? location.search : `?replay=${replay.id}`;
  const params = new URLSearchParams({ game, room });
  if (info?.listed && !info.standing) info.options.forEach(({ name, value }) => params.set(name, value));
  if (!seat) params.set(queued ? 'queue' : 'watch', '1');
  return `?${params}`;
}

export class Entrance {
  /** Where the player goes once they have a name. */
  pending = requestIn(location.search) ?? recallInTab('pending', /** @type {Request | null} */ (null));
  #session;

  /** @param {import('../net/session.js').Session} session */
  constructor(session) {
    this.#session = session;
    session.on('arrived', () => {
      this.pending &&= withOptions(this.pending, session.account?.games ?? []);
      if (this.pending && this.goingStraightIn) void this.join(this.pending);
    });
    onClick('menu-sit', () => void this.enter({ game: session.joined?.game, room: session.joined?.room, queue: true }));
    this.#offerHeldSeat();
    addEventListener('click', (event) => {
      const link = event.target instanceof Element && event.target.closest('a[href^="?replay="]');
      if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      link.closest('dialog')?.close();
      void this.join(requestIn(link.search) ?? {});
    });
  }

  get goingStraightIn() {
    return this.pending !== null && (this.#session.named || this.pending.watch === true);
  }

  /**
   * Joins, after asking a newcomer for a name.
   * @param {Request} request
   */
  async enter(request) {
    if (this.#session.named || request.watch) return this.join(request);
    this.pending = request;
    rememberInTab('pending', request);
    if (!this.#session.joined) return void (location.hash = '#/');
    history.replaceState(null, '', `${location.pathname}#/`);
    await this.#session.leave();
  }

  /**
   * @param {Request} request
   * @returns {Promise<void>}
   */
  async join(request) {
    if (request.tournament && !this.#session.joined) {
      history.replaceState(null, '', tournamentAddress(request.tournament, request.watch));
      dispatchEvent(new PopStateEvent('popstate'));
    }
    const refusal = await this.#session.join(withOptions(request, this.#session.account?.games ?? []));
    if (refusal?.code === 'offline' && this.pending) return;
    this.pending = null;
    rememberInTab('pending', null);
    if (!refusal) return;
    if (refusal.code === 'wrong_game' && !request.if_new) return this.join({ ...request, if_new: true }); // the name is what was meant
    if (refusal.code !== 'room_full') toast(refusal.message);
    else if (await agrees(refusal.message, 'Watch and wait')) return this.join({ ...request, queue: true });
    // A later reload must not try the link again.
    if (!this.#session.joined) history.replaceState(null, '', location.pathname + location.hash);
  }

  #offerHeldSeat() {
    const buttons = [byId('resume'), byId('lobby-resume')];
    const withdraw = () => buttons.forEach((button) => (button.hidden = true));
    let timer = 0;
    this.#session.on('Joined', withdraw);
    this.#session.on('Welcome', ({ held }) => {
      if (!held) return;
      for (const button of buttons) {
        button.hidden = false;
        button.textContent = `Back to ${held.name}`;
        button.onclick = () => void this.join({ game: held.game, room: held.name, mode: held.mode, if_new: true });
      }
      clearTimeout(timer);
      timer = setTimeout(withdraw, heldMilliseconds);
    });
  }
}
