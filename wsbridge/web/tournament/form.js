// The lists with which a tournament is made, or changed.

import { gameIn, optionLists, settingsOf, valuesOf } from '../room/options.js';
import { byId, make, redraw } from '../ui/dom.js';
import { scheduleFields } from './schedule.js';

/** @import { Row, Values } from '../room/options.js' */

/** @param {Row} row */
const forTournaments = (row) => !row.room_only;

/**
 * Leaves out the modes that nobody wins, unless there are no others.
 * @param {import('../protocol.js').GameInfo} game
 */
function contested(game) {
  const modes = game.modes.filter(({ cooperative }) => !cooperative);
  if (modes.length === 0) return game;
  const choices = modes.map(({ name }) => name);
  return { ...game, modes, options: game.options.map((row) => (row.name === 'mode' ? { ...row, choices, default_value: choices[0] } : row)) };
}

/**
 * @param {string} prefix Of the lists' ids. They go in the element PREFIX-options, and after it.
 * @param {import('../net/session.js').Session} session
 */
export function planForm(prefix, session) {
  /** @type {Values} */
  let chosen = {};
  let shape = { format: 'knockout', seats: '2', 'best-of': '1', listed: 'yes' };
  const games = () => session.account?.games.map(contested) ?? [];
  const holder = make('div', { className: 'options' });
  const when = scheduleFields(prefix);
  byId(`${prefix}-options`).after(holder, when.element);
  const showOptions = optionLists(byId(`${prefix}-options`), prefix, choose, forTournaments);

  /** @param {Values} values The length of a round is chosen for the evening, so it outlasts a change of game. */
  function choose(values) {
    const sameGame = gameIn(values, games()).game.name === gameIn(chosen, games()).game.name;
    chosen = sameGame || !chosen.time ? values : { ...values, time: chosen.time };
    draw();
  }

  /**
   * @param {string} label
   * @param {keyof typeof shape} name
   * @param {string[]} values
   * @param {(value: string) => string} [words]
   */
  function list(label, name, values, words = String) {
    const select = make('select', { id: `${prefix}-${name}` }, ...values.map((value) => new Option(words(value), value)));
    select.oninput = () => {
      shape[name] = byId(select.id, HTMLSelectElement).value;
      draw();
    };
    return make('label', {}, label, select);
  }

  function draw() {
    if (games().length === 0) return;
    showOptions(chosen, games());
    const { game, mode } = gameIn(chosen, games());
    const most = mode.teams || shape.format === 'league' ? 2 : mode.seats || game.seats;
    shape.seats = String(Math.min(Number(shape.seats), most));
    const series = [...new Set([...'13579', shape['best-of']])].sort();
    redraw(holder, [most, series], () => [
      list('Format', 'format', ['knockout', 'league']),
      list('Match', 'seats', Array.from({ length: most - 1 }, (_, i) => String(i + 2)), (seats) => (seats === '2' ? 'duel' : `heat of ${seats}`)),
      list('Best of', 'best-of', series),
      list('Listed', 'listed', ['yes', 'no']),
    ]);
    for (const [name, value] of Object.entries(shape)) byId(`${prefix}-${name}`, HTMLSelectElement).value = value;
  }

  return {
    draw,
    /** @param {import('../protocol.js').Tournament} tournament */
    load(tournament) {
      const { mode, map, seconds, format, seats, best_of, unlisted } = tournament;
      const values = { ...valuesOf(tournament), mode, ...(map && { map }), ...(seconds > 0 && { time: `${seconds}s` }) };
      const changed = settingsOf(values, games(), (row, value) => value !== row.default_value);
      chosen = valuesOf({ game: tournament.game, options: changed });
      shape = { format, seats: String(seats), 'best-of': String(best_of), listed: unlisted ? 'no' : 'yes' };
      when.load(tournament);
      draw();
    },
    /** @param {string} name */
    plan(name) {
      const options = settingsOf(chosen, games(), forTournaments);
      return { name, format: shape.format, seats: Number(shape.seats), best_of: Number(shape['best-of']), unlisted: shape.listed === 'no', options, ...when.values() };
    },
  };
}
