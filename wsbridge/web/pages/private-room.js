// The lobby's form for a private room, with the link and the command that lead to it.

import { byId, onSubmit, redraw } from '../ui/dom.js';
import { clockTime } from '../ui/widgets.js';

const roundSeconds = [60, 120, 180, 300, 600];

/** @param {string} name */
const select = (name) => byId(`private-${name}`, HTMLSelectElement);

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./entrance.js').Entrance} entrance
 */
export function bindPrivateRoom(session, entrance) {
  const roomName = byId('private-name', HTMLInputElement);
  let proposed = false;

  /** @type {(name: string, options: [value: string | number, label?: string][], chosen?: number) => void} */
  const offer = (name, options, chosen) =>
    redraw(select(name), [options, chosen], () =>
      options.map(([value, label]) => new Option(label ?? String(value), String(value), false, value === chosen)),
    );

  function draw() {
    const games = session.account?.games ?? [];
    offer('game', games.map(({ name }) => [name]));
    const game = games[select('game').selectedIndex];
    if (!game) return;
    offer('mode', game.modes.map(({ name }) => [name]));
    offer('map', [['', game.maps.length > 0 ? 'in turn' : 'none'], ...game.maps.map((name) => /** @type {[string]} */ ([name]))]);
    offer('seats', Array.from({ length: game.seats }, (_, i) => [i + 1]), game.seats);
    const lengths = [...new Set([...roundSeconds, game.seconds])].sort((a, b) => a - b);
    offer('seconds', lengths.map((seconds) => [seconds, clockTime(seconds)]), game.seconds);

    const room = roomName.validity.valid ? roomName.value : 'ROOM';
    // The invitation carries the options, since the friend may be the first to arrive.
    const defaults = { mode: game.modes[0].name, map: '', bots: 'normal', seats: game.seats, seconds: game.seconds };
    const options = Object.entries(defaults).flatMap(([name, usual]) => (select(name).value === String(usual) ? [] : [[name, select(name).value]]));
    const flags = options.map(([name, value]) => (name === 'seconds' ? `--time ${value}s` : `--${name} ${value}`));
    byId('private-url').textContent = new URL(`?${new URLSearchParams([['game', game.name], ['room', room], ...options])}`, document.baseURI).href;
    byId('private-ssh').textContent = [session.account?.ssh_command.replace('ssh', 'ssh -t'), game.name, room, ...flags].join(' ');
  }

  byId('private').addEventListener('input', draw);
  session.on('Welcome', draw);
  session.on('RoomList', ({ proposed_room }) => {
    if (proposed) return;
    proposed = true;
    roomName.value ||= proposed_room;
    draw();
  });
  onSubmit('private', ({ submitter }) => {
    if (submitter?.id === 'private-watch') return void entrance.enter({ room: roomName.value, watch: true });
    const [game, mode, map, bots, seats, seconds] = ['game', 'mode', 'map', 'bots', 'seats', 'seconds'].map((name) => select(name).value);
    void entrance.enter({ room: roomName.value, game, mode, map, bots, seats: Number(seats), seconds: Number(seconds) });
  });
}
