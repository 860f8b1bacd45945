// Turns a place into the Join that leads there, and a room into its place.

import { matchPlace } from '../place.js';
import { hasRange } from '../room/options.js';
import { byId, onClick, setText, verbatim } from '../ui/dom.js';
import { toast } from '../ui/notices.js';

/** @import { Query } from '../place.js' */
/** @import { GameInfo, Join, Joined, Setting } from '../protocol.js' */

/**
 * An address never changes a room that exists. A replay starts paused, until its view has loaded.
 * @param {Query} query Any parameter that is no option, such as a tracker's, is ignored.
 * @param {GameInfo[]} [games]
 * @returns {Partial<Join>}
 */
export function joinFor(query, games = []) {
  const { replay, at, tournament, game, room, side } = query;
  const watch = 'watch' in query;
  if (replay) return { replay, at, paused: true, watch: true };
  if (tournament) return { tournament, watch };
  const listed = games.flatMap(({ options }) => options);
  const options = Object.entries(query).flatMap(([name, value]) => {
    const rows = listed.filter((row) => name && (row.name === name || row.alias === name));
    if (!value || rows.length === 0) return [];
    // The server judges the rest, and says what it would take.
    if (rows.some((row) => !hasRange(row) || value === row.default_value || parseFloat(value) >= row.min)) return [{ name, value }];
    toast(`A room cannot have ${verbatim(value.slice(0, 20))} ${name}, so that part of the link is left out.`);
    return [];
  });
  return { game, room, side, options, watch, queue: 'queue' in query, if_new: true };
}

/**
 * @param {Setting[]} settings
 * @returns {Query}
 */
export const queryOf = (settings) => Object.fromEntries(settings.map(({ name, value }) => [name, value]));

/**
 * A public room may have closed by the next visit, and another may have its name. So its place
 * has its mode and options too, and that of a solo run has nothing else.
 * @param {Joined} joined
 */
export function placeOfRoom({ game, room, seat, queued, info }) {
  const passing = info?.listed && !info.standing;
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
  for (const id of ['menu-leave', 'banner-leave']) onClick(id, () => router.leave());
  session.on('held', (held) => {
    for (const button of [byId('resume'), byId('lobby-resume')]) {
      if (held) {
        setText(button, `Back to ${verbatim(held.name)}`);
        button.onclick = () => router.enter({ game: held.game, room: held.name, ...(held.listed && { mode: held.mode }) });
      }
      button.hidden = !held;
    }
  });
}
