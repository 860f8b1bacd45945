// Who killed whom and how, what that means for this player, and the game's news.

import { byId, empty, isolated, make, redraw } from '../ui/dom.js';
import { tag } from '../ui/widgets.js';
import { announce } from './cues.js';

const keptKills = 5;
const feedMilliseconds = 6000;
const verdictMilliseconds = 2200;

/**
 * @param {import('../protocol.js').Killed} kill
 * @param {import('./moment.js').Moment} moment
 * @param {import('../sound.js').Sound} sound
 */
export function showKill(kill, { state, own }, sound) {
  /** @type {(name: string, seat: number) => HTMLElement} */
  const named = (name, seat) => {
    const score = state.scores.find((candidate) => candidate.seat === seat);
    return make('span', {}, isolated(name, 'name', score?.color), ...(score?.bot ? [' ', tag('bot')] : []));
  };
  const killer = () => (kill.killer ? named(kill.killer, kill.killer_seat) : `a ${kill.by}`);
  const killed = kill.killer || kill.by;
  const weapon = kill.bounced ? `bounced ${kill.with || 'shot'}` : kill.with;
  const how = weapon && ` with a ${weapon}`;
  const victim = () => named(kill.victim, kill.victim_seat);
  const scored = kill.killer_seat === own?.seat;
  const died = kill.victim_seat === own?.seat;

  const feed = byId('feed');
  const line = make('li', { className: scored || died ? 'me' : '' }, ...(killed ? [killer(), ' killed ', victim(), make('span', { className: 'dim' }, weapon && ` · ${weapon}`)] : [victim(), ' crashed']));
  feed.prepend(line);
  if (feed.childElementCount > keptKills) feed.lastElementChild?.remove();
  setTimeout(() => line.remove(), feedMilliseconds);
  if (!scored && !died) return;

  const verdict = make('span', {}, ...(scored ? ['You killed ', victim()] : killed ? ['Killed by ', killer()] : [how ? 'Killed' : 'You crashed']), how);
  empty(byId('death'));
  byId('death').append(verdict);
  byId('death').classList.toggle('scored', scored);
  setTimeout(() => verdict.remove(), verdictMilliseconds);
  announce(verdict.textContent);
  if (scored) [880, 1320].forEach((from, i) => sound.tone({ from, seconds: 0.14, delay: i * 0.08, gain: 0.14, wave: 'triangle' }));
}

/**
 * Shows the latest news for as long as the states list it.
 * @param {import('./moment.js').Moment | null} before
 * @param {import('./moment.js').Moment} now
 * @param {import('../sound.js').Sound} sound
 */
export function showNews(before, { state, own }, sound) {
  const news = state.phase === 'playing' ? state.events.findLast(({ kind }) => kind === 'news' || kind === 'scored') : undefined;
  const who = state.scores.find(({ seat }) => seat > 0 && seat === news?.seat);
  const line = byId('news');
  line.classList.toggle('scored', news?.kind === 'scored');
  redraw(line, [state.round, news?.id], () => (news ? [...(who ? [isolated(who.name, 'name', who.color), ' '] : []), news.text] : []));
  if (!news || before?.state.events.some(({ id }) => id === news.id)) return;
  announce(line.textContent);
  const notes = news.kind === 'scored' ? [523, 659, 784] : [587, 784];
  if (own && news.team && news.team !== own.team) notes.reverse();
  notes.forEach((from, i) => sound.tone({ from, seconds: 0.2, delay: i * 0.11, gain: 0.16, wave: 'triangle' }));
}
