// What a match that has been called is waiting for. The server says when that changes, and the page counts.

import { clockTime } from '../ui/widgets.js';

let deadline = 0;
let note = '';

/** @param {import('../protocol.js').TournamentStatus | null} status */
export function setCountdown(status) {
  deadline = status?.forfeit_in ? performance.now() + 1000 * status.forfeit_in : 0;
  note = status?.orders.includes('play') ? status.note : '';
}

/** It is empty unless someone is about to forfeit. */
export function countdown() {
  return deadline ? `Whoever has not come in ${clockTime(Math.max(0, Math.ceil((deadline - performance.now()) / 1000)))} forfeits.` : '';
}

/** For a room in which not all the players are. */
export function waitingFor() {
  return countdown() || note || 'Waiting for the others.';
}
