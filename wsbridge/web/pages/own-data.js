// Downloading the player's data, and deleting it.

import { deleteOwnData, fetchOwnData } from '../net/api.js';
import { credentials } from '../net/credentials.js';
import { byId, onClick, onSubmit } from '../ui/dom.js';
import { download } from '../ui/download.js';
import { toast } from '../ui/notices.js';
import { showRefusal } from '../ui/widgets.js';

/** @param {import('../net/session.js').Session} session */
export function bindOwnData(session) {
  /** @param {unknown} data */
  const save = (data) => download('hovershell-account.json', 'application/json', JSON.stringify(data, null, 2));
  onClick('download-data', () => void fetchOwnData().then(save, ({ message }) => toast(message)));

  // A banned browser has only the front page and no connection, so the form moves there and uses HTTP.
  const form = byId('delete-account');
  const accountPage = form.parentElement;
  const banned = () => session.barred?.code === 'banned';
  const place = () => {
    const parent = banned() && credentials.token ? byId('banned') : accountPage;
    if (form.parentElement !== parent) parent?.append(form);
  };
  session.on('barred', place);
  session.on('Welcome', place);

  const name = byId('delete-name', HTMLInputElement);
  /** @returns {Promise<{code?: string, message: string}>} */
  const deleteWhileBanned = () => deleteOwnData(name.value).then(({ message }) => {
    toast(`${message} The ban stays.`);
    return { code: 'deleted', message };
  }, ({ message }) => ({ message }));
  onSubmit('delete-account', async () => {
    const refusal = await (banned() ? deleteWhileBanned() : session.ask('DeleteAccount', { name: name.value }));
    const deleted = refusal?.code === 'deleted';
    showRefusal(name, deleted ? null : refusal);
    if (deleted) name.value = '';
  });
}
