// Entering a link code or a recovery code, from the front page or the account's.

import { credentials } from '../net/credentials.js';
import { agrees } from '../ui/notices.js';

/**
 * @param {import('../net/session.js').Session} session
 * @param {string} code
 */
export async function link(session, code) {
  const { token, new_token } = credentials.forSignUp;
  const request = { code: code.trim(), new_token: token || new_token };
  const refusal = await session.ask('Link', request);
  if (refusal?.code !== 'last_device') return refusal;
  if (!(await agrees(refusal.message, 'Merge them'))) return { code: 'declined', message: 'Nothing was changed.' };
  return session.ask('Link', { ...request, merge: true });
}
