// The board of each daily mode, a day at a time, and the way into today's run.

import { fetchDaily } from '../net/api.js';
import { pagePlace, playerAddress } from '../place.js';
import { byId, isolated, make, onClick, redraw, setText } from '../ui/dom.js';
import { loader, radio, table } from '../ui/widgets.js';

const dayMilliseconds = 24 * 60 * 60 * 1000;

/** @type {import('../ui/widgets.js').Column<import('../net/api.js').DailyRun>[]} */
const columns = [
  { title: '#', cell: ({ rank }) => make('span', { className: rank <= 3 ? 'leader' : '' }, String(rank)) },
  { title: 'Player', className: 'words wide', cell: ({ name }) => make('a', { href: playerAddress(name) }, isolated(name)) },
  { title: 'Points', cell: ({ points }) => points },
  { title: 'Reached', cell: ({ detail }) => detail },
  { title: 'Players', className: 'minor', cell: ({ company }) => company },
];

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./router.js').Router} router
 * @returns {import('./router.js').Page}
 */
export function dailyPage(session, router) {
  const load = loader(byId('daily-runs'));
  const modes = () => session.account?.games.flatMap((game) => game.modes.filter(({ daily }) => daily).map(({ name, goal }) => ({ game: game.name, mode: name, goal }))) ?? [];
  const asked = () => router.place.query;
  const chosen = () => modes().find(({ game, mode }) => game === asked().game && mode === asked().mode) ?? modes()[0];

  /** @param {Record<string, string>} change */
  function choose(change) {
    router.amend(pagePlace('daily', '', { ...asked(), ...change }));
    void show();
  }

  /** @param {import('../net/api.js').DailyBoard} board */
  function draw({ day, players, runs, own }) {
    const today = !asked().day;
    const rows = own && own.rank > runs.length ? [...runs, own] : runs;
    const earlier = new Date(Date.parse(day) - dayMilliseconds).toISOString().slice(0, 10);
    /** @type {(label: string, day: string) => HTMLElement} */
    const turn = (label, day) => {
      const onclick = () => {
        choose({ day });
        byId('daily-runs').focus();
      };
      return make('button', { onclick }, label);
    };
    return [
      make('h2', {}, `${today ? 'Today, ' : ''}${day}${own ? `: you are #${own.rank} of ${players}` : ''}`),
      rows.length > 0
        ? table('Daily board', columns, rows, ({ name }) => name === own?.name)
        : make('p', { className: 'dim' }, today ? 'Nobody is on this board yet. Be the first.' : 'Nobody is on this board.'),
      make('div', { className: 'field pager' }, turn('Day before', earlier), ...(today ? [] : [turn('Today', '')])),
    ];
  }

  async function show() {
    if (byId('daily').hidden || !chosen()) return;
    const { game, mode, goal } = chosen();
    setText(byId('daily-title'), `Daily ${mode}`);
    setText(byId('daily-goal'), goal);
    byId('daily-guest').hidden = session.account?.guest === false;
    for (const input of byId('daily-modes').querySelectorAll('input')) input.checked = input.value === `${game} ${mode}`;
    const player = session.account?.guest ? '' : (session.account?.name ?? '');
    const board = new URLSearchParams({ ...asked(), game, mode, player, limit: '50' });
    await load(async () => draw(await fetchDaily(board)), String(board));
  }

  /** @param {import('../place.js').Query} options */
  function play(options) {
    const { game, mode } = chosen();
    router.enter({ game, mode, ...options });
  }

  onClick('daily-play', () => play({}));
  onClick('daily-alone', () => play({ seats: '1' }));
  byId('daily-modes').addEventListener('change', ({ target }) => {
    const [game, mode] = /** @type {HTMLInputElement} */ (target).value.split(' ');
    choose({ game, mode });
  });
  session.on('Welcome', () => {
    const names = modes().map(({ game, mode }) => `${game} ${mode}`);
    byId('daily-link').hidden = byId('daily-start').hidden = names.length === 0;
    byId('daily-modes').hidden = names.length < 2;
    redraw(byId('daily-modes'), names, () => names.map((name) => radio('daily-mode', name, name, false)));
    void show();
  });
  return { show };
}
