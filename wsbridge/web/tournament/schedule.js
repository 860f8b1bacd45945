// When a tournament starts: the fields that say so, and the time by the visitor's own clock.

import { attempt } from '../ui/attempt.js';
import { make } from '../ui/dom.js';

/** @import { Tournament } from '../protocol.js' */

const repeats = { '': 'no', '1d': 'every day', '1w': 'every week', '2w': 'every 2 weeks', '4w': 'every 4 weeks' };
const ownZone = attempt(() => Intl.DateTimeFormat().resolvedOptions().timeZone) || 'UTC';

/** @param {Tournament} tournament It is empty unless the start is still to come. */
export function startOf({ state, starts_at }) {
  if (state !== 'open' || !starts_at) return '';
  return new Date(starts_at).toLocaleString([], { weekday: 'short', day: 'numeric', month: 'short', hour: 'numeric', minute: '2-digit' });
}

/** @param {Tournament} tournament */
export function whenOf(tournament) {
  const own = tournament.zone !== ownZone && startOf(tournament);
  return tournament.state === 'running' ? '' : tournament.when + (own ? ` By your clock: ${own}.` : '');
}

/** @param {string} prefix Of the fields' ids. */
export function scheduleFields(prefix) {
  const at = make('input', { id: `${prefix}-at`, type: 'datetime-local' });
  const zone = make('input', { id: `${prefix}-zone`, value: ownZone, maxLength: 40, autocapitalize: 'off', spellcheck: false });
  const every = make('select', { id: `${prefix}-every` }, ...Object.entries(repeats).map(([value, words]) => new Option(words, value)));
  let loaded = { starts_at: '', zone: '' };
  const local = () => loaded.starts_at.slice(0, 16);
  const enable = () => (zone.disabled = every.disabled = !at.value);
  at.oninput = enable;
  enable();
  return {
    element: make('div', { className: 'options schedule' }, make('label', {}, 'Starts by itself at (optional)', at), make('label', {}, 'Time zone', zone), make('label', {}, 'Repeats', every)),
    /** @param {Tournament} tournament */
    load(tournament) {
      loaded = tournament;
      if (![...every.options].some(({ value }) => value === tournament.every)) every.add(new Option(`every ${tournament.every}`, tournament.every));
      [at.value, zone.value, every.value] = [local(), tournament.zone || ownZone, tournament.every];
      enable();
    },
    values() {
      const unchanged = at.value === local() && zone.value === loaded.zone;
      return at.value ? { at: unchanged ? loaded.starts_at : at.value, zone: zone.value, every: every.value } : {};
    },
  };
}
