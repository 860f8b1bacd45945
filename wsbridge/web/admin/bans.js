// The bans and mutes that are in force.

import { byId, fill, isolated, keyed, make, onClick, verbatim } from '../ui/dom.js';
import { agrees } from '../ui/notices.js';
import { tag } from '../ui/widgets.js';
import { run } from './api.js';
import { openOrder } from './order.js';
import { act, button, listOr, roughly, row } from './parts.js';

/** @typedef {{kind: string, target: string, until?: string, reason: string, newcomers: boolean}} Sanction */

/** @param {Sanction} sanction */
async function lift({ kind, target }) {
  if (await agrees(`Lift the ${kind} of ${verbatim(target)}?`, 'Lift')) act(`un${kind}`, [target]);
}

/** @param {Sanction} sanction */
function sanctionRow(sanction) {
  const { kind, target, until, reason, newcomers } = sanction;
  const key = `${kind} of ${target}`;
  return row(
    key,
    [target ? isolated(target, 'name') : make('span', { className: 'dim' }, 'A deleted account'), tag(kind === 'ban' ? 'banned' : 'muted'), newcomers ? tag('newcomers') : ''],
    [until ? `${roughly(Date.parse(until) - Date.now())} left` : 'For good', ...(reason ? [' · ', isolated(reason)] : [])],
    target ? keyed(key, button('Lift', key, () => lift(sanction))) : '',
  );
}

onClick('add-ban', () => openOrder({ name: '' }, 'ban'));

/** @type {import('./parts.js').Screen} */
export const bans = {
  async load() {
    /** @type {Sanction[]} */
    const all = await run('bans');
    return () => fill(byId('ban-list'), [listOr(all.map(sanctionRow), 'Nobody is banned or muted.')]);
  },
};
