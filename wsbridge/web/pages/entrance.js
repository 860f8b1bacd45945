// The way into a room, from a link or from any button.

import { byId, onClick } from '../ui/dom.js';
import { agrees, toast } from '../ui/notices.js';

/** @typedef {Partial<import('../protocol.js').Join>} Request */

const heldMilliseconds = 30_000;

/**
 * @param {string} query
 * @returns {Request | null}
 */
export function requestIn(query) {
  const params = new URLSearchParams(query);
  if (!['game', 'room', 'watch'].some((name) => params.has(name))) return null;
  const [game, room, mode, map, bots] = ['game', 'room', 'mode', 'map', 'bots'].map((name) => params.get(name) ?? '');
  const [seats, seconds] = ['seats', 'seconds'].map((name) => countIn(params, name));
  return { game, room, mode, map, bots, seats, seconds, watch: params.has('watch') };
}

/**
 * The server judges any number that the protocol can carry. Zero leaves the option out.
 * @param {URLSearchParams} params
 * @param {string} name
 */
function countIn(params, name) {
  const text = params.get(name) ?? '';
  const count = Number(text);
  if (count === count >>> 0) return count;
  toast(`A room cannot have \u2068${text.slice(0, 20)}\u2069 ${name}, so that part of the link is left out.`);
  return 0;
}

/**
 * A public seat is found again by its game. Its room's name may be gone by then.
 * @param {import('../protocol.js').Joined} joined
 */
export function addressOf({ game, room, seat, info }) {
  if (!seat) return `?${new URLSearchParams({ game, room, watch: '1' })}`;
  return `?${new URLSearchParams(info?.listed ? { game } : { game, room })}`;
}

export class Entrance {
  /** Where the player goes once they have a name. */
  pending = requestIn(location.search);
  #session;

  /** @param {import('../net/session.js').Session} session */
  constructor(session) {
    this.#session = session;
    session.on('arrived', () => {
      if (this.pending && this.goingStraightIn) void this.join(this.pending);
    });
    onClick('menu-sit', () => void this.enter({ game: session.joined?.game, room: session.joined?.room, queue: true }));
    this.#offerHeldSeat();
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
    if (!this.#session.joined) return void (location.hash = '#/');
    history.replaceState(null, '', `${location.pathname}#/`);
    await this.#session.leave();
  }

  /** @param {Request} request */
  async join(request) {
    const refusal = await this.#session.join(request);
    this.pending = refusal?.code === 'offline' ? this.pending : null;
    if (refusal?.code === 'room_full') {
      if (await agrees(refusal.message, 'Watch and wait')) await this.join({ ...request, queue: true });
    } else if (refusal && !this.pending) {
      toast(refusal.message);
    }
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
        button.onclick = () => void this.join({ game: held.game, room: held.listed ? '' : held.name });
      }
      clearTimeout(timer);
      timer = setTimeout(withdraw, heldMilliseconds);
    });
  }
}
