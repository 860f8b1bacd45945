// The keys and buttons that every game shares.

import { byId, onClick } from '../ui/dom.js';
import { toast } from '../ui/notices.js';

/** @import { Match } from './match.js' */

// Tab toggles the scores. Held for longer than this, it shows them only until it is let go.
const holdMilliseconds = 350;

/**
 * @param {Match} match
 * @param {import('../main.js').App} app
 * @param {import('../chat/chat.js').Chat} chat
 * @returns {(event: KeyboardEvent) => boolean} Acts on a key, if it is a shortcut.
 */
export function bindShortcuts(match, { session, settings }, chat) {
  /** @param {string} id */
  const opener = (id) => () => {
    byId('menu', HTMLDialogElement).close();
    // A dialog gives the focus back to what had it, and on a button Space would not fire.
    byId('match').focus();
    match.controls.releaseAll();
    byId(id, HTMLDialogElement).showModal();
  };
  const type = () => {
    match.controls.releaseAll();
    chat.open();
  };
  const toggleScores = () => (match.scoresWanted = !match.scoresWanted);

  onClick('open-chat', type);
  onClick('open-menu', opener('menu'));
  onClick('menu-help', opener('help'));
  onClick('menu-settings', opener('settings'));
  onClick('menu-scores', toggleScores);
  onClick('banner', () => (match.scoresWanted = false));
  onClick('ready', () => match.toggleReady());
  onClick('menu-leave', () => void session.leave());
  onClick('banner-leave', () => void session.leave());

  /** @type {Record<string, () => void>} These are words, so they go by the letter and not by the place. */
  const actions = {
    enter: type,
    escape: opener('menu'),
    '?': opener('help'),
    r: () => match.toggleReady(),
    v: () => toast(settings.cycle('camera')),
    m: () => toast(settings.cycle('sound')),
    h: () => toast(settings.cycle('chat')),
    backquote: () => match.debug.toggle(),
  };

  let tabDown = Infinity;
  addEventListener('keyup', ({ key, timeStamp }) => {
    if (key === 'Tab' && timeStamp - tabDown > holdMilliseconds) match.scoresWanted = false;
  });

  return ({ key, code, repeat, timeStamp }) => {
    // Between rounds the scores are up already, and Tab moves among the buttons.
    if (key === 'Tab' && !match.betweenRounds) {
      if (!repeat) tabDown = toggleScores() ? timeStamp : Infinity;
      return true;
    }
    // A layout without Latin letters has them by place.
    const byPlace = /^[a-z]$/i.test(key) ? undefined : actions[code.replace('Key', '').toLowerCase()];
    const action = actions[key.toLowerCase()] ?? byPlace;
    if (!repeat) action?.();
    return action !== undefined;
  };
}
