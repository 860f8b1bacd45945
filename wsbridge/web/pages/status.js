// What the server says of itself and of the connection, on any page.

import { offline } from '../net/session.js';
import { byId, empty, fill, make, onClick, setText } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { watchUnsaved } from '../ui/storage.js';

/** @param {import('../net/session.js').Session} session */
export function showServerStatus(session) {
  watchUnsaved(() => (byId('unsaved').hidden = false));
  /** What was said of being offline or turned away, which is over at the next Welcome. */
  const passing = new Set([offline.message]);
  const tagline = byId('motd').textContent;
  /** @param {string} motd */
  const showMOTD = (motd) => setText(byId('motd'), motd || tagline);
  session.on('MotdChanged', ({ motd }) => showMOTD(motd));
  session.on('Welcome', ({ server_name, motd, ssh_command }) => {
    byId('connection').hidden = true;
    for (const line of document.querySelectorAll('#toast p, .error')) {
      if (!passing.has(line.textContent)) continue;
      document.querySelector(`[aria-describedby="${line.id}"]`)?.removeAttribute('aria-invalid');
      empty(line.closest('#toast') ?? line);
    }
    // The HTML has the name already, unless the server is private.
    if (server_name && server_name !== byId('server-name').textContent) {
      document.title = byId('server-name').textContent = server_name;
      fill(byId('front-title'), [make('em', { dir: 'auto', translate: false }, server_name)]);
    }
    showMOTD(motd);
    byId('ssh-command').textContent = ssh_command;
  });
  /** @param {{text: string, final: boolean}} trouble */
  const show = ({ text, final }) => {
    byId('connection').hidden = false;
    byId('reconnect').hidden = !final;
    setText(byId('connection-text'), text);
  };
  session.on('trouble', show);
  session.on('barred', ({ code, message, ssh_command }) => {
    passing.add(message);
    // The front page itself shows the way into a private server.
    if (code === 'private') byId('connection').hidden = true;
    else show({ text: message, final: code === 'banned' });
    if (ssh_command) byId('ssh-command').textContent = ssh_command;
  });
  onClick('reconnect', () => {
    byId('reconnect').hidden = true;
    session.dial();
  });
  session.on('Error', ({ message }) => toast(message));
  session.on('Left', ({ message }) => message && toast(message));
  session.on('Notice', ({ code, text, label }) => code && code !== 'output' && !label && toast(text));
}
