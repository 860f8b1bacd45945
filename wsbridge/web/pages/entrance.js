// Turns a place into the Join that leads there, and a room into its place.

import { matchPlace } from '../place.js';
import { hasRange } from '../room/options.js';
import { byId, onClick, setText, verbatim } from '../ui/dom.js';
import { toast } from '../ui/notices.js';

/** @import { Query } from '../place.js' */
/** @import { GameInfo, Join, Joined, Setting } from '../protocol.js' */

/**
 * @param {string} name
 * @param {GameInfo[]} games
 */
const rowsNamed = (name, games) => games.flatMap(({ options }) => options).filter((row) => name && (row.name === name || row.alias === name));

/**
 * Leaves out an amount that is too small or no number, and says so. The server judges the rest, and says what it would take.
 * @param {Query} query
 * @param {GameInfo[]} [games]
 */
export function withoutBadAmounts(query, games = []) {
  const entries = Object.entries(query).filter(([name, value]) => {
    const rows = value ? rowsNamed(name, games) : [];
    const bad = rows.length > 0 && rows.every((row) => hasRange(row) && value !== row.default_value && !(parseFloat(value) >= row.min));
    if (bad) toast(`A room cannot have ${verbatim(value.slice(0, 20))} ${name}, so that part of the link is left out.`);
    return !bad;
  });
  return matchPlace(Object.fromEntries(entries));
}

/**
 * An address never changes a room that exists. A replay starts paused, until its view has loaded.
 * @param {Query} query Any parameter that is no option, such as a tracker's, is ignored.
 * @param {GameInfo[]} [games]
 * @returns {Partial<Join>}
 */
export function joinFor(query, games = []) {
  const { replay, at, tournament, game, room, side, ghost } = query;
  const watch = 'watch' in query;
  if (replay) return { replay, at, paused: true, watch: true };
  if (tournament) return { tournament, watch };
  const options = Object.entries(query).flatMap(([name, value]) => (value && rowsNamed(name, games).length > 0 ? [{ name, value }] : []));
  return { game, room, side, ghost, options, watch, queue: 'queue' in query, if_new: true };
}

/**
 * @param {Setting[]} settings
 * @returns {Query}
 */
export const queryOf = (settings) => Object.fromEntries(settings.map(({ name, value }) => [name, value]));

/** @param {string} room */
const isSoloRoom = (room) => /^solo\.\d{6}$/.test(room);

/**
 * A public room may have closed by the next visit, and another may have its name. So its place
 * has its mode and options too, and that of a solo run has nothing else.
 * @param {Joined} joined
 */
export function placeOfRoom({ game, room, seat, queued, info }) {
  const passing = info && ((info.listed && !info.standing) || isSoloRoom(room));
  const solo = passing && seat > 0 && info.seats === 1;
  return matchPlace({
    game,
    ...(!solo && { room }),
    ...(passing && { mode: info.mode, ...queryOf(info.options) }),
    ...(seat === 0 && { [queued ? 'queue' : 'watch']: '1' }),
  });
}

/**
 * Binds the buttons that take a seat, give one up, or lead back to one that is kept.
 * @param {import('../net/session.js').Session} session
 * @param {import('./router.js').Router} router
 */
export function bindSeatButtons(session, router) {
  onClick('menu-sit', () => router.enter({ game: session.joined?.game ?? '', room: session.joined?.room ?? '', queue: '1' }));
  onClick('banner-match', () => router.enter({ game: session.joined?.game ?? '' }));
  for (const id of ['menu-leave', 'banner-leave']) onClick(id, () => router.leave());
  session.on('held', (held) => {
    for (const button of [byId('resume'), byId('lobby-resume')]) {
      if (held) {
        setText(button, `Back to ${verbatim(held.name.startsWith('solo.') ? `${held.game} ${held.mode}` : held.name)}`);
        button.onclick = () => router.enter({ game: held.game, room: held.name, ...(held.listed && { mode: held.mode }) });
      }
      button.hidden = !held;
    }
  });
}
