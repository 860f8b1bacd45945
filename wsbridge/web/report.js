// The dialog in which a player reports another. Any button with data-report opens it, for that name.

import { byId, empty, onSubmit, setHidden, setText, verbatim } from './ui/dom.js';
import { showMessage, toast } from './ui/notices.js';

// A line of chat has so many characters, with the command and the name.
const longestLine = 280;

/**
 * @param {import('./net/session.js').Session} session
 * @param {import('./pages/router.js').Router} router
 */
export function bindReports(session, router) {
  const dialog = byId('report', HTMLDialogElement);
  const reason = byId('report-reason', HTMLInputElement);
  let reported = '';
  let command = '';
  let sending = false;

  document.addEventListener('click', ({ target }) => {
    const button = target instanceof Element ? target.closest('[data-report]') : null;
    const [name, line] = ['data-report', 'data-report-line'].map((attribute) => button?.getAttribute(attribute));
    if (!name) return;
    if (name !== reported) reason.value = '';
    reported = name;
    command = `/report ${name} ${line ? `--line ${line} ` : ''}`;
    reason.maxLength = longestLine - command.length;
    setText(byId('report-title'), `Report ${verbatim(name)}`);
    empty(byId('report-error'));
    byId('person', HTMLDialogElement).close();
    dialog.showModal();
  });
  onSubmit('report-form', async () => {
    if (sending) return;
    sending = true;
    const refusal = await session.say({ text: command + reason.value });
    sending = false;
    if (refusal) return void showMessage(byId('report-error'), refusal.message);
    reason.value = '';
    dialog.close();
    toast(`Reported ${verbatim(reported)} to the admins.`);
  });

  const offerOnProfile = () => {
    const { page, name } = router.place;
    byId('player-report').dataset.report = name;
    setHidden(byId('player-report'), page !== 'player' || !session.account || name === session.account.name);
  };
  addEventListener('screenchange', offerOnProfile);
  session.on('Welcome', offerOnProfile);
}
