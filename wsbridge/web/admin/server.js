// The message of the day, announcements and the admin log.

import { byId, fill, isolated, onClick, onSubmit, setHidden } from '../ui/dom.js';
import { run } from './api.js';
import { act, ago, listOr, row } from './parts.js';

/** @typedef {{time: string, admin: string, action: string, target: string, detail: string}} Entry */

const motd = byId('motd', HTMLTextAreaElement);
/** What the field had when it last agreed with the server. While it differs from that, it is the admin's draft. */
let saved = '';

/** @param {Entry} entry */
function logRow({ time, admin, action, target, detail }) {
  // A fingerprint's start is enough to tell a server's few admins apart.
  const who = admin.replace(/(SHA256:.{8})\S+/, '$1…');
  return row(`${time} ${action} ${target}`, [isolated(detail || `${action} ${target}`)], [ago(time), ' · ', isolated(who)]);
}

/**
 * @param {string[]} text
 * @param {Record<string, string>} options
 */
async function setMotd(text, options) {
  const sent = motd.value;
  if (await act('motd', text, options)) saved = sent;
}

onSubmit('motd-form', () => (motd.value.trim() ? setMotd([motd.value], {}) : setMotd([], { clear: 'on' })));
onClick('motd-reset', () => setMotd([], { reset: 'on' }));
onSubmit('announce-form', async () => {
  const field = byId('announcement', HTMLInputElement);
  if (await act('announce', [field.value])) field.value = '';
});

/** @type {import('./parts.js').Screen} */
export const server = {
  async load() {
    /** @type {[{text: string, source: string}, Entry[]]} */
    const [{ text, source }, log] = await Promise.all([run('motd'), run('log')]);
    return () => {
      if (motd.value === saved && saved !== text) motd.value = saved = text;
      setHidden(byId('motd-reset'), source !== 'admin');
      fill(byId('log'), [listOr(log.map(logRow), 'No admin has done anything yet.')]);
    };
  },
};
