// The charts, each with its SQL, and a field for any other query.

import { byId, fill, isolated, make, onSubmit } from '../ui/dom.js';
import { showMessage } from '../ui/notices.js';
import { clockTime, count, dotted, loader, table } from '../ui/widgets.js';
import { run } from './api.js';
import { bars, columns, figure, percent, sum, week } from './charts.js';

/** @import { Row, Series } from './charts.js' */
/** @typedef {{name: string, title: string, note: string, sql: string, columns: string[], rows: unknown[][]}} Chart */

const maxResultRows = 500;

/**
 * @param {string} label
 * @param {string} tone
 * @param {string} column
 * @param {string[]} parts Columns that the first includes, and that are drawn by themselves.
 * @returns {Series}
 */
const series = (label, tone, column, ...parts) => ({ label, tone, value: (row) => row[column] - sum(parts.map((part) => row[part])) });

/**
 * @param {Row[]} rows
 * @param {string} column
 */
const total = (rows, column) => sum(rows.map((row) => row[column]));

/**
 * @param {string} value
 * @param {string} rest
 */
const headline = (value, rest) => make('p', { className: 'headline' }, make('b', {}, value), ` ${rest}`);

/** @param {Row} row */
const lasts = (row) => row.average_seconds !== null && `lasts ${clockTime(Math.round(row.average_seconds))}`;

/**
 * @param {number | null} share
 * @param {string} what
 */
const known = (share, what) => share !== null && `${Math.round(share)}% ${what}`;

/**
 * Adds the weeks in which nobody joined, so that the columns keep to the calendar.
 * @param {Row[]} rows
 */
function everyWeek(rows) {
  const weeks = [];
  for (const monday = new Date(rows[0].week); monday <= new Date(rows[rows.length - 1].week); monday.setUTCDate(monday.getUTCDate() + 7)) {
    const date = monday.toISOString().slice(0, 10);
    weeks.push(rows.find((row) => row.week === date) ?? { week: date, joined: 0, came_back: 0, too_new: 0 });
  }
  return weeks;
}

/** @type {Record<string, (rows: Row[]) => HTMLElement[]>} By the name of a chart. */
const drawings = {
  players_by_day: (rows) => [
    headline((total(rows, 'players') / rows.filter((row) => row.players !== null).length).toFixed(1), `players a day, and ${figure(total(rows, 'new_players'))} new in all`),
    ...columns(rows, 'day', [series('regulars', 'main', 'players', 'new_players'), series('new', 'accent', 'new_players'), series('guests', 'muted', 'guests')]),
  ],
  players_by_hour: week,
  visits_by_day: (rows) => [
    headline(percent(total(rows, 'returning'), total(rows, 'returning') + total(rows, 'new')), 'of visits were by someone returning'),
    ...columns(rows, 'day', [series('returning', 'main', 'returning'), series('new', 'accent', 'new')]),
  ],
  came_back: (rows) => {
    const oldEnough = total(rows, 'joined') - total(rows, 'too_new');
    const parts = [series('came back', 'main', 'came_back'), series('did not', 'muted', 'joined', 'came_back', 'too_new'), series('too new to tell', 'accent', 'too_new')];
    return [
      oldEnough > 0 ? headline(percent(total(rows, 'came_back'), oldEnough), `of ${figure(oldEnough)} newcomers came back`) : headline('Too soon', 'to tell'),
      ...columns(everyWeek(rows), 'week', parts),
    ];
  },
  met: (rows) => [
    headline(percent(total(rows, 'met'), total(rows, 'visits')), `of ${figure(total(rows, 'visits'))} visits met another person`),
    ...columns(rows, 'day', [series('met', 'main', 'met'), series('others were online', 'accent', 'not_alone', 'met'), series('alone', 'muted', 'visits', 'not_alone')]),
  ],
  modes: (rows) => bars(rows, (row) => row.mode, [series('rounds', 'main', 'rounds')], (row) => dotted(lasts(row), known(row.left_early_percent, 'left early'), known(row.bot_wins_percent, 'won by bots'))),
  maps: (rows) =>
    bars(
      rows,
      (row) => row.map || 'no map',
      [series('blue won', 'blue', 'blue_wins'), series('red won', 'red', 'red_wins'), series('other rounds', 'muted', 'rounds', 'blue_wins', 'red_wins')],
      (row) => dotted(lasts(row), row.blue_wins + row.red_wins > 0 && `blue ${figure(row.blue_wins)}, red ${figure(row.red_wins)}`),
    ),
  weapons: (rows) =>
    bars(rows, (row) => row.weapon, [series('direct', 'main', 'kills', 'bounced'), series('bounced', 'accent', 'bounced')], (row) =>
      dotted(row.bounced > 0 && `${percent(row.bounced, row.kills)} bounced`, `${percent(row.by_people, row.kills)} by people`),
    ),
};

/** @param {Row[]} rows */
function resultTable(rows) {
  const shown = Object.keys(rows[0]).map((title) => ({
    title,
    className: rows.some((row) => typeof row[title] === 'string') ? 'words' : '',
    cell: (/** @type {Row} */ row) => (row[title] === null ? make('span', { className: 'dim' }, 'NULL') : isolated(String(row[title]))),
  }));
  return make('div', { className: 'scrolls', tabIndex: 0 }, table('Result', shown, rows));
}

/** @param {Chart} chart */
function card({ name, title, note, sql, columns: names, rows }) {
  const named = rows.map((cells) => Object.fromEntries(names.map((column, i) => [column, cells[i]])));
  const blank = !rows.flat().some((cell) => typeof cell === 'number' && cell > 0);
  const drawn = blank ? [make('p', { className: 'none' }, 'Nothing yet in these days.')] : (drawings[name]?.(named) ?? [resultTable(named)]);
  const edit = () => {
    byId('query', HTMLTextAreaElement).value = sql;
    byId('query-form').scrollIntoView();
    ask();
  };
  const source = make('details', {}, make('summary', {}, 'SQL'), make('pre', { translate: false }, sql), make('button', { ariaLabel: `Run and edit: ${title}`, onclick: edit }, 'Run and edit'));
  return make('section', { id: `chart-${name}`, className: 'panel chart' }, make('h2', {}, title), ...drawn, make('p', { className: 'detail' }, note), source);
}

const loadCharts = loader(byId('charts'));
const period = /** @type {RadioNodeList} */ (byId('period', HTMLFormElement).elements.namedItem('days'));

/** @param {string} days From the address, where it may be empty. */
function showCharts(days) {
  byId('period', HTMLFormElement).reset();
  if (days) period.value = days;
  loadCharts(async () => (await run('charts', [], { days })).map(card));
}

let questions = 0;

async function ask() {
  const [question, result] = [++questions, byId('query-result')];
  fill(result, [make('p', { className: 'dim' }, 'Running…')]);
  const content = await run('sql', [byId('query', HTMLTextAreaElement).value]).then(
    (/** @type {Row[]} */ rows) => [
      make('p', { className: 'detail' }, count(rows.length, 'row'), rows.length > maxResultRows ? `, of which these are the first ${maxResultRows}` : ''),
      rows.length > 0 ? resultTable(rows.slice(0, maxResultRows)) : '',
    ],
    ({ message }) => [showMessage(make('p', { className: 'error' }), message)],
  );
  if (question !== questions) return;
  fill(result, content);
}

byId('period').addEventListener('input', () => (location.hash = `#/stats/${period.value}`));
onSubmit('query-form', ask);

/** @type {import('./parts.js').Screen} */
export const stats = { enter: showCharts };
