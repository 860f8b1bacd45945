// The keys and buttons that every game shares.

import { controlAt } from '../input/keyboard.js';
import { byId, onClick } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { returnKeysAfterClicks } from './focus.js';

/** @import { Match } from './match.js' */

// Tab toggles the scores. Held for longer than this, it shows them only until it is let go.
const holdMilliseconds = 350;

/**
 * @param {Match} match
 * @param {import('../main.js').App} app
 * @param {import('../chat/chat.js').Chat} chat
 * @returns {(event: KeyboardEvent, steers: boolean) => boolean} Acts on a key, if it is a shortcut.
 */
export function bindShortcuts(match, { settings }, chat) {
  const help = byId('help', HTMLDialogElement);
  /** @param {string} id */
  const opener = (id) => () => {
    byId('menu', HTMLDialogElement).close();
    // A dialog gives the focus back to what had it, and on a button Space would not fire.
    byId('match').focus();
    if (id !== 'help') match.controls.releaseHeld();
    byId(id, HTMLDialogElement).showModal();
  };
  const type = () => {
    help.close();
    match.controls.releaseHeld();
    chat.open();
  };
  const toggleScores = () => (match.scoresWanted = !match.scoresWanted);

  returnKeysAfterClicks();
  onClick('open-chat', type);
  onClick('open-menu', opener('menu'));
  onClick('menu-help', opener('help'));
  onClick('menu-settings', opener('settings'));
  for (const id of ['menu-room', 'banner-room']) onClick(id, opener('room'));
  onClick('menu-scores', toggleScores);
  onClick('banner-close', () => (match.scoresWanted = false));
  for (const id of ['ready', 'retry']) onClick(id, () => match.toggleReady());

  /** @type {Record<string, () => void>} These are words, so they go by the letter. */
  const actions = {
    enter: () => match.leaveTutorial() || type(),
    escape: opener('menu'),
    '?': () => (help.open ? help.close() : opener('help')()),
    r: () => match.toggleReady(),
    o: opener('room'),
    v: () => toast(match.hasCameras ? settings.cycle('camera') : 'Only the 3D view has another camera.'),
    m: () => toast(settings.cycle('sound')),
    h: () => toast(settings.cycle('chat')),
    c: () => controlAt(match.controls, 'KeyH') && actions.h(),
    backquote: () => match.debug.toggle(),
  };

  let tabDown = Infinity;
  addEventListener('keyup', ({ key, timeStamp }) => {
    if (key === 'Tab' && timeStamp - tabDown > holdMilliseconds) match.scoresWanted = false;
  });

  return ({ key, code, repeat, timeStamp }, steers) => {
    // On Colemak, R is in the place of a key that steers. There is nothing to steer between rounds.
    if (steers && !(match.betweenRounds && key.toLowerCase() === 'r')) return false;
    if (help.open && (key === 'Tab' || key === 'Escape')) return false;
    // Between rounds the scores are up already, and Tab moves among the buttons.
    if (key === 'Tab' && !match.betweenRounds) {
      if (!repeat) tabDown = toggleScores() ? timeStamp : Infinity;
      return true;
    }
    // They also go by place, for a layout that lacks a letter or steers with it.
    const action = actions[key.toLowerCase()] ?? actions[code.replace('Key', '').toLowerCase()];
    if (!repeat) action?.();
    return action !== undefined;
  };
}
