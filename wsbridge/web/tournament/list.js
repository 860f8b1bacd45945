// The list of tournaments, and the form that makes one.

import { byId, make, onSubmit, redraw, setText, syncList } from '../ui/dom.js';
import { dotted, roundLength, showRefusal } from '../ui/widgets.js';
import { tournamentAddress } from './address.js';

const pollMilliseconds = 2000;
const roundSeconds = [30, 60, 120, 180, 300];

/** @param {string} name */
const select = (name) => byId(`organise-${name}`, HTMLSelectElement);

/**
 * @param {string} name
 * @param {[value: string | number, label?: string][]} options
 * @param {number} [chosen]
 */
function offer(name, options, chosen) {
  redraw(select(name), [options, chosen], () => options.map(([value, label]) => new Option(label ?? String(value), String(value), false, value === chosen)));
}

/**
 * @param {import('../net/session.js').Session} session
 * @returns {import('../pages/router.js').Page}
 */
export function tournamentsPage(session) {
  function drawForm() {
    const games = session.account?.games ?? [];
    byId('organise').hidden = session.account?.guest !== false;
    byId('organise-guest').hidden = session.account?.guest !== true;
    offer('game', games.map(({ name }) => [name]));
    const game = games[select('game').selectedIndex];
    if (!game) return;
    const modes = game.modes.filter(({ cooperative }) => !cooperative);
    offer('mode', modes.map(({ name }) => [name]));
    offer('map', [['', 'any'], ...game.maps.map((name) => /** @type {[string]} */ ([name]))]);
    const mode = modes[select('mode').selectedIndex];
    const most = mode?.teams || select('format').value === 'league' ? 2 : mode?.seats || game.seats;
    offer('seats', Array.from({ length: most - 1 }, (_, i) => [i + 2, i ? `heat of ${i + 2}` : 'duel']));
    const usual = mode?.seconds || game.seconds;
    offer('seconds', [...new Set([...roundSeconds, usual])].sort((a, b) => a - b).map((seconds) => [seconds, roundLength(seconds)]), usual);
  }

  /** @param {string} name */
  function row(name) {
    const open = make('a', { className: 'button', href: tournamentAddress(name), ariaLabel: `Open ${name}` }, 'Open');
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
    const [game, format, mode, map] = ['game', 'format', 'mode', 'map'].map((name) => select(name).value);
    const [seats, seconds, best_of] = ['seats', 'seconds', 'best-of'].map((name) => Number(select(name).value));
    const plan = { name: field.value, game, format, mode, map, seats, seconds, best_of, unlisted: select('listed').value === 'no' };
    const refusal = await session.ask('CreateTournament', plan);
    showRefusal(field, refusal);
    if (!refusal) location.assign(tournamentAddress(plan.name));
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
