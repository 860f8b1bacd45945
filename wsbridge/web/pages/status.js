// What the server says of itself and of the connection, on any page.

import { byId, onClick, setText } from '../ui/dom.js';
import { toast } from '../ui/notices.js';

/** @param {import('../net/session.js').Session} session */
export function showServerStatus(session) {
  session.on('Welcome', ({ server_name, motd, ssh_command }) => {
    byId('connection').hidden = true;
    if (server_name) document.title = byId('server-name').textContent = server_name;
    if (motd) byId('motd').textContent = motd;
    byId('ssh-command').textContent = ssh_command;
  });
  session.on('trouble', ({ text, final }) => {
    byId('connection').hidden = false;
    byId('reconnect').hidden = !final;
    setText(byId('connection-text'), text);
  });
  onClick('reconnect', () => {
    byId('reconnect').hidden = true;
    session.line.dial();
  });
  session.on('Error', ({ message }) => toast(message));
  session.on('Left', ({ message }) => message && toast(message));
  session.on('Notice', ({ code, text }) => code && toast(text));
}
