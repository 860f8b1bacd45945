// Downloading the player's data, and deleting it.

import { fetchOwnData } from '../net/api.js';
import { byId, onClick, onSubmit } from '../ui/dom.js';
import { download } from '../ui/download.js';
import { toast } from '../ui/notices.js';
import { showRefusal } from '../ui/widgets.js';

/** @param {import('../net/session.js').Session} session */
export function bindOwnData(session) {
  /** @param {unknown} data */
  const save = (data) => download('hovershell-account.json', 'application/json', JSON.stringify(data, null, 2));
  onClick('download-data', () => void fetchOwnData().then(save, ({ message }) => toast(message)));

  const name = byId('delete-name', HTMLInputElement);
  onSubmit('delete-account', async () => {
    const refusal = await session.ask('DeleteAccount', { name: name.value });
    const deleted = refusal?.code === 'deleted';
    showRefusal(name, deleted ? null : refusal);
    if (deleted) name.value = '';
  });
}
