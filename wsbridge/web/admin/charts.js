// The three forms of chart: columns over time, the hours of a week, and bars that compare.

import { isolated, make, setText, shape } from '../ui/dom.js';

/** @typedef {Record<string, any>} Row By the names of its columns. */
/** @typedef {{label: string, tone: string, value: (row: Row) => number}} Series The tone is a class that gives a colour. */

const weekdays = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const hoursInWeek = 7 * 24;

/** @param {number} number */
export const figure = (number) => number.toLocaleString();

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/**
 * @param {number} part
 * @param {number} whole
 */
export const percent = (part, whole) => `${whole ? Math.round((100 * part) / whole) : 0}%`;

/** @param {string} day Such as 2027-01-31. */
const shortDate = (day) => new Date(day).toLocaleDateString(undefined, { day: 'numeric', month: 'short', timeZone: 'UTC' });

/**
 * @param {string} className
 * @param {string[]} texts
 */
const labels = (className, texts) => make('div', { className }, ...texts.map((text) => make('span', {}, text)));

/** @param {number} highest Returns a top for the scale, whose half is a whole number too. */
function roundUp(highest) {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(highest / 2)));
  return 2 * unit * Math.max(1, Math.ceil(highest / 2 / unit));
}

/**
 * @param {HTMLElement | SVGElement} plot
 * @param {(x: number, y: number) => void} point Takes fractions of the width and the height, from 0 to under 1.
 */
function onPointing(plot, point) {
  const within = (/** @type {number} */ fraction) => Math.min(0.999, Math.max(0, fraction));
  plot.onpointerdown = plot.onpointermove = ({ clientX, clientY }) => {
    const { left, top, width, height } = plot.getBoundingClientRect();
    point(within((clientX - left) / width), within((clientY - top) / height));
  };
}

/**
 * Stacked columns, one for each row. The legend has the figures of the last, or of the one under the pointer.
 * @param {Row[]} rows
 * @param {string} date The column that has each row's day.
 * @param {Series[]} series From the bottom up.
 */
export function columns(rows, date, series) {
  const top = roundUp(Math.max(1, ...rows.map((row) => sum(series.map(({ value }) => value(row))))));
  const slots = Math.max(rows.length, 4);
  const first = slots - rows.length;
  const plot = shape('svg', { viewBox: `0 0 ${slots} ${top}`, preserveAspectRatio: 'none', 'aria-hidden': 'true' });
  const cursor = shape('rect', { class: 'cursor', width: 1, height: top });
  const gap = rows.length > 100 ? 0 : 0.12;
  plot.append(cursor);
  rows.forEach((row, index) => {
    let y = top;
    for (const { tone, value } of series.filter((each) => each.value(row) > 0)) {
      y -= value(row);
      plot.append(shape('rect', { class: tone, x: first + index + gap, y, width: 1 - 2 * gap, height: value(row) }));
    }
  });

  const when = make('b', {});
  const values = series.map(() => make('b', {}));
  const read = (/** @type {number} */ index) => {
    cursor.setAttribute('x', String(first + index));
    setText(when, `${date === 'week' ? 'Week of ' : ''}${shortDate(rows[index][date])}`);
    const counted = !Object.values(rows[index]).includes(null);
    series.forEach(({ value }, i) => setText(values[i], counted ? figure(value(rows[index])) : '–'));
  };
  read(rows.length - 1);
  onPointing(plot, (x) => read(Math.max(0, Math.floor(x * slots) - first)));

  const ends = first > 0 ? ['', shortDate(rows[rows.length - 1][date])] : [rows[0], rows[rows.length - 1]].map((row) => shortDate(row[date]));
  return [
    make('div', { className: 'plot' }, labels('scale', [top, top / 2, 0].map(figure)), plot, labels('dates', ends)),
    make('p', { className: 'legend' }, when, ...series.map(({ label, tone }, i) => make('span', {}, make('i', { className: tone }), values[i], ` ${label}`))),
  ];
}

/**
 * A cell for each hour of the week, by this device's clock if that is a whole number of hours from UTC.
 * @param {Row[]} rows With a weekday from Monday, an hour in UTC, and players.
 */
export function week(rows) {
  const offset = -new Date().getTimezoneOffset() / 60;
  const [shift, zone] = Number.isInteger(offset) ? [offset, 'your time'] : [0, 'UTC'];
  const players = Array.from({ length: hoursInWeek }, () => 0);
  for (const row of rows) players[(row.weekday * 24 + row.hour + shift + hoursInWeek) % hoursInWeek] = row.players;
  const most = Math.max(...players);
  const cells = players.map((number) => {
    const cell = make('i', { className: number ? 'main' : '' });
    if (number) cell.style.opacity = String(0.2 + (0.8 * number) / most);
    return cell;
  });
  const grid = make('div', { className: 'cells' }, ...cells);
  const [when, value] = [make('b', {}), make('span', {})];
  const read = (/** @type {number} */ index) => {
    cells.forEach((cell, i) => cell.classList.toggle('read', i === index));
    setText(when, `${weekdays[Math.floor(index / 24)]} ${String(index % 24).padStart(2, '0')}:00, ${zone}`);
    setText(value, `${figure(players[index])}${players[index] === most ? ', the busiest hour' : ''}`);
  };
  read(players.indexOf(most));
  onPointing(grid, (x, y) => read(Math.floor(y * 7) * 24 + Math.floor(x * 24)));
  return [make('div', { className: 'week' }, labels('days', weekdays), grid, labels('hours', ['00', '06', '12', '18'])), make('p', { className: 'legend' }, when, value)];
}

/**
 * A bar for each row, as its share of its game's total.
 * @param {Row[]} rows
 * @param {(row: Row) => string} label
 * @param {Series[]} series From the left.
 * @param {(row: Row) => string} detail
 */
export function bars(rows, label, series, detail) {
  const total = (/** @type {Row} */ row) => sum(series.map(({ value }) => value(row)));
  const games = [...Map.groupBy(rows, (row) => row.game)].flatMap(([game, own]) => {
    const [all, most] = [sum(own.map(total)), Math.max(1, ...own.map(total))];
    const items = own.map((row) => {
      const parts = series.map(({ tone, value }) => {
        const part = make('i', { className: tone });
        part.style.width = `${(100 * value(row)) / most}%`;
        return part;
      });
      const heading = make('p', {}, isolated(label(row)), make('span', {}, figure(total(row)), make('span', { className: 'dim' }, ` · ${percent(total(row), all)}`)));
      return make('li', {}, heading, make('div', { className: 'bar' }, ...parts), make('p', { className: 'detail' }, detail(row)));
    });
    return [make('h3', {}, game), make('ul', { className: 'bars' }, ...items)];
  });
  return [...games, make('p', { className: 'legend' }, ...series.map(({ label: name, tone }) => make('span', {}, make('i', { className: tone }), name)))];
}
