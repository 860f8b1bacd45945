// Forms for the options that the server lists. Nothing here knows any one of them, except that a game and a mode choose the list.

import { byId, fill, keyed, make } from '../ui/dom.js';
import { clockTime } from '../ui/widgets.js';

/** @import { GameInfo, Option, Setting } from '../protocol.js' */
/** @typedef {Record<string, string>} Values By the options' names. One that is left out has its default. */
/** @typedef {Pick<Option, 'name' | 'label' | 'kind' | 'choices' | 'default_value'> & Partial<Option>} Row */

/**
 * @param {Values} values
 * @param {GameInfo[]} games
 */
export function gameIn(values, games) {
  const game = games.find(({ name }) => name === values.game) ?? games[0];
  return { game, mode: game.modes.find(({ name }) => name === values.mode) ?? game.modes[0] };
}

/**
 * The options of the game and mode that some values name.
 * @param {Values} values
 * @param {GameInfo[]} games
 * @returns {Row[]}
 */
function rowsFor(values, games) {
  const { game, mode } = gameIn(values, games);
  const choose = { name: 'game', label: 'Game', kind: 'choice', choices: games.map(({ name }) => name), default_value: games[0].name };
  return [choose, ...game.options.filter((option) => !option.mode || option.mode === mode.name)];
}

/**
 * @param {Row} row
 * @param {Values} values
 */
const valueOf = (row, values) => (Object.hasOwn(values, row.name) ? values[row.name] : row.default_value);

/**
 * @param {Row} row
 * @param {Values} values
 */
const isExcluded = ({ excludes }, values) => Boolean(excludes && values[excludes.name] === excludes.value);

/** @param {Row} row */
export const hasRange = ({ kind }) => kind === 'number' || kind === 'duration';

/**
 * @param {Row} row
 * @param {string} value
 */
function allows(row, value) {
  const amount = parseFloat(value);
  return row.choices.includes(value) || (hasRange(row) && amount >= (row.min ?? 0) && amount <= (row.max ?? 0));
}

/**
 * @param {Pick<import('../protocol.js').Room, 'game' | 'options'>} room
 * @returns {Values}
 */
export function valuesOf({ game, options }) {
  return { game, ...Object.fromEntries(options.map(({ name, value }) => [name, value])) };
}

/**
 * Every option with its value, as a request names them.
 * @param {Values} values
 * @param {GameInfo[]} games
 * @param {(row: Row, value: string) => boolean} [wanted]
 * @returns {Setting[]}
 */
export function settingsOf(values, games, wanted = () => true) {
  return rowsFor(values, games).flatMap((row) => (wanted(row, valueOf(row, values)) ? [{ name: row.name, value: valueOf(row, values) }] : []));
}

/**
 * Sets one option. The others keep what was chosen for them, where that is still allowed.
 * @param {Values} before
 * @param {Row} changed
 * @param {string} value
 * @param {GameInfo[]} games
 * @returns {Values}
 */
function change(before, changed, value, games) {
  const portable = rowsFor(before, games).flatMap((row) => (row.portable ? [[row.name, valueOf(row, before)]] : []));
  /** @type {Values} */
  const values = { ...(changed.name === 'game' ? Object.fromEntries(portable) : before), [changed.name]: value };
  if (changed.excludes && isExcluded(changed, values)) delete values[changed.excludes.name];
  const chosen = rowsFor(values, games).filter((row) => valueOf(row, values) !== row.default_value && allows(row, values[row.name]) && !isExcluded(row, values));
  return Object.fromEntries(chosen.map(({ name }) => [name, values[name]]));
}

/**
 * @param {Row} row
 * @param {Values} values
 * @returns {[label: string, value: string][]}
 */
function choicesOf(row, values) {
  const all = [...new Set([...row.choices, valueOf(row, values)])];
  if (hasRange(row)) all.sort((a, b) => (parseFloat(a) || 0) - (parseFloat(b) || 0));
  /** @param {string} value */
  function label(value) {
    if (value === row.default_value && isExcluded(row, values)) return 'none';
    if (value === row.default_value && row.default_label) return row.default_label;
    return row.kind === 'duration' ? clockTime(Math.floor(parseFloat(value))) : value;
  }
  return all.map((value) => [label(value), value]);
}

/**
 * Returns the function that fills an element with a list for each option.
 * @param {HTMLElement} holder
 * @param {string} prefix Of the lists' ids.
 * @param {(values: Values) => void} onChange
 * @param {(row: Row) => boolean} [wanted]
 * @returns {(values: Values, games: GameInfo[]) => void}
 */
export function optionLists(holder, prefix, onChange, wanted = () => true) {
  return (values, games) => {
    const rows = rowsFor(values, games).filter(wanted);
    const idOf = (/** @type {Row} */ row) => `${prefix}-option-${row.name}`;
    const list = (/** @type {Row} */ row) => byId(idOf(row), HTMLSelectElement);
    const fields = rows.map((row) => {
      const oninput = () => onChange(change(values, row, list(row).value, games));
      const choices = choicesOf(row, values).map(([label, value]) => new Option(label, value));
      return keyed(row.name, make('label', {}, row.label, make('select', { id: idOf(row), oninput }, ...choices)));
    });
    const help = rows.flatMap((row) => (row.help ? [`${row.label}: ${row.help}`] : [])).join(' ');
    fill(holder, [...fields, make('p', { className: 'dim' }, help)]);
    // Setting even the same value would disturb a list that is open.
    for (const row of rows) if (list(row).value !== valueOf(row, values)) list(row).value = valueOf(row, values);
  };
}
