// The account: its name, link codes, and the keys and browsers that reach it.

import { playerAddress } from '../place.js';
import { byId, fill, isolated, keyed, make, onClick, onSubmit, verbatim } from '../ui/dom.js';
import { agrees, toast } from '../ui/notices.js';
import { dateTime, showRefusal, tag } from '../ui/widgets.js';
import { link } from './linking.js';
import { bindOwnData } from './own-data.js';

/**
 * @param {import('../net/session.js').Session} session
 * @returns {import('./router.js').Page}
 */
export function accountPage(session) {
  const name = byId('new-name', HTMLInputElement);
  const code = byId('relink-code', HTMLInputElement);
  const ownName = () => verbatim(session.account?.name ?? '');

  function show() {
    byId('account-guest').hidden = session.named;
    byId('account-details').hidden = !session.named;
    if (byId('account').hidden || !session.account || session.account.guest) return;
    // A new connection must not undo a name that is half typed.
    if (name.defaultValue !== session.account.name) name.value = name.defaultValue = session.account.name;
    byId('own-profile', HTMLAnchorElement).href = playerAddress(session.account.name);
  }

  /** @param {import('../protocol.js').Device} device */
  function deviceRow({ id, kind, label, added, current, knows_recovery_code }) {
    const what = kind === 'key' ? 'SSH key' : 'Browser';
    const remove = async () => {
      const recovery = knows_recovery_code ? ' It knows your recovery code, so you will get a new one.' : '';
      if (!(await agrees(`Remove this ${kind === 'key' ? what : 'browser'}? It will need a link code to get back in.${recovery}`, 'Remove'))) return;
      session.send('Unlink', { id });
    };
    const about = make('span', { className: 'about' }, what, ...(current ? [tag('this one')] : []), make('small', {}, isolated(label), ` · added ${dateTime(added)}`));
    return keyed(id, make('li', {}, about, ...(current ? [] : [make('button', { ariaLabel: `Remove ${what} ${label}`, onclick: remove }, 'Remove')])));
  }

  onSubmit('rename', async () => {
    const refusal = await session.ask('Rename', { name: name.value });
    showRefusal(name, refusal);
    if (!refusal) toast(`You are now ${ownName()}.`);
  });
  onSubmit('relink', async () => {
    if (!(await agrees(`This browser will no longer be ${ownName()}. Carry on?`, 'Link'))) return;
    const refusal = await link(session, code.value);
    showRefusal(code, refusal);
    if (refusal) return;
    code.value = '';
    toast(`You are now ${ownName()}.`);
  });

  let expiry = 0;
  /** @param {import('../protocol.js').LinkCode | null} [issued] */
  function showCode(issued) {
    byId('issued-code').textContent = issued?.code ?? '';
    byId('code-life').textContent = issued ? `It works once, for ${Math.ceil(issued.seconds / 60)} min. Whoever enters it gets this account.` : '';
    clearTimeout(expiry);
    if (issued) expiry = setTimeout(showCode, issued.seconds * 1000);
  }

  onClick('new-code', () => session.send('NewLinkCode', {}));
  session.on('LinkCode', showCode);
  session.on('DeviceList', ({ devices, link_code }) => {
    fill(byId('devices'), devices.map(deviceRow));
    showCode(link_code);
  });
  session.on('Welcome', show);
  bindOwnData(session);
  return { show };
}
