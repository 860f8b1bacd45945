/** @import { Join, Joined } from '../protocol.js' */

/**
 * The Join that takes a kept seat again. If the server has restarted, it makes the same private
 * room anew, or finds a public one: asking for a public room by name would make it private.
 * @param {Joined} joined
 * @param {Partial<Join>} request
 * @returns {Partial<Join>}
 */
export function wayBack({ game, room, seat, info, queued }, request) {
  if (!seat && !queued) return { game, room, watch: true };
  if (info?.listed) return { game, mode: info.mode };
  return { ...request, game, room, mode: info?.mode, bots: info?.bots, seats: info?.seats, queue: true };
}
