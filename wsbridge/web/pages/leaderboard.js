// The leaderboards, by game and period, a page at a time. The address holds what is chosen.

import { fetchLeaderboard } from '../net/api.js';
import { pagePlace, playerAddress } from '../place.js';
import { byId, isolated, make, onClick, redraw } from '../ui/dom.js';
import { loader, radio, table } from '../ui/widgets.js';

/** @import { Standing } from '../net/api.js' */

const pageRows = 50;

/** @type {import('../ui/widgets.js').Column<Standing>[]} */
const columns = [
  { title: '#', cell: ({ rank }) => make('span', { className: rank <= 3 ? 'leader' : '' }, String(rank)) },
  { title: 'Player', className: 'words wide', cell: ({ name }) => make('a', { href: playerAddress(name) }, isolated(name)) },
  { title: 'Rating', cell: ({ rating, rated }) => (rated ? rating : 'unrated') },
  { title: 'Played', className: 'minor', cell: ({ games_played }) => games_played },
  { title: 'Wins', cell: ({ wins }) => wins },
  { title: 'Kills', cell: ({ kills }) => kills },
  { title: 'Deaths', className: 'minor', cell: ({ deaths }) => deaths },
];

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./router.js').Router} router
 * @returns {import('./router.js').Page}
 */
export function leaderboardPage(session, router) {
  const filter = byId('leaderboard-filter', HTMLFormElement);
  const load = loader(byId('standings'));

  /** @param {Record<string, string>} [page] The offset, or the player, that picks a page of the filtered board. */
  function choose(page = {}) {
    const filters = [...new FormData(filter)].map(([name, value]) => [name, String(value)]);
    // The player goes first, since punctuation at the end of an address is taken for a sentence's.
    router.amend(pagePlace('leaderboard', '', { ...page, ...Object.fromEntries(filters) }));
    void show();
  }

  /** @param {Standing[]} standings */
  function pager(standings) {
    const first = standings[0]?.rank ?? 0;
    /** @type {(label: string, offset: number) => HTMLElement} */
    const turn = (label, offset) => {
      const onclick = () => {
        choose({ offset: String(Math.max(0, offset)) });
        byId('standings').focus();
      };
      return make('button', { onclick }, label);
    };
    const buttons = [
      first !== 1 && turn('Top', 0),
      first > 1 && turn('Previous', first - 1 - pageRows),
      standings.length === pageRows && turn('Next', first - 1 + pageRows),
    ];
    return make('div', { className: 'field pager' }, ...buttons.filter((button) => button !== false));
  }

  async function show() {
    if (byId('leaderboard').hidden || !session.account) return;
    const board = { game: session.account.games[0].name, period: 'all', bots: 'false', ...router.place.query };
    const chosen = new URLSearchParams({ ...board, limit: String(pageRows) });
    for (const input of filter.querySelectorAll('input')) input.checked = input.value === chosen.get(input.name);
    byId('own-rank').hidden = session.account.guest;
    await load(async () => {
      const standings = await fetchLeaderboard(chosen);
      if (standings.length > 0) return [table('Leaderboard', columns, standings, ({ name }) => name === session.account?.name), pager(standings)];
      if (Number(chosen.get('offset')) > 0) return [make('p', { className: 'dim' }, 'The board ends above this page.'), pager(standings)];
      return [make('p', { className: 'dim' }, 'Nobody is on this board yet.')];
    }, String(chosen));
    if (chosen.has('player') && scrollY === 0) byId('standings').querySelector('.me')?.scrollIntoView({ block: 'center' });
  }

  filter.addEventListener('change', () => choose());
  onClick('own-rank', () => {
    scrollTo(0, 0);
    choose({ player: session.account?.name ?? '' });
  });
  session.on('Welcome', ({ games }) => {
    redraw(byId('leaderboard-games'), games, () => games.map(({ name }) => radio('game', name, name, false)));
    void show();
  });
  return { show };
}
