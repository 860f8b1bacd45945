// The player's own streak, goals and personal bests.

import { byId, make } from '../ui/dom.js';
import { loader } from '../ui/widgets.js';

/** @import { Goal, GoalList } from '../protocol.js' */

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./router.js').Router} router
 * @returns {import('./router.js').Page}
 */
export function goalsPage(session, router) {
  const load = loader(byId('goal-lists'));
  /** @type {GoalList} */
  let latest;

  /** @param {Goal} goal */
  function goalRow({ game, mode, bots, text, reached }) {
    const onclick = () => router.enter({ game, mode, ...(bots && { bots }) });
    return make(
      'li',
      { className: reached ? 'reached' : '' },
      make('span', { className: 'about' }, text),
      reached ? make('b', {}, '★ Reached') : make('button', { ariaLabel: `Try: ${text}`, onclick }, 'Try'),
    );
  }

  /** @param {GoalList} list */
  function draw({ streak_note, next, goals, bests }) {
    const games = [...new Set([...goals, ...bests].map(({ game }) => game))].map((name) => {
      const own = goals.filter(({ game }) => game === name);
      const figures = bests.filter(({ game }) => game === name).map(({ text, shown }) => make('div', {}, make('dt', {}, text), make('dd', {}, shown)));
      return make(
        'section',
        { className: 'panel' },
        make('h2', {}, `${name}: ${own.filter(({ reached }) => reached).length} of ${own.length}`),
        make('dl', { className: 'figures', ariaLabel: 'Personal bests', hidden: figures.length === 0 }, ...figures),
        make('ul', { className: 'rows' }, ...own.map(goalRow)),
      );
    });
    const suggestion = next ? [make('section', { className: 'panel' }, make('h2', {}, `Next, in ${next.game}`), make('ul', { className: 'rows' }, goalRow(next)))] : [];
    return [make('p', { id: 'streak' }, streak_note, make('span', { className: 'dim' }, ' The day changes at 00:00 UTC.')), ...suggestion, ...games];
  }

  function show() {
    if (byId('goals').hidden || !session.account) return;
    byId('goals-guest').hidden = !session.account.guest;
    void load(async () => {
      const refusal = await session.ask('ListGoals', {});
      if (refusal) throw new Error(refusal.message);
      return draw(latest);
    });
  }

  session.on('GoalList', (list) => (latest = list));
  session.on('Welcome', show);
  return { show };
}
