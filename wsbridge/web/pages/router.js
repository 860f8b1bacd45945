// Shows the match, or the page that the address names, and keeps the address in step.

import { tournamentAddress } from '../tournament/address.js';
import { byId } from '../ui/dom.js';
import { addressOf, requestIn } from './entrance.js';

/**
 * A page is the element whose id is its name.
 * @typedef {{show(argument: string): void, hide?(): void}} Page
 */

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./entrance.js').Entrance} entrance
 * @param {Record<string, Page>} pages
 */
export function route(session, entrance, pages) {
  let current = '';

  function show() {
    const [, name, argument = ''] = location.hash.split('?')[0].split('/');
    const next = session.joined ? 'match' : Object.hasOwn(pages, name) ? name : 'front';
    if (next === 'match' && current === next) return;
    pages[current]?.hide?.();
    current = next;
    byId('site').hidden = next === 'match';
    for (const id of ['match', ...Object.keys(pages)]) byId(id).hidden = id !== next;
    for (const link of document.querySelectorAll('nav a')) link.ariaCurrent = link.getAttribute('href') === `#/${next}` ? 'page' : null;
    scrollTo(0, 0);
    (byId(next).querySelector('h1') ?? byId(next)).focus({ preventScroll: true });
    pages[next]?.show(new URLSearchParams(`name=${argument}`).get('name') ?? '');
  }

  /** @param {string} name Its matches have the address of its page, to which they lead back. */
  function stayAtTournament(name) {
    const address = tournamentAddress(name);
    if (location.search) history.replaceState(null, '', address);
    else if (location.pathname + location.hash.split('?')[0] !== address) history.pushState(null, '', address);
  }

  session.on('Joined', (joined) => {
    // A match is a step in the history, so that Back leaves it and a reload returns to it.
    if (joined.tournament) stayAtTournament(joined.tournament);
    else if (location.search) history.replaceState({ ...history.state, match: true }, '', addressOf(joined));
    else history.pushState({ match: true, fromLobby: current === 'lobby' || joined.replay !== null }, '', addressOf(joined));
    show();
  });
  session.on('Left', () => {
    const { match, fromLobby } = history.state ?? {};
    if (match) history.replaceState(null, '', `${location.pathname}#/lobby`);
    // With the lobby twice in a row, the first Back would seem to do nothing.
    if (fromLobby) history.back();
    show();
  });
  addEventListener('popstate', ({ state }) => {
    if (current === 'lobby' && location.hash === '#/lobby') return;
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    const request = state?.match && requestIn(location.search);
    if (session.joined && !request) void session.leave();
    else if (!session.joined && request) void entrance.enter(request);
    else show();
  });
  show();
}
