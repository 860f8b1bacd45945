// Asks before a move that may forfeit a round.

import { agrees } from '../ui/notices.js';

export class Forfeits {
  /** @type {import('../protocol.js').State | null} */
  #state = null;
  #session;

  /** @param {import('../net/session.js').Session} session */
  constructor(session) {
    this.#session = session;
    session.on('State', (state) => (this.#state = state));
    session.on('Left', () => (this.#state = null));
    addEventListener('beforeunload', (event) => this.#stake && event.preventDefault());
  }

  /** What leaving the room may forfeit, if anything. */
  get #stake() {
    const { joined, sentAway } = this.#session;
    if (!joined?.seat || sentAway) return '';
    if (joined.tournament) return `your match in ${joined.tournament}`;
    const { phase = '', scores = [] } = this.#state ?? {};
    const mode = joined.rules?.modes.find(({ name }) => name === joined.info?.mode);
    const people = scores.filter(({ bot, guest, benched }) => !bot && !guest && !benched);
    const own = people.find(({ seat }) => seat === joined.seat);
    const hasRival = own && people.some((other) => other !== own && (!own.team || other.team !== own.team));
    return joined.info?.rated && !mode?.cooperative && hasRival && ['countdown', 'playing'].includes(phase) ? 'this rated round' : '';
  }

  /**
   * Returns whether a move has to wait for the player's word. If they agree, it is made then.
   * @param {() => void} move
   */
  holds(move) {
    const stake = this.#stake;
    if (stake) void leaves(stake).then((agreed) => agreed && move());
    return stake !== '';
  }

  /**
   * Returns whether the player would rather not sit at a place, since that gives up a seat which is kept for them.
   * @param {import('../place.js').Place} place
   */
  async keepsHeldSeat({ query }) {
    const { held } = this.#session;
    const sitsElsewhere = !['watch', 'replay', 'tournament'].some((key) => key in query) && query.room !== held?.name;
    return sitsElsewhere && held?.rated && held.players > 1 && held.phase === 'playing' && !(await leaves(`the rated round in ${held.name}`));
  }
}

/** @param {string} stake */
function leaves(stake) {
  return agrees(`Leaving may forfeit ${stake}. The game goes on meanwhile.`, 'Leave', { no: 'Stay' });
}
