// Who is ahead: the short list in the corner, and the full table.

import { isolated, make, redraw } from '../ui/dom.js';
import { table, tag } from '../ui/widgets.js';

/** @import { Score } from '../protocol.js' */

export const teamNames = ['', 'blue', 'red'];

/** @param {Score[]} scores */
export function ranked(scores) {
  return scores.toSorted((a, b) => Number(a.benched) - Number(b.benched) || a.place - b.place || b.points - a.points || a.seat - b.seat);
}

/** @param {Score} score */
export function nameOf({ name, color }) {
  return isolated(name, 'name', color);
}

/** @param {Score} score */
function identity(score) {
  const { seat, team, color, bot, guest, via, away } = score;
  const badge = make('span', { className: `seat ${teamNames[team]}`, role: 'img', ariaLabel: `${teamNames[team]} seat ${seat}`.trim() }, String(seat));
  badge.style.setProperty('--seat', color);
  const marks = Object.entries({ bot, guest, ssh: via === 'ssh', away }).filter(([, applies]) => applies);
  return [badge, nameOf(score), ...marks.map(([word]) => tag(word))];
}

/** @param {Score} score */
function appearance({ seat, name, color, team, bot, guest, via, away, points }) {
  return [seat, name, color, team, bot, guest, via, away, points];
}

/**
 * @param {HTMLElement} list
 * @param {Score[]} scores
 * @param {number} ownSeat
 */
export function drawScoreList(list, scores, ownSeat) {
  const rows = ranked(scores);
  redraw(list, [ownSeat, rows.map(appearance)], () =>
    rows.map((score) => {
      const row = make('li', { className: score.seat === ownSeat ? 'me' : '' }, ...identity(score), make('span', { className: 'points' }, String(score.points)));
      row.dataset.seat = String(score.seat);
      return row;
    }),
  );
}

/** @type {import('../ui/widgets.js').Column<Score>[]} */
const columns = [
  { title: '#', cell: ({ place, benched }) => (benched ? '' : place) },
  { title: 'Player', className: 'words wide', cell: (score) => [...identity(score), ...(score.ready ? [tag('ready')] : [])] },
  { title: 'Points', cell: ({ points }) => points },
  { title: 'Kills', className: 'minor', cell: ({ kills }) => kills },
  { title: 'Deaths', cell: ({ deaths }) => deaths },
  { title: 'Ping', className: 'minor', cell: ({ latency }) => (latency ? `${latency} ms` : '') },
];

/**
 * @param {HTMLElement} holder
 * @param {import('../protocol.js').State} state
 * @param {number} ownSeat
 */
export function drawScoreTable(holder, { scores, phase }, ownSeat) {
  const rows = ranked(scores);
  const shown = phase === 'waiting' ? columns.filter(({ title }) => title === 'Player' || title === 'Ping') : columns;
  const figures = rows.map((score) => [appearance(score), score.place, score.kills, score.deaths, score.latency, score.ready, score.benched]);
  redraw(holder, [ownSeat, phase, figures], () => [table('Scores', shown, rows, ({ seat }) => seat === ownSeat)]);
}
