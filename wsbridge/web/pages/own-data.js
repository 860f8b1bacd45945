// Downloading the player's data, and deleting it.

import { fetchOwnData } from '../net/api.js';
import { byId, make, onClick, onSubmit } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { showRefusal } from '../ui/widgets.js';

/** @param {import('../net/session.js').Session} session */
export function bindOwnData(session) {
  let href = '';
  /** @param {unknown} data */
  const save = (data) => {
    URL.revokeObjectURL(href);
    href = URL.createObjectURL(new Blob([JSON.stringify(data, null, 2)], { type: 'application/json' }));
    make('a', { href, download: 'hovershell-account.json' }).click();
  };
  onClick('download-data', () => void fetchOwnData().then(save, ({ message }) => toast(message)));

  const name = byId('delete-name', HTMLInputElement);
  onSubmit('delete-account', async () => {
    const refusal = await session.ask('DeleteAccount', { name: name.value }, 'Bye');
    const deleted = refusal?.code === 'deleted';
    showRefusal(name, deleted ? null : refusal);
    if (deleted) name.value = '';
  });
}
