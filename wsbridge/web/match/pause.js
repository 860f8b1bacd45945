// Tells the room when Help or the menu opens or closes. The room decides whether that pauses it.

import { byId } from '../ui/dom.js';

const retryMilliseconds = 1000;

/**
 * @param {import('../net/session.js').Session} session
 * @returns {(moment: import('./moment.js').Moment) => void} To be called with each state.
 */
export function pauser(session) {
  let wanted = false;
  let stale = false;
  const dialogs = ['menu', 'help'].map((id) => byId(id, HTMLDialogElement));
  session.on('Joined', () => (stale ||= wanted));

  async function send() {
    const refusal = await session.ask('OrderRoom', { order: wanted ? 'pause' : 'resume' });
    if (refusal?.code === 'unavailable' || refusal?.code === 'rate_limited') setTimeout(() => (stale = true), retryMilliseconds);
  }

  return ({ state, joined }) => {
    for (const dialog of dialogs) dialog.classList.toggle('paused', state.next === 'resume');
    if (joined.replay || !joined.seat) return;
    // A dialog that the menu has led to, such as the settings, keeps the pause.
    const open = dialogs.some((dialog) => dialog.open) || (wanted && document.querySelector('dialog[open]') !== null);
    if (open === wanted && !stale) return;
    [wanted, stale] = [open, false];
    void send();
  };
}
