// The leaderboards, by game and period.

import { fetchLeaderboard } from '../net/api.js';
import { byId, isolated, make, redraw } from '../ui/dom.js';
import { loader, radio, table } from '../ui/widgets.js';

/** @type {import('../ui/widgets.js').Column<import('../net/api.js').Standing>[]} */
const columns = [
  { title: '#', cell: ({ rank }) => rank },
  { title: 'Player', className: 'words wide', cell: ({ name }) => make('a', { href: `#/player/${encodeURIComponent(name)}` }, isolated(name)) },
  { title: 'Rating', cell: ({ rating, rated }) => (rated ? rating : 'unrated') },
  { title: 'Played', className: 'minor', cell: ({ games_played }) => games_played },
  { title: 'Wins', cell: ({ wins }) => wins },
  { title: 'Kills', cell: ({ kills }) => kills },
  { title: 'Deaths', className: 'minor', cell: ({ deaths }) => deaths },
];

/**
 * @param {import('../net/session.js').Session} session
 * @returns {import('./router.js').Page}
 */
export function leaderboardPage(session) {
  const filter = byId('leaderboard-filter', HTMLFormElement);
  const load = loader(byId('standings'));

  function show() {
    const chosen = new FormData(filter);
    if (byId('leaderboard').hidden || !chosen.has('game')) return;
    void load(async () => {
      const [game, period, bots] = ['game', 'period', 'bots'].map((name) => String(chosen.get(name)));
      const standings = await fetchLeaderboard({ game, period, bots });
      if (standings.length === 0) return [make('p', { className: 'dim' }, 'Nobody is on this board yet.')];
      return [table('Leaderboard', columns, standings, ({ name }) => name === session.account?.name)];
    });
  }

  filter.addEventListener('change', show);
  session.on('Welcome', ({ games }) => {
    redraw(byId('leaderboard-games'), games, () => games.map(({ name }, i) => radio('game', name, name, i === 0)));
    show();
  });
  return { show };
}
