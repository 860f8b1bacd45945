// The recovery code, which is offered until the account has a way in besides this browser's data.

import { byId, setText } from '../ui/dom.js';
import { agrees, toast } from '../ui/notices.js';

/** @param {import('../net/session.js').Session} session */
export function offerRecoveryCode(session) {
  const dialog = byId('recovery', HTMLDialogElement);
  let hasCode = false;

  // A newcomer may go from the front page to a match and never see another, so the match offers it too.
  /** @param {boolean} wanted */
  const offer = (wanted) => ['recovery-offer', 'menu-recovery', 'banner-recovery'].forEach((id) => (byId(id).hidden = !wanted));
  session.on('Welcome', ({ guest }) => guest && offer(false));
  session.on('DeviceList', ({ devices, recovery_code }) => {
    hasCode = recovery_code;
    offer(!hasCode && devices.every(({ kind }) => kind !== 'key'));
    setText(byId('recovery-state'), hasCode ? 'You have one. A new one replaces it.' : 'You have none. It gets you back in if this browser loses its data.');
  });

  for (const button of document.querySelectorAll('[data-recovery]')) {
    button.addEventListener('click', async () => {
      if (hasCode && !(await agrees('The recovery code that you have will stop working.', 'Make a new one'))) return;
      const refusal = await session.ask('NewRecoveryCode', {}, 'RecoveryCode');
      if (refusal) toast(refusal.message);
    });
  }
  session.on('RecoveryCode', ({ code }) => {
    byId('recovery-code').textContent = code;
    dialog.showModal();
  });
  dialog.addEventListener('close', () => byId('recovery-code').replaceChildren());
}
