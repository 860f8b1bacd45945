// The recovery code, which is offered until the account has a way in besides this browser's data.

import { byId, onClose, setText } from '../ui/dom.js';
import { agrees, toast } from '../ui/notices.js';
import { recall, remember } from '../ui/storage.js';

/** @param {import('../net/session.js').Session} session */
export function offerRecoveryCode(session) {
  const dialog = byId('recovery', HTMLDialogElement);
  let hasCode = false;

  // The server's word comes after the page is drawn, and the notice would move all that is under it. So it
  // starts as it last was, and changes only while the page is changing anyway, or is out of reach.
  const settle = () => (byId('recovery-offer').hidden = !session.named || !recall('offer-recovery'));
  settle();
  addEventListener('screenchange', settle);

  /** @param {boolean} wanted */
  function offer(wanted) {
    remember('offer-recovery', wanted ? 'yes' : '');
    // A newcomer may go from the front page to a match and never see another, so the match offers it too.
    byId('menu-recovery').hidden = byId('banner-recovery').hidden = !wanted;
    if (byId('site').hidden || dialog.open || !session.named) settle();
  }
  session.on('Welcome', ({ guest }) => guest && offer(false));
  session.on('DeviceList', ({ devices, recovery_code, new_recovery_code }) => {
    if (new_recovery_code) return show(new_recovery_code); // AccountChanged follows, and with it the list
    hasCode = recovery_code;
    offer(!hasCode && devices.every(({ kind }) => kind !== 'key'));
    setText(byId('recovery-state'), hasCode ? 'You have one. A new one replaces it.' : 'You have none. It gets you back in if this browser loses its data.');
  });

  for (const button of document.querySelectorAll('[data-recovery]')) {
    button.addEventListener('click', async () => {
      if (hasCode && !(await agrees('The recovery code that you have will stop working.', 'Make a new one'))) return;
      const refusal = await session.ask('NewRecoveryCode', {});
      if (refusal) toast(refusal.message);
    });
  }
  /** @param {string} code */
  function show(code) {
    byId('recovery-code').textContent = code;
    dialog.showModal();
    offer(false);
  }
  session.on('RecoveryCode', ({ code }) => show(code));
  onClose(dialog, () => setText(byId('recovery-code'), ''));
}
