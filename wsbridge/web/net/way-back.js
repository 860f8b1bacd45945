/** @import { Join, Joined, Room } from '../protocol.js' */

/**
 * The Join that takes a kept seat, or a place in the queue, again. It carries the room's options
 * in case the server has lost them.
 * @param {Joined} joined
 * @param {Room | null | undefined} next The options of the room's next round.
 * @param {string} at The moment that a replay had reached. It waits there until its view has loaded again.
 * @param {string} ghost Whose run the player has chosen to race.
 * @returns {Partial<Join>}
 */
export function wayBack({ game, room, seat, queued, info, replay }, next, at, ghost) {
  if (replay) return { replay: replay.id, at, paused: true };
  if (!seat && !queued) return { game, room, watch: true };
  // A quick match that has closed may have left its name to one in another mode.
  const mode = info?.listed && !info.standing ? info.mode : '';
  return { game: next?.game ?? game, room, mode, ghost, options: next?.options, if_new: true, queue: true };
}
