// One player's record, charts and recent matches.

import { fetchProfile } from '../net/api.js';
import { pagePlace } from '../place.js';
import { byId, make, setText } from '../ui/dom.js';
import { dateTime, dotted, loader, table } from '../ui/widgets.js';
import { charts } from './profile-charts.js';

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
  const [word] = Object.entries({ left, won, draw, stopped: cut_short, played: cooperative, lost: team > 0 && place > 1 }).find(([, applies]) => applies) ?? [];
  return word ?? `${place} of ${players}`;
}

/**
 * Punctuation after a name may be part of it, or of the sentence that the link was in. The longest name that exists is meant.
 * @param {string} name
 * @param {number} [cuts] How many more characters may go.
 * @returns {Promise<import('../net/api.js').Profile>}
 */
function findProfile(name, cuts = 4) {
  return fetchProfile(name).catch((error) => {
    const shorter = name.replace(/(?<=.)[\p{P}\s>]$/u, '');
    if (error.cause !== 404 || shorter === name || cuts === 0) throw error;
    return findProfile(shorter, cuts - 1);
  });
}

/**
 * @param {import('./router.js').Router} router
 * @returns {import('./router.js').Page}
 */
export function profilePage(router) {
  const load = loader(byId('profile'));
  /** @param {string} asked */
  function show(asked) {
    setText(byId('player-name'), asked);
    void load(async () => {
      const { name, bot, joined, last_seen, games, recent } = await findProfile(asked);
      if (router.place.page === 'player' && router.place.name === asked) {
        setText(byId('player-name'), name);
        router.amend(pagePlace('player', name));
      }
      const matches = recent.length > 0 ? table('Recent matches', columns, recent) : make('p', { className: 'dim' }, 'None yet.');
      return [
        make('p', { className: 'dim' }, dotted(bot && 'A bot', `Joined ${dateTime(joined)}`, last_seen !== undefined && `Last seen ${dateTime(last_seen)}`)),
        ...games.map(record),
        panel('Recent matches', matches),
      ];
    });
  }
  // A failure may have been an outage's, which is over once the page has signed in again.
  return { show, refresh: () => byId('profile').querySelector('.error') && show(router.place.name) };
}

/** @param {import('../net/api.js').GameStats} stats */
function record(stats) {
  const { game, rating, games_played, wins, kills, bot_kills, deaths, bot_deaths } = stats;
  const figures = { Rating: rating, Played: games_played, Wins: wins, Kills: kills - bot_kills, Deaths: deaths - bot_deaths, 'Bot kills': bot_kills, 'Deaths to bots': bot_deaths };
  const items = Object.entries(figures).map(([title, value]) => make('div', {}, make('dt', {}, title), make('dd', {}, String(value))));
  return panel(game, make('dl', { className: 'figures' }, ...items), charts(stats));
}

/**
 * @param {string} title
 * @param {Node[]} content
 */
function panel(title, ...content) {
  return make('section', { className: 'panel' }, make('h2', {}, title), ...content);
}
