// What the front page says while the server does not know this browser's token.

import { credentials } from '../net/credentials.js';
import { byId, onClick } from '../ui/dom.js';

/** @param {import('../net/session.js').Session} session */
export function explainUnknownAccount(session) {
  const show = () => (byId('unknown-account').hidden = !credentials.refused);
  show();
  session.on('Welcome', show);
  session.on('barred', show);
  onClick('retry-account', () => session.dial());
}
