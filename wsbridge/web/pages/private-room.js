// The lobby's form for a private room, with the link and the command that lead to it.

import { addressOf, matchPlace } from '../place.js';
import { gameIn, optionLists, settingsOf } from '../room/options.js';
import { byId, onSubmit } from '../ui/dom.js';
import { recallInTab, rememberInTab } from '../ui/tab-storage.js';
import { queryOf } from './entrance.js';

/** @import { Values } from '../room/options.js' */

/** @type {Values} What the form starts from. */
const friendsOnly = { bots: 'off' };

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./router.js').Router} router
 */
export function bindPrivateRoom(session, router) {
  const roomName = byId('private-name', HTMLInputElement);
  /** What was typed and chosen outlasts a reload. Unless the options were touched since the last room, a name means its room as it is. */
  const draft = recallInTab('private-draft', { name: '', touched: false, chosen: friendsOnly });
  roomName.value = draft.name;
  const show = optionLists(byId('private-options'), 'private', (values) => {
    draft.chosen = values;
    draft.touched = true;
    draw();
  });

  function draw() {
    const games = session.account?.games ?? [];
    if (games.length === 0) return;
    const game = gameIn(draft.chosen, games).game.name;
    if ((draft.chosen.game ?? game) !== game) draft.chosen = friendsOnly;
    draft.name = roomName.value;
    rememberInTab('private-draft', draft);
    show(draft.chosen, games);

    // The invitation carries the options, since the friend may be the first to arrive. A room that exists ignores them.
    const room = roomName.validity.valid ? roomName.value : 'ROOM';
    const changed = settingsOf(draft.chosen, games, (row, value) => row.name !== 'game' && value !== row.default_value);
    const place = matchPlace({ game, room, ...queryOf(changed) });
    const flags = changed.map(({ name, value }) => `--${name} ${value}`);
    byId('private-url').textContent = new URL(addressOf(place), document.baseURI).href;
    byId('private-ssh').textContent = [session.account?.ssh_command.replace('ssh', 'ssh -t'), game, room, ...flags, '--if-new'].join(' ');
    return { place, options: settingsOf(draft.chosen, games) };
  }

  roomName.addEventListener('input', draw);
  session.on('Welcome', draw);
  session.on('Joined', ({ room }) => {
    draft.touched &&= room !== draft.name.toLowerCase();
    draw();
  });
  let proposed = false;
  session.on('RoomList', ({ proposed_room }) => {
    if (proposed) return;
    proposed = true;
    roomName.value ||= proposed_room;
    draw();
  });
  onSubmit('private', ({ submitter }) => {
    const { place = matchPlace({ room: roomName.value }), options } = draw() ?? {};
    if (submitter?.id === 'private-watch') router.enter({ room: roomName.value, watch: '1' });
    else router.go(place, draft.touched ? { options, if_new: false } : {});
  });
}
