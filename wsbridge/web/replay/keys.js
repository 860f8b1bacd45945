// A replay's keys, which are those of the terminal, and their help.

import { byId, fill, make } from '../ui/dom.js';

const skipSeconds = 5;

/** @type {[keys: string[], meaning: string][]} */
const help = [
  [['Space'], 'pause, or play'],
  [['←', '→'], 'five seconds back, or on'],
  [['Home', 'End'], 'the start, or the results'],
  [[',', '.'], 'one tick back, or on'],
  [['↑', '↓'], 'faster, or slower'],
  [['N', 'P'], 'the next kill, or the last'],
  [['1', '…', '8', '0'], 'follow a player, or nobody'],
  [['S'], 'share this moment'],
  [['G'], 'save the best moment as a GIF'],
  [['Tab'], 'scores'],
  [['V'], 'camera, in 3D'],
  [['M'], 'mute'],
  [['Esc'], 'menu'],
];

export function writeReplayHelp() {
  fill(byId('help-keys'), help.flatMap(([caps, meaning]) => [make('dt', {}, ...caps.map((cap) => make('kbd', {}, cap))), make('dd', {}, meaning)]));
}

/** @param {import('./index.js').Replay} replay */
export function listenToReplayKeys(replay) {
  const nothing = () => {};
  /** @type {Record<string, () => void>} */
  const actions = {
    ' ': () => replay.toggle(),
    enter: () => replay.toggle(),
    arrowleft: () => replay.order('skip', -skipSeconds * replay.tickRate),
    arrowright: () => replay.order('skip', skipSeconds * replay.tickRate),
    arrowup: () => replay.order('speed', replay.speed * 2),
    arrowdown: () => replay.order('speed', replay.speed >> 1),
    home: () => replay.order('seek', 0),
    end: () => replay.order('seek', 2 ** 30),
    ',': () => replay.order('back'),
    '.': () => replay.order('step'),
    n: () => replay.order('next_kill'),
    p: () => replay.order('previous_kill'),
    s: () => replay.share(),
    g: () => void replay.download('.gif'),
    o: nothing, // there is no room
  };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const { key, code, target } = event;
    if (!replay.showing || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element) || document.querySelector('dialog[open]')) return;
    // A list, and a button that has the focus, keep their own keys. So does Tab among the controls.
    const ownKey = target.matches('select') ? /^(Arrow(Up|Down)|Enter)$/ : target.matches('button, a') ? /^(Enter| )$/ : null;
    if (ownKey?.test(key) || (key === 'Tab' && target.closest('#replay'))) return event.stopPropagation();
    const digit = /^Digit([0-8])$/.exec(code);
    const action = digit ? () => replay.toggleFollowing(Number(digit[1])) : (actions[key.toLowerCase()] ?? actions[code.replace('Key', '').toLowerCase()]);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener('keydown', (event) => byId('match').hidden || press(event), { capture: true });
}
