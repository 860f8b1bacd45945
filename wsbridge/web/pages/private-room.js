// The lobby's form for a private room, with the link and the command that lead to it.

import { optionLists, usualOptions } from '../room/options.js';
import { byId, onSubmit } from '../ui/dom.js';
import { recallInTab, rememberInTab } from '../ui/tab-storage.js';

/** @import { Options } from '../room/options.js' */

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./entrance.js').Entrance} entrance
 */
export function bindPrivateRoom(session, entrance) {
  const roomName = byId('private-name', HTMLInputElement);
  /** What was typed and chosen outlasts a reload. Unless the options were touched since the last room, a name means its room as it is. */
  const draft = recallInTab('private-room', { name: '', touched: false, chosen: /** @type {Options | null} */ (null) });
  roomName.value = draft.name;
  const show = optionLists(byId('private-options'), 'private', (options) => {
    draft.chosen = options;
    draft.touched = true;
    draw();
  });

  function draw() {
    const games = session.account?.games ?? [];
    if (games.length === 0) return;
    const game = games.find(({ name }) => name === draft.chosen?.game) ?? games[0];
    if (draft.chosen?.game !== game.name) draft.chosen = null;
    draft.name = roomName.value;
    rememberInTab('private-room', draft);
    const options = draft.chosen ?? { ...usualOptions(game), bots: 'off' };
    show(options, games);

    // The invitation carries the options, since the friend may be the first to arrive.
    const room = roomName.validity.valid ? roomName.value : 'ROOM';
    const usual = Object.entries({ ...usualOptions(game, options.mode), mode: game.modes[0].name });
    const unusual = usual.map(([name]) => [name, String(Reflect.get(options, name))]).filter(([, value], i) => value !== String(usual[i][1]));
    const flags = unusual.map(([name, value]) => (name === 'seconds' ? `--time ${value}s` : `--${name.replace('_', '-')} ${value}`));
    byId('private-url').textContent = new URL(`?${new URLSearchParams([['game', game.name], ['room', room], ...unusual])}`, document.baseURI).href;
    byId('private-ssh').textContent = [session.account?.ssh_command.replace('ssh', 'ssh -t'), game.name, room, ...flags].join(' ');
    return options;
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
    const room = roomName.value;
    void entrance.enter(submitter?.id === 'private-watch' ? { room, watch: true } : { ...draw(), room, if_new: !draft.touched });
  });
}
