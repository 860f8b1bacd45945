// One state, as this player sees it.

/** @typedef {ReturnType<typeof momentOf>} Moment */

/**
 * @param {import('../protocol.js').State} state
 * @param {import('../protocol.js').Joined} joined
 * @param {boolean} queued Whether a spectator is waiting for a seat.
 */
export function momentOf(state, joined, queued) {
  return {
    state,
    joined,
    queued,
    own: state.scores.find(({ seat }) => seat === joined.seat),
    mode: modeOf(joined),
    seconds: Math.ceil(state.ticks_left / (joined.rules?.tick_rate ?? 1)),
  };
}

/** @param {import('../protocol.js').Joined} joined */
export function modeOf({ rules, info }) {
  return rules?.modes.find(({ name }) => name === info?.mode);
}
