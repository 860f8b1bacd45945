// The lobby's list of who is here, and what can be done with each of them.

import { runCommand } from '../meeting.js';
import { playerAddress } from '../place.js';
import { byId, isolated, make, onClick, setText, syncList } from '../ui/dom.js';
import { dotted } from '../ui/widgets.js';

/** @import { Visitor } from '../protocol.js' */

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./router.js').Router} router
 * @param {import('../chat/chat.js').Chat} chat
 */
export function bindPeople(session, router, chat) {
  const dialog = byId('person', HTMLDialogElement);
  /** @type {Visitor[]} */
  let visitors = [];
  /** @type {string[]} */
  let following = [];
  let chosen = '';
  const visitor = () => visitors.find(({ name }) => name === chosen);

  /** @param {string} name */
  function row(name) {
    const onclick = () => {
      chosen = name;
      draw();
      session.refresh('GetSummary'); // they may have been followed by a command
      dialog.showModal();
    };
    return make('li', {}, make('button', { className: 'plain', ariaHasPopup: 'dialog', onclick }, isolated(name), make('small', { translate: false })));
  }

  function draw() {
    const rows = syncList(byId('online'), visitors.map(({ name }) => name), row);
    visitors.forEach(({ name, bot, doing }, i) => {
      setText(rows[i].getElementsByTagName('small')[0], [bot && ' [bot]', doing && ` ${doing}`].filter(Boolean).join(''));
      rows[i].classList.toggle('followed', following.includes(name));
    });
    const { guest = false, bot = false, doing = 'away', room = '' } = visitor() ?? {};
    const own = chosen === session.account?.name;
    setText(byId('person-name'), chosen);
    setText(byId('person-doing'), dotted(own && 'you', doing || 'in the lobby', room));
    setText(byId('person-follow'), following.includes(chosen) ? 'Unfollow' : 'Follow');
    for (const id of ['person-challenge', 'person-invite', 'person-message', 'person-report']) byId(id).hidden = own;
    byId('person-report').dataset.report = chosen;
    byId('person-follow').hidden = own || guest || bot;
    byId('person-join').hidden = byId('person-watch').hidden = own || !room;
    Object.assign(byId('person-profile'), { hidden: guest, href: playerAddress(chosen) });
  }

  /** @param {string} name */
  const command = (name) => runCommand(session, `/${name} ${chosen}`);

  /** @param {import('../place.js').Query} query */
  const enter = (query) => router.enter({ game: visitor()?.game ?? '', room: visitor()?.room ?? '', ...query });

  const leaving = {
    challenge: () => command('challenge'),
    invite: () => command('invite'),
    message: () => chat.whisperTo(chosen),
    join: () => enter({}),
    watch: () => enter({ watch: '1' }),
  };
  for (const [name, act] of Object.entries(leaving)) {
    onClick(`person-${name}`, () => {
      dialog.close();
      void act();
    });
  }
  onClick('person-follow', async () => {
    await command(following.includes(chosen) ? 'unfollow' : 'follow');
    session.refresh('GetSummary');
  });
  session.on('Activity', (activity) => {
    visitors = activity.visitors;
    setText(byId('online-count'), String(activity.online_count));
    draw();
  });
  session.on('Summary', (summary) => {
    following = summary.following;
    draw();
  });
  addEventListener('screenchange', () => dialog.close());
}
