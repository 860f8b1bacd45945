// The list of tournaments, and the form that makes one.

import { addressOf, pagePlace } from '../place.js';
import { byId, make, onSubmit, setHidden, setText, syncList, verbatim } from '../ui/dom.js';
import { dotted, showRefusal } from '../ui/widgets.js';
import { planForm } from './form.js';
import { startOf } from './schedule.js';

const pollMilliseconds = 2000;

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('../pages/router.js').Router} router
 * @returns {import('../pages/router.js').Page}
 */
export function tournamentsPage(session, router) {
  const form = planForm('organise', session);

  function drawForm() {
    byId('organise').hidden = session.account?.guest !== false;
    byId('organise-guest').hidden = session.account?.guest !== true;
    form.draw();
  }

  /** @param {string} name */
  function row(name) {
    const open = make('a', { className: 'button', href: addressOf(pagePlace('tournament', name)), ariaLabel: `Open ${name}` }, 'Open');
    return make('li', {}, make('span', { className: 'about' }, name, make('small', {})), open);
  }

  /**
   * @param {string} id
   * @param {import('../protocol.js').Tournament[]} tournaments
   */
  function drawList(id, tournaments) {
    const rows = syncList(byId(id), tournaments.map(({ name }) => name), row);
    tournaments.forEach((each, i) => setText(rows[i].getElementsByTagName('small')[0], dotted(startOf(each), each.progress, each.summary, `by ${verbatim(each.organiser)}`)));
    return tournaments.length;
  }

  session.on('TournamentList', ({ tournaments, calendar_url }) => {
    setHidden(byId('calendar'), !calendar_url);
    setText(byId('calendar-url'), calendar_url);
    setHidden(byId('no-tournaments'), drawList('tournament-list', tournaments.filter(({ state }) => state !== 'done')) > 0);
    setHidden(byId('finished-tournaments'), drawList('finished-list', tournaments.filter(({ state }) => state === 'done')) === 0);
  });
  session.on('Welcome', drawForm);
  onSubmit('organise', async () => {
    const field = byId('organise-name', HTMLInputElement);
    const plan = form.plan(field.value);
    const refusal = await session.ask('CreateTournament', plan);
    showRefusal(field, refusal);
    if (!refusal) router.go(pagePlace('tournament', plan.name));
  });

  const poll = () => !document.hidden && !byId('tournaments').hidden && session.send('ListTournaments', {});
  let timer = 0;
  session.on('arrived', poll);
  return {
    show() {
      poll();
      timer = setInterval(poll, pollMilliseconds);
    },
    hide: () => clearInterval(timer),
  };
}
