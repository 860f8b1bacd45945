// The view of any game that has none of its own, or whose own has failed: its board, as SVG.

import { Picture } from './picture.js';

/** @import { State } from '../protocol.js' */

// The wire's directions are whole numbers. A key's 1 stays 1, for games that read it as a step.
const stickSteps = 16;

/** @type {import('../view.js').CreateView} */
export function createView(host, { readIntent, sendInput, sound, readFollowed }) {
  const picture = new Picture(host);
  /** @type {State | null} */
  let state = null;
  let seat = 0;
  let drawn = true;
  let marked = 0;
  let sent = '';

  /** @param {boolean} always Even a repeat is sent, since each turn is an input of its own. */
  function send(always) {
    const own = state?.scores.find((score) => score.seat === seat);
    if (!seat || !own) return;
    const { move, aim, pointer, buttons } = readIntent();
    const [move_x, move_y] = whole(move);
    const [aim_x, aim_y] = whole(pointer && !aim.x && !aim.y ? picture.direction(own, pointer) : aim);
    const input = { move_x, move_y, aim_x, aim_y, buttons };
    const key = JSON.stringify(input);
    if (always || key !== sent) sendInput(input);
    sent = key;
  }

  return {
    push(next, nextSeat) {
      const [before, after] = [state, next].map((each) => each?.scores.find((score) => score.seat === nextSeat));
      if (before && after && after.points > before.points) sound.tone({ from: 660, to: 1320, seconds: 0.12, gain: 0.15 });
      if (before?.alive && after && !after.alive) sound.noise({ from: 1800, to: 80, seconds: 0.5 });
      [state, seat, drawn] = [next, nextSeat, false];
    },
    frame() {
      send(false);
      const wanted = seat || (readFollowed?.() ?? 0);
      if (state && (!drawn || wanted !== marked)) picture.draw(state, wanted, seat);
      [drawn, marked] = [true, wanted];
    },
    steer: () => send(true),
    stats: () => ({ view: 'svg', pixels: state?.board.length ?? 0 }),
    destroy: () => picture.remove(),
  };
}

/** @param {import('../view.js').Vector} direction */
function whole({ x, y }) {
  return Number.isInteger(x) && Number.isInteger(y) ? [x, y] : [Math.round(x * stickSteps), Math.round(y * stickSteps)];
}
