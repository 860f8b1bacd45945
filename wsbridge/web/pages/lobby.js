// The lobby: quick match, the public rooms and who is online.

import { byId, isolated, make, redraw, setText, syncList } from '../ui/dom.js';
import { clockTime, dotted } from '../ui/widgets.js';
import { bindPeople } from './people.js';
import { bindPrivateRoom } from './private-room.js';

/** @import { GameInfo, Room, RoomList } from '../protocol.js' */

const pollMilliseconds = 2000;

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./router.js').Router} router
 * @param {import('../chat/chat.js').Chat} chat
 * @returns {import('./router.js').Page}
 */
export function lobbyPage(session, router, chat) {
  /** @param {GameInfo} game */
  function gameCard({ name, summary, modes }) {
    const buttons = modes.map(({ name: mode, goal }, i) =>
      make(
        'button',
        { id: `quick-${name}-${mode}`, className: i === 0 ? 'primary' : '', title: goal, ariaLabel: `Play ${mode} ${name}`, onclick: () => router.enter({ game: name, mode }) },
        i === 0 ? `Play ${mode}` : mode,
      ),
    );
    return make('section', { className: 'panel game' }, make('h2', {}, name), make('p', {}, summary), make('div', { className: 'field' }, ...buttons));
  }

  /** @param {string} key */
  function roomRow(key) {
    const [game, room, ladder] = key.split('/');
    return make(
      'li',
      {},
      make('span', { className: 'about' }, isolated(room), make('small', {})),
      make('button', { className: 'join', hidden: ladder === 'true', ariaLabel: `Join ${room}`, onclick: () => router.enter({ game, room }) }, 'Join'),
      make('button', { className: 'watch', ariaLabel: `Watch ${room}`, onclick: () => router.enter({ game, room, watch: '1' }) }, 'Watch'),
    );
  }

  /** @param {RoomList} list */
  function draw({ rooms }) {
    const rows = syncList(byId('rooms'), rooms.map(({ game, name, ladder }) => `${game}/${name}/${ladder}`), roomRow);
    rows.forEach((row, i) => setText(row.getElementsByTagName('small')[0], describe(rooms[i])));
    byId('no-rooms').hidden = rooms.length > 0;
  }

  const poll = () => session.account && !document.hidden && !byId('lobby').hidden && session.send('ListRooms', {});
  let timer = 0;
  bindPeople(session, router, chat);
  bindPrivateRoom(session, router);
  session.on('Welcome', ({ games }) => redraw(byId('games'), games, () => games.map(gameCard)));
  session.on('RoomList', draw);
  session.on('arrived', poll);

  return {
    show() {
      poll();
      timer = setInterval(poll, pollMilliseconds);
    },
    hide: () => clearInterval(timer),
  };
}

/** @param {Room} room */
function describe({ game, mode, map, players, seats, watchers, phase, seconds_left, rated, ladder, region }) {
  const time = phase === 'playing' && seconds_left > 0 ? `${clockTime(seconds_left)} left` : phase;
  return dotted(region, ladder && 'bot ladder', `${game} ${mode}`, map, `${players}/${seats} players`, watchers > 0 && `${watchers} watching`, time, !rated && 'unrated');
}
