// The game's view in browsers. It keeps a canvas and sends the player's input, and draw.js paints each frame.

import { draw } from './draw.js';

/** @import { CreateView, Score, State, Vector } from './view.js' */

/**
 * What draw.js is given.
 * @typedef {object} Frame
 * @property {State} state The newest from the server.
 * @property {Score[]} players Those who are alive, with x and y gliding from one tick to the next.
 * @property {number} seat The player's own, or 0 for a spectator.
 * @property {number} followed That seat, or else the one that a spectator follows.
 * @property {number} seconds A clock for animations. It stands still for a player who wants less motion.
 */

/** @type {CreateView} */
export function createView(host, { tickRate, preview, settings, sound, readIntent, readFollowed, sendInput }) {
  const canvas = document.createElement('canvas');
  canvas.className = 'board'; // keeps it clear of the scores and the chat
  host.append(canvas);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  /** @type {State | undefined} */
  let state;
  /** @type {Score[]} */
  let before = [];
  let [seat, arrived, sent] = [0, 0, ''];

  /** @param {boolean} always Whether to send an input that has not changed. */
  function send(always) {
    if (!seat) return;
    const { move, aim, pointer, buttons } = readIntent();
    const own = state?.scores.find((score) => score.seat === seat);
    const [move_x, move_y] = whole(move);
    const [aim_x, aim_y] = whole(own && pointer && !aim.x && !aim.y ? toPointer(own, pointer) : aim);
    const input = { move_x, move_y, aim_x, aim_y, buttons };
    if (always || JSON.stringify(input) !== sent) sendInput(input);
    sent = JSON.stringify(input);
  }

  /**
   * The direction from a place on the board to the mouse.
   * @type {(place: Vector, pointer: Vector) => Vector}
   */
  function toPointer(place, pointer) {
    const drawn = new DOMPoint(place.x, place.y).matrixTransform(pen.getTransform());
    const [outer, inner] = [host.getBoundingClientRect(), canvas.getBoundingClientRect()];
    const [x, y] = [inner.x - outer.x + drawn.x / devicePixelRatio, inner.y - outer.y + drawn.y / devicePixelRatio];
    const angle = Math.atan2(pointer.y - y, pointer.x - x);
    return { x: Math.cos(angle), y: Math.sin(angle) };
  }

  return {
    push(next, ownSeat) {
      before = state?.round === next.round ? state.scores : [];
      [state, seat, arrived] = [next, ownSeat, performance.now()];
      const [was, is] = [before, next.scores].map((scores) => scores.find((score) => score.seat === seat));
      if (!preview && was && is && is.points > was.points) sound.tone({ from: 660, to: 1320, seconds: 0.12, gain: 0.15 });
    },
    frame(now) {
      send(false);
      if (!state?.width) return;
      const share = Math.min(1, Math.max(0, ((now - arrived) * tickRate) / 1000));
      const players = state.scores.filter(({ alive }) => alive).map((score) => glide(before, score, share));
      fit(pen, state);
      draw(pen, { state, players, seat, followed: seat || (readFollowed?.() ?? 0), seconds: settings.reducedMotion ? 0 : now / 1000 });
    },
    steer: () => send(true),
    configure: (changed) => (settings = changed),
    destroy: () => canvas.remove(),
  };
}

/**
 * An input's directions are whole numbers. A key's 1 stays 1, for a game that reads it as a step.
 * @type {(direction: Vector) => number[]}
 */
function whole({ x, y }) {
  return Number.isInteger(x) && Number.isInteger(y) ? [x, y] : [Math.round(x * 16), Math.round(y * 16)];
}

/**
 * Puts a player part of the way from where they were to where they are.
 * @type {(before: Score[], score: Score, share: number) => Score}
 */
function glide(before, score, share) {
  const { x, y } = before.find(({ seat, alive }) => alive && seat === score.seat) ?? score;
  return { ...score, x: x + (score.x - x) * share, y: y + (score.y - y) * share };
}

/**
 * Clears the canvas, and scales the pen so that x, y is the middle of that pixel of the board.
 * @type {(pen: CanvasRenderingContext2D, board: State) => void}
 */
function fit(pen, board) {
  const { canvas } = pen;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const scale = Math.min(width / board.width, height / board.height);
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.setTransform(scale, 0, 0, scale, (width - (board.width - 1) * scale) / 2, (height - (board.height - 1) * scale) / 2);
}
