// The charts of one game on a profile. Each says in words what it shows.

import { playerAddress } from '../place.js';
import { isolated, make, shape } from '../ui/dom.js';
import { count, table } from '../ui/widgets.js';

/** @import { ChartPoint, GameStats, Rivalry } from '../net/api.js' */

// Further rivals are folded away.
const firstRivals = 8;

/** @param {GameStats} stats */
export function charts(stats) {
  const { rating, rating_history: ratings, accuracy_history: accuracies, weapons, rivals } = stats;
  const rounds = (/** @type {ChartPoint[]} */ points) => sum(points.map((point) => point.rounds));
  const accuracy = Math.round(sum(accuracies.map((point) => point.value * point.rounds)) / rounds(accuracies));
  const none = (/** @type {string} */ text) => make('p', { className: 'dim' }, text);
  return make(
    'div',
    { className: 'charts' },
    ratings.length > 0 ? chart('Rating', `${rating} after ${count(rounds(ratings), 'rated round')}`, trend(ratings, '')) : chart('Rating', '', none('No rated rounds yet.')),
    ...(accuracies.length > 0 ? [chart('Accuracy', `${accuracy}% over ${count(rounds(accuracies), 'round')}`, trend(accuracies, '%'))] : []),
    ...(weapons.length > 0 ? [chart('Kills by weapon', '', weaponTable(stats))] : []),
    chart('Rivals', '', ...(rivals.length > 0 ? rivalTables(rivals) : [none('No rounds against others yet.')])),
  );
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * @param {string} title
 * @param {string} summary
 * @param {Node[]} content
 */
const chart = (title, summary, ...content) => make('figure', {}, make('figcaption', {}, make('b', {}, title), ` ${summary}`), ...content);

/**
 * A picture that stretches to its box, in hundredths of that.
 * @param {SVGElement[]} shapes
 */
function stretched(...shapes) {
  const svg = shape('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': 'true' });
  svg.append(...shapes);
  return svg;
}

/**
 * @param {ChartPoint[]} points
 * @param {string} unit
 */
function trend(points, unit) {
  const values = points.map(({ value }) => value);
  const [low, high] = [Math.floor(Math.min(...values)), Math.ceil(Math.max(...values))];
  const [first, last] = [points[0], points[points.length - 1]];
  const day = (/** @type {ChartPoint} */ { ended }) => new Date(ended).toLocaleDateString(undefined, { dateStyle: 'medium' });
  const heights = values.map((value) => (high > low ? (100 * (high - value)) / (high - low) : 50).toFixed(1));
  // A single round is a level line.
  const line = (heights.length > 1 ? heights : [heights[0], heights[0]]).map((y, i, all) => `${((100 * i) / (all.length - 1)).toFixed(1)} ${y}`).join('L');
  const ariaLabel = `From ${first.value}${unit} on ${day(first)} to ${last.value}${unit} on ${day(last)}. Lowest ${low}${unit}, highest ${high}${unit}.`;
  const labels = (/** @type {string} */ className, /** @type {string[]} */ texts) => make('div', { className }, ...[...new Set(texts)].map((text) => make('span', {}, text)));
  return make(
    'div',
    { className: 'trend', role: 'img', ariaLabel },
    labels('scale', [high + unit, low + unit]),
    stretched(shape('path', { class: 'area', d: `M0 100L${line}V100z` }), shape('path', { class: 'line', d: `M${line}` })),
    labels('dates', [day(first), day(last)]),
  );
}

/**
 * @param {Record<string, number>} parts By their classes, from the left.
 * @param {number} whole
 */
function bar(parts, whole) {
  const widths = Object.values(parts).map((part) => (100 * part) / whole);
  return stretched(...Object.keys(parts).map((name, i) => shape('rect', { class: name, x: sum(widths.slice(0, i)), width: widths[i], height: 100 })));
}

/** @param {GameStats} stats */
function weaponTable({ kills, weapons }) {
  const unknown = kills - sum(weapons.map((each) => each.kills));
  const rows = unknown > 0 ? [...weapons, { weapon: 'unknown', kills: unknown, bounced: 0 }] : weapons;
  const most = Math.max(...rows.map((row) => row.kills));
  return table('Kills by weapon', [
    { title: 'Weapon', className: 'words', cell: ({ weapon }) => weapon },
    { title: 'Share', className: 'words bar', cell: (row) => bar({ direct: row.kills - row.bounced, bounced: row.bounced }, most) },
    { title: 'Kills', cell: (row) => row.kills },
    { title: 'Bounced', cell: ({ bounced }) => bounced || '' },
  ], rows);
}

/** @type {import('../ui/widgets.js').Column<Rivalry>[]} */
const rivalColumns = [
  { title: 'Rival', className: 'words', cell: ({ name }) => make('a', { href: playerAddress(name) }, isolated(name)) },
  { title: 'Share', className: 'words bar', cell: ({ wins, draws, losses }) => bar({ won: wins, drawn: draws, lost: losses }, wins + draws + losses) },
  { title: 'Won', cell: ({ wins }) => wins },
  { title: 'Lost', cell: ({ losses }) => losses },
  { title: 'Drawn', cell: ({ draws }) => draws },
  { title: 'K/D', className: 'minor', cell: ({ kills, deaths }) => `${kills}/${deaths}` },
];

/** @param {Rivalry[]} rivals */
function rivalTables(rivals) {
  const [first, rest] = [table('Rivals', rivalColumns, rivals.slice(0, firstRivals)), rivals.slice(firstRivals)];
  return rest.length > 0 ? [first, make('details', {}, make('summary', {}, `${rest.length} more`), table('More rivals', rivalColumns, rest))] : [first];
}
