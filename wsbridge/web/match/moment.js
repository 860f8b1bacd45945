// One state, as this player sees it.

/** @typedef {ReturnType<typeof momentOf>} Moment */

/**
 * @param {import('../protocol.js').State} state
 * @param {import('../protocol.js').Joined} joined
 */
export function momentOf(state, joined) {
  return {
    state,
    joined,
    own: state.scores.find(({ seat }) => seat > 0 && seat === joined.seat),
    mode: modeOf(joined),
    seconds: Math.ceil(state.ticks_left / (joined.rules?.tick_rate ?? 1)),
  };
}

/** @param {import('../protocol.js').Joined} joined */
export function modeOf({ rules, info }) {
  return rules?.modes.find(({ name }) => name === info?.mode);
}
