// Who is ahead: the short list in the corner, and the full table.

import { isolated, make, redraw } from '../ui/dom.js';
import { table, tag } from '../ui/widgets.js';

/** @import { Score } from '../protocol.js' */

export const teamNames = ['', 'blue', 'red'];

/** @param {Score[]} scores */
function ranked(scores) {
  return scores.toSorted((a, b) => Number(!a.place) - Number(!b.place) || a.place - b.place || a.team - b.team || b.points - a.points || a.seat - b.seat);
}

/** @param {Score} score */
function nameOf({ name, color }) {
  return isolated(name, 'name', color);
}

/** @param {Score} score */
function identity(score) {
  const { seat, team, color, bot, guest, via, away, left } = score;
  const badge = make('span', { className: `seat ${teamNames[team]}`, role: 'img', ariaLabel: `${teamNames[team]} seat ${seat || 'given up'}`.trim() }, String(seat || ''));
  badge.style.setProperty('--seat', color);
  const marks = Object.entries({ bot, guest, ssh: via === 'ssh', away, left }).filter(([, applies]) => applies);
  return [badge, nameOf(score), ...marks.map(([word]) => tag(word))];
}

/** @param {Score} score */
function appearance({ seat, name, color, team, bot, guest, via, away, left, points }) {
  return [seat, name, color, team, bot, guest, via, away, left, points];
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
      const row = make('li', { className: ownSeat && score.seat === ownSeat ? 'me' : '' }, ...identity(score), make('span', { className: 'points' }, String(score.points)));
      row.dataset.seat = String(score.seat);
      return row;
    }),
  );
}

/** @type {import('../ui/widgets.js').Column<Score>[]} */
const columns = [
  { title: '#', cell: ({ place }) => place || '' },
  { title: 'Player', className: 'words wide', cell: (score) => make('span', { className: 'who' }, ...identity(score), ...(score.benched ? [tag('next round')] : []), ...(score.ready ? [tag('ready')] : [])) },
  { title: 'Points', cell: ({ points }) => points },
  { title: 'Kills', className: 'minor', cell: ({ kills }) => kills },
  { title: 'Deaths', cell: ({ deaths }) => deaths },
  { title: 'Ping', className: 'minor', cell: ({ latency }) => (latency ? `${latency} ms` : '') },
  { title: 'Rating', cell: ({ rating }) => rating?.label ?? '' },
];

/** @type {Record<string, string[]>} */
const hiddenColumns = { waiting: ['#', 'Points', 'Kills', 'Deaths', 'Rating'], results: ['Ping'], replay: ['Ping', 'Rating'] };

/**
 * @param {HTMLElement} holder
 * @param {import('../protocol.js').State} state
 * @param {Score} [own]
 * @param {boolean} [turns] A game of turns shows kills and deaths only if it has had any.
 */
export function drawScoreTable(holder, { scores, phase, playback }, own, turns) {
  const rows = ranked(scores);
  const idle = turns && !rows.some(({ kills, deaths }) => kills + deaths) ? ['Kills', 'Deaths'] : [];
  const shown = columns.filter(({ title }) => !idle.concat(hiddenColumns[playback ? 'replay' : phase] ?? 'Rating').includes(title));
  const figures = rows.map((score) => [appearance(score), score.place, score.kills, score.deaths, score.latency, score.ready, score.benched, score.rating]);
  redraw(holder, [own?.seat, phase, !playback, figures], () => [table('Scores', shown, rows, (score) => score === own)]);
}

/**
 * Says how the player played. A spectator gets the leader's figures.
 * @param {HTMLElement} list
 * @param {import('../protocol.js').State} state
 * @param {Score} [own]
 */
export function drawFigures(list, { scores, phase }, own) {
  const subject = phase === 'results' ? (own ?? ranked(scores).at(0)) : undefined;
  const figures = subject?.figures ?? [];
  const shown = own || !subject || figures.length === 0 ? figures : [{ name: 'leader', value: subject.name }, ...figures];
  redraw(list, shown, () => shown.map(({ name, value }) => make('div', {}, make('dt', {}, name), make('dd', {}, isolated(value)))));
}
