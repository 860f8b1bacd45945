// A room's running score, and the download of its rounds.

import { fetchRounds } from '../net/api.js';
import { download } from '../ui/download.js';
import { isolated } from '../ui/dom.js';
import { count, table, tag } from '../ui/widgets.js';

/** @import { RoomStatus, Total } from '../protocol.js' */

const leadersShown = 4;

/** @param {RoomStatus} status */
export function scoreHeading({ rounds }) {
  return rounds ? `After ${count(rounds, 'round')}` : 'No score yet';
}

/**
 * The leaders' wins in a line, for the results.
 * @param {RoomStatus} status
 * @param {string} [own] The player's name.
 */
export function scoreLine(status, own) {
  const shown = status.score.filter(({ name }, i) => i < leadersShown || name === own);
  return [`${scoreHeading(status)}, wins:`, ...shown.flatMap(({ name, wins }, i) => [i > 0 ? ' · ' : ' ', isolated(name), ` ${wins}`])];
}

/**
 * @param {Total[]} score
 * @param {string} [own]
 */
export function scoreTable(score, own) {
  /** @type {import('../ui/widgets.js').Column<Total>[]} */
  const columns = [
    { title: '#', cell: (total) => score.indexOf(total) + 1 },
    { title: 'Name', className: 'words wide', cell: ({ name, bot }) => [isolated(name), bot ? tag('bot') : ''] },
    { title: 'Wins', cell: ({ wins }) => wins },
    { title: 'Points', cell: ({ points }) => points },
    { title: 'Kills', className: 'minor', cell: ({ kills }) => kills },
    { title: 'Rounds', className: 'minor', cell: ({ rounds }) => rounds },
  ];
  return table('Running score', columns, score, ({ name }) => name === own);
}

/**
 * @param {string} name
 * @param {'room' | 'tournament'} of
 */
export async function downloadRounds(name, of) {
  // Without the mark, Excel reads the file in a local encoding.
  download(`${name}.csv`, 'text/csv', `\ufeff${await fetchRounds(name, of)}`);
}
