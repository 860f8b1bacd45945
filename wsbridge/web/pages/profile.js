// One player's record and recent matches.

import { fetchProfile } from '../net/api.js';
import { byId, make } from '../ui/dom.js';
import { dateTime, dotted, loader, table } from '../ui/widgets.js';

/** @type {import('../ui/widgets.js').Column<import('../net/api.js').RecentMatch>[]} */
const columns = [
  { title: 'Match', className: 'words wide', cell: ({ game, mode, map }) => dotted(`${game} ${mode}`, map) },
  { title: 'When', className: 'words minor', cell: ({ ended }) => dateTime(ended) },
  { title: 'Result', cell: outcome },
  { title: 'K/D', cell: ({ kills, deaths }) => `${kills}/${deaths}` },
  { title: 'Rating', cell: ({ rated, rating_change }) => (rated ? rating_change.toLocaleString('en', { signDisplay: 'always' }) : '') },
  { title: 'Replay', cell: ({ replay }) => replay && make('a', { href: `?replay=${replay}` }, 'Watch') },
];

/** @param {import('../net/api.js').RecentMatch} match */
function outcome({ left, won, draw, cut_short, cooperative, team, place, players }) {
  const [word] = Object.entries({ left, won, draw, stopped: cut_short, 'co-op': cooperative, lost: team > 0 && place > 1 }).find(([, applies]) => applies) ?? [];
  return word ?? `${place} of ${players}`;
}

/** @returns {import('./router.js').Page} */
export function profilePage() {
  const load = loader(byId('profile'));
  return {
    show(name) {
      byId('player-name').textContent = name;
      void load(async () => {
        const { bot, joined, last_seen, games, recent } = await fetchProfile(name);
        const matches = recent.length > 0 ? table('Recent matches', columns, recent) : make('p', { className: 'dim' }, 'None yet.');
        return [
          make('p', { className: 'dim' }, dotted(bot && 'A bot', `Joined ${dateTime(joined)}`, `Last seen ${dateTime(last_seen)}`)),
          ...games.map(record),
          panel('Recent matches', matches),
        ];
      });
    },
  };
}

/** @param {import('../net/api.js').GameStats} stats */
function record({ game, rating, games_played, wins, kills, bot_kills, deaths, bot_deaths }) {
  const figures = { Rating: rating, Played: games_played, Wins: wins, Kills: kills - bot_kills, Deaths: deaths - bot_deaths, 'Bot kills': bot_kills, 'Deaths to bots': bot_deaths };
  const items = Object.entries(figures).map(([title, value]) => make('div', {}, make('dt', {}, title), make('dd', {}, String(value))));
  return panel(game, make('dl', { className: 'figures' }, ...items));
}

/**
 * @param {string} title
 * @param {Node} content
 */
function panel(title, content) {
  return make('section', { className: 'panel' }, make('h2', {}, title), content);
}
