// Who killed whom, and what that means for this player.

import { byId, isolated, make } from '../ui/dom.js';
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
  const killer = () => named(kill.killer, kill.killer_seat);
  const victim = () => named(kill.victim, kill.victim_seat);
  const scored = kill.killer_seat === own?.seat;
  const died = kill.victim_seat === own?.seat;

  const feed = byId('feed');
  const line = make('li', { className: scored || died ? 'me' : '' }, ...(kill.killer ? [killer(), ' killed ', victim()] : [victim(), ' crashed']));
  feed.append(line);
  if (feed.childElementCount > keptKills) feed.firstElementChild?.remove();
  setTimeout(() => line.remove(), feedMilliseconds);
  if (!scored && !died) return;

  const verdict = make('span', {}, ...(scored ? ['You killed ', victim()] : kill.killer ? ['Killed by ', killer()] : ['You crashed']));
  byId('death').replaceChildren(verdict);
  byId('death').classList.toggle('scored', scored);
  setTimeout(() => verdict.remove(), verdictMilliseconds);
  announce(verdict.textContent);
  if (scored) [880, 1320].forEach((from, i) => sound.tone({ from, seconds: 0.14, delay: i * 0.08, gain: 0.14, wave: 'triangle' }));
}
