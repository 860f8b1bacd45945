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
    arrived: performance.now(),
    ...clocks(state, joined, 0),
  };
}

/**
 * A game that stands still sends nothing, so its clocks run here.
 * @param {Moment} moment
 * @returns {boolean} Whether either shows another second.
 */
export function runClocks(moment) {
  if (!moment.state.still || moment.state.phase !== 'playing' || moment.joined.replay) return false;
  const now = clocks(moment.state, moment.joined, (performance.now() - moment.arrived) / 1000);
  const changed = now.seconds !== moment.seconds || now.turnSeconds !== moment.turnSeconds;
  Object.assign(moment, now);
  return changed;
}

/**
 * @param {import('../protocol.js').State} state
 * @param {import('../protocol.js').Joined} joined
 * @param {number} elapsed In seconds.
 */
function clocks({ ticks_left, question }, { rules }, elapsed) {
  const left = (ticks = 0) => Math.max(0, Math.ceil(ticks / (rules?.tick_rate ?? 1) - elapsed));
  return { seconds: left(ticks_left), turnSeconds: left(question?.ticks_left) };
}

/** @param {import('../protocol.js').Joined} joined */
export function modeOf({ rules, info }) {
  const mode = rules?.modes.find(({ name }) => name === info?.mode);
  return mode && info?.goal ? { ...mode, goal: info.goal } : mode;
}

/** @param {import('../protocol.js').Joined} joined */
export function onlyAsks({ rules }) {
  return rules?.controls.length === 0;
}

/** @param {Moment} moment Of a cooperative mode, whose objective is a plural. */
export function sharedScore({ state, mode }) {
  const [points = 0] = state.team_points;
  return `${points} ${points === 1 ? mode?.objective.replace(/s$/, '') : mode?.objective}`;
}

/** @param {Moment} moment Whether Ready starts the player's run again. */
export function retries({ mode, own }) {
  return own !== undefined && mode?.seats === 1 && mode.cooperative && (mode.daily || mode.records);
}
