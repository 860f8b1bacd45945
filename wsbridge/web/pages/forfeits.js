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
   * @param {import('../place.js').Place | null} place Where it leads, if that is known.
   * @param {() => void} move
   */
  holds(place, move) {
    const { held } = this.#session;
    const sitsElsewhere = place?.page === 'match' && !['watch', 'replay'].some((key) => key in place.query) && place.query.room !== held?.name;
    const heldAtStake = sitsElsewhere && held?.rated && held.players > 1 && held.phase === 'playing';
    const stake = this.#stake || (heldAtStake ? `the rated round in ${held.name}` : '');
    if (stake) void agrees(`Leaving may forfeit ${stake}. The game goes on meanwhile.`, 'Leave', { no: 'Stay' }).then((agreed) => agreed && move());
    return stake !== '';
  }
}
