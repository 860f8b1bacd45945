// The list of tournaments, and the form that makes one.

import { addressOf, pagePlace } from '../place.js';
import { gameIn, optionLists, settingsOf } from '../room/options.js';
import { byId, make, onSubmit, redraw, setText, syncList } from '../ui/dom.js';
import { dotted, showRefusal } from '../ui/widgets.js';

const pollMilliseconds = 2000;

/** @param {string} name */
const select = (name) => byId(`organise-${name}`, HTMLSelectElement);

/** @param {import('../room/options.js').Row} row */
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
 * @param {import('../net/session.js').Session} session
 * @param {import('../pages/router.js').Router} router
 * @returns {import('../pages/router.js').Page}
 */
export function tournamentsPage(session, router) {
  /** @type {import('../room/options.js').Values} */
  let chosen = {};
  const games = () => session.account?.games.map(contested) ?? [];
  const showOptions = optionLists(byId('organise-options'), 'organise', (values) => (chosen = values), forTournaments);

  function drawForm() {
    byId('organise').hidden = session.account?.guest !== false;
    byId('organise-guest').hidden = session.account?.guest !== true;
    if (games().length === 0) return;
    showOptions(chosen, games());
    const { game, mode } = gameIn(chosen, games());
    const most = mode.teams || select('format').value === 'league' ? 2 : mode.seats || game.seats;
    redraw(select('seats'), most, () => Array.from({ length: most - 1 }, (_, i) => new Option(i ? `heat of ${i + 2}` : 'duel', String(i + 2))));
  }

  /** @param {string} name */
  function row(name) {
    const open = make('a', { className: 'button', href: addressOf(pagePlace('tournament', name)), ariaLabel: `Open ${name}` }, 'Open');
    return make('li', {}, make('span', { className: 'about' }, name, make('small', {})), open);
  }

  session.on('TournamentList', ({ tournaments }) => {
    const rows = syncList(byId('tournament-list'), tournaments.map(({ name }) => name), row);
    tournaments.forEach(({ progress, summary, organiser }, i) => setText(rows[i].getElementsByTagName('small')[0], dotted(progress, summary, `by ${organiser}`)));
    byId('no-tournaments').hidden = tournaments.length > 0;
  });
  byId('organise').addEventListener('input', drawForm);
  session.on('Welcome', drawForm);
  onSubmit('organise', async () => {
    const field = byId('organise-name', HTMLInputElement);
    const [seats, best_of] = ['seats', 'best-of'].map((name) => Number(select(name).value));
    const options = settingsOf(chosen, games(), forTournaments);
    const plan = { name: field.value, format: select('format').value, seats, best_of, unlisted: select('listed').value === 'no', options };
    const refusal = await session.ask('CreateTournament', plan);
    showRefusal(field, refusal);
    if (!refusal) router.go(pagePlace('tournament', plan.name));
  });

  const poll = () => !document.hidden && !byId('tournaments').hidden && session.send('ListTournaments', {});
  let timer = 0;
  session.on('arrived', poll);
  return {
    show() {
      poll();
      timer = setInterval(poll, pollMilliseconds);
    },
    hide: () => clearInterval(timer),
  };
}
