// The line of news about someone else, and the call for opponents.

import { placeAt } from './place.js';
import { byId, onClick, setHidden, setText, verbatim } from './ui/dom.js';
import { toast } from './ui/notices.js';

/** @import { Notice } from './protocol.js' */

const shownMilliseconds = 45_000;
const urgentMilliseconds = 180_000;

/** @param {Notice} notice */
const isOffer = ({ code }) => code === 'challenge' || code === 'invitation';

/**
 * Runs a line of chat that starts with a slash.
 * @param {import('./net/session.js').Session} session
 * @param {string} text
 */
export function runCommand(session, text) {
  return session.say({ text }).then((refusal) => refusal && toast(refusal.message));
}

/**
 * A call or an offer stays until it is answered, unless the caller has moved.
 * @param {Notice} shown
 * @param {Notice} news
 */
function outranks(shown, news) {
  return shown.urgent && !news.urgent && !(shown.code === 'call' && news.code === 'playing' && news.from === shown.from);
}

/** Puts the line where it can be pressed: an open dialog makes all else inert, and in play the thumbs are at the bottom. */
function placeLine() {
  const line = byId('meet');
  if (line.hidden) return;
  const dialog = [...document.querySelectorAll('dialog[open]')].at(-1);
  const holder = dialog ?? (byId('match').hidden ? document.body : byId(byId('banner').hidden ? 'centre' : 'bottom'));
  if (line.parentElement === holder) return;
  if (holder === document.body) byId('connection').before(line);
  else if (dialog) dialog.append(line);
  else holder.prepend(line);
}

/**
 * @param {import('./main.js').App} app
 * @param {import('./pages/router.js').Router} router
 */
export function bindMeeting({ session, settings }, router) {
  const line = byId('meet');
  const call = byId('call');
  /** @type {Notice | null} */
  let notice = null;
  let expiry = 0;
  let called = false;
  let lastRoom = '';
  let atStake = false;
  /** @type {string[]} Those in the results who can be challenged. */
  let rivals = [];

  const draw = () => {
    const hidden = !notice || atStake;
    if (hidden && session.joined && line.contains(document.activeElement)) byId('match').focus();
    if (hidden === line.hidden) return;
    setHidden(line, hidden);
    placeLine();
  };
  const drop = () => {
    notice = null;
    draw();
  };
  const act = () => {
    const { command = '', link = '' } = notice ?? {};
    drop();
    if (command) runCommand(session, command);
    else router.go(placeAt(link), { queue: true });
  };
  const callOpponents = () => {
    byId('match').focus();
    runCommand(session, '/call');
  };

  session.on('Notice', (news) => {
    called ||= news.code === 'called';
    const unwanted = settings.get('notices') === 'off' && news.code !== 'accepted';
    // The lobby shows its own chat.
    if (!news.label || unwanted || (news.code === 'spoke' && !byId('lobby').hidden)) return;
    if (notice && outranks(notice, news)) return toast(news.text);
    notice = news;
    draw();
    setText(byId('meet-text'), news.from ? news.text.replace(news.from, verbatim) : news.text);
    setText(byId('meet-act'), news.label[0].toUpperCase() + news.label.slice(1));
    setText(byId('meet-close'), isOffer(news) ? 'Decline' : '×');
    byId('meet-close').ariaLabel = isOffer(news) ? null : 'Dismiss';
    clearTimeout(expiry);
    expiry = setTimeout(drop, news.urgent ? urgentMilliseconds : shownMilliseconds);
  });
  // A notice of lobby chat does not say which line it quotes.
  session.on('LinesRemoved', ({ before }) => !before && notice?.code === 'spoke' && drop());
  session.on('State', ({ phase, scores }) => {
    const { seat = 0, room = '', tournament, info, replay } = session.joined ?? {};
    const company = scores.filter((other) => other.seat !== seat && !other.bot);
    const alone = seat > 0 && !replay && company.length === 0 && info?.listed === true && info.seats > 1 && !tournament;
    called &&= alone;
    setHidden(call, !alone || called);
    const offersRivals = phase === 'results' && !replay && !tournament && !room.startsWith('challenge.');
    rivals = offersRivals ? company.map(({ name }) => name).filter((name) => name !== session.account?.name) : [];
    setHidden(byId('banner-challenge'), rivals.length === 0);
    atStake = seat > 0 && (Boolean(tournament) || (company.length > 0 && info?.rated === true && phase === 'playing'));
    if (notice && seat > 0) {
      const { from, code, link } = notice;
      const met = company.some(({ name }) => name === from) && (code !== 'challenge' || (room.startsWith('challenge.') && phase === 'countdown'));
      if (met || placeAt(link).query.room === room) notice = null;
    }
    draw();
  });
  // A player may be taken to a seat while they have a dialog open.
  session.on('Joined', ({ room, seat }) => {
    if (seat > 0 && room !== lastRoom) for (const dialog of document.querySelectorAll('dialog')) if (dialog.id !== 'recovery') dialog.close();
    lastRoom = room;
  });
  session.on('Left', () => {
    lastRoom = '';
    called = atStake = false;
    setHidden(call, true);
    draw();
  });
  addEventListener('screenchange', placeLine);
  const observer = new MutationObserver(placeLine);
  observer.observe(document.body, { subtree: true, attributeFilter: ['open'] });
  observer.observe(byId('banner'), { attributeFilter: ['hidden'] });
  onClick('meet-act', act);
  onClick('meet-close', () => {
    if (notice && isOffer(notice)) runCommand(session, `/decline ${notice.from}`);
    drop();
  });
  onClick('banner-challenge', () => (rivals.length === 1 ? runCommand(session, `/challenge ${rivals[0]}`) : byId('banner-room').click()));
  onClick('call', callOpponents);
  addEventListener('keydown', (event) => {
    if (!event.ctrlKey || event.repeat || (line.hidden && call.hidden)) return;
    if (event.key !== 'y' && (event.code !== 'KeyY' || /^[a-z]$/i.test(event.key))) return; // the place serves layouts that have no Y
    event.preventDefault();
    if (line.hidden) callOpponents();
    else act();
  }, true);
}
