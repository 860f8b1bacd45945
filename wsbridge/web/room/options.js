// The choices that make a room's options, for the lobby's form and the room's own.

import { make, redraw } from '../ui/dom.js';
import { roundLength } from '../ui/widgets.js';

/** @import { GameInfo, Room } from '../protocol.js' */
/** @typedef {Pick<Room, 'game' | 'mode' | 'map' | 'bots' | 'bot_count' | 'seats' | 'seconds'>} Options */
/** @typedef {[value: string | number, label?: string]} Choice */

/** @type {Record<keyof Options, string>} */
const labels = { game: 'Game', mode: 'Mode', map: 'Map', seats: 'Seats', bots: 'Bots', bot_count: 'How many', seconds: 'Round' };
const names = /** @type {(keyof Options)[]} */ (Object.keys(labels));
const roundSeconds = [60, 120, 180, 300, 600];

/**
 * What a room has unless it asks for something else.
 * @param {GameInfo} game
 * @param {string} [modeName]
 * @returns {Options}
 */
export function usualOptions(game, modeName) {
  const mode = game.modes.find(({ name }) => name === modeName) ?? game.modes[0];
  return { game: game.name, mode: mode.name, map: '', bots: 'normal', seats: mode.seats || game.seats, bot_count: 0, seconds: mode.seconds || game.seconds };
}

/** @param {Options} options */
export function describeOptions({ game, mode, map, bots, bot_count, seats, seconds }) {
  const opponents = bots === 'off' ? 'no bots' : `${bot_count || ''} ${bots} bot${bot_count === 1 ? '' : 's'}`.trim();
  return `${game} ${mode}, ${map ? `map ${map}` : 'any map'}, ${seats} seat${seats === 1 ? '' : 's'}, ${opponents}, ${roundLength(seconds)}`;
}

/**
 * @param {Options} options
 * @param {GameInfo[]} games
 * @returns {Record<keyof Options, Choice[]>}
 */
function choicesFor(options, games) {
  const game = games.find(({ name }) => name === options.game) ?? games[0];
  const usual = usualOptions(game, options.mode);
  /** @type {(count: number) => Choice[]} */
  const upTo = (count) => Array.from({ length: count }, (_, i) => [i + 1]);
  /** @type {(values: string[]) => Choice[]} */
  const plain = (values) => values.map((value) => [value]);
  const lengths = [...new Set([...roundSeconds, usual.seconds, options.seconds])].sort((a, b) => a - b);
  return {
    game: plain(games.map(({ name }) => name)),
    mode: plain(game.modes.map(({ name }) => name)),
    map: [['', game.maps.length > 0 ? 'in turn' : 'none'], ...plain(game.maps)],
    seats: upTo(usual.seats),
    bots: plain(['off', 'easy', 'normal', 'insane']),
    bot_count: [[0, options.bots === 'off' ? 'none' : 'fill up'], ...upTo(game.seats - 1)],
    seconds: lengths.map((seconds) => [seconds, roundLength(seconds)]),
  };
}

/**
 * Changes one option. Another game or mode brings its own seats and time, unless those were chosen.
 * @param {Options} before
 * @param {keyof Options} name
 * @param {string} text
 * @param {GameInfo[]} games
 * @returns {Options}
 */
function changed(before, name, text, games) {
  const options = { ...before, [name]: typeof before[name] === 'number' ? Number(text) : text };
  const game = games.find((each) => each.name === options.game) ?? games[0];
  const [was, now] = [usualOptions(game, before.mode), usualOptions(game, options.mode)];
  if (name === 'game') return { ...usualOptions(game), bots: before.bots };
  if (name === 'mode' && (options.seats === was.seats || options.seats > now.seats)) options.seats = now.seats;
  if (name === 'mode' && options.seconds === was.seconds) options.seconds = now.seconds;
  if (name === 'bot_count' && options.bots === 'off') options.bots = 'normal';
  if (options.bots === 'off') options.bot_count = 0;
  return options;
}

/**
 * Fills an element with a list for each option, and returns the function that shows options in them.
 * @param {HTMLElement} holder
 * @param {string} prefix Of the lists' ids.
 * @param {(options: Options) => void} onChange
 * @returns {(options: Options, games: GameInfo[]) => void}
 */
export function optionLists(holder, prefix, onChange) {
  const lists = names.map((name) => make('select', { id: `${prefix}-${name}` }));
  holder.replaceChildren(...lists.map((list, i) => make('label', {}, labels[names[i]], list)));
  return (options, games) => {
    const choices = choicesFor(options, games);
    names.forEach((name, i) => {
      const list = lists[i];
      redraw(list, choices[name], () => choices[name].map(([value, label]) => new Option(label ?? String(value), String(value))));
      list.value = String(options[name]);
      list.oninput = () => onChange(changed(options, name, list.value, games));
    });
  };
}
