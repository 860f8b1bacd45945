/** @import { Point, Vec3 } from './math.js' */
/** @import { World } from './world.js' */
import { clamp, cross, dot, ease, minus, mix, random } from './math.js';

/** @typedef {'chase' | 'top' | 'flat' | 'show'} Framing */
/** @typedef {{x: number, y: number, distance: number, pitch: number, yaw: number, zoom: number}} Shot */

/** The height of guns and shells, in board pixels. */
export const GUN_HEIGHT = 1.3;

/** Screen pixels to a board pixel below which a view from above follows its tank. */
const SMALLEST_SCALE = 11;

/**
 * Where the world is seen from. A player's camera never turns, so that up on
 * the screen is always up on the board, as it is in a terminal.
 */
export class Camera {
  /** @type {Vec3} */ eye = [0, 0, 0];
  /** @type {Vec3} */ right = [1, 0, 0];
  /** @type {Vec3} */ up = [0, 1, 0];
  /** @type {Vec3} */ forward = [0, 0, -1];
  /** @type {[number, number]} */ focal = [1, 1];
  /** In CSS pixels. */
  width = 1;
  height = 1;
  /** Whether the whole arena is in view from above. */
  seesAll = false;
  /** @type {Shot | null} */
  #shot = null;

  /**
   * @param {World} world
   * @param {Framing} framing
   * @param {number} seconds since the last frame
   */
  follow(world, framing, seconds) {
    const { shake, calm: still } = world.effects;
    const wanted = this.#choose(world, framing);
    const shot = (this.#shot ??= wanted);
    const pan = ease(seconds, world.followed ? 0.13 : 0.7);
    const tilt = framing === 'flat' || still ? 1 : ease(seconds, world.followed ? 0.18 : 0.7);
    shot.x = mix(shot.x, wanted.x, pan);
    shot.y = mix(shot.y, wanted.y, pan);
    for (const key of /** @type {const} */ (['distance', 'pitch', 'yaw', 'zoom'])) {
      shot[key] = mix(shot[key], wanted[key], tilt);
    }
    const jolt = still ? 0 : shake;
    this.#place({ ...shot, x: shot.x + random(-jolt, jolt), y: shot.y + random(-jolt, jolt) });
  }

  /**
   * @param {World} world
   * @param {Framing} framing
   * @returns {Shot}
   */
  #choose({ arena, focus, followed: me, seat, followedSeat, sway }, framing) {
    this.seesAll = false;
    const aspect = this.width / this.height;
    const [midX, midY] = [arena.width / 2, arena.height / 2];
    // On an upright screen the camera stands back, to see as far to the sides.
    const narrow = Math.max(1, 1.25 / aspect) ** 0.75;
    if (framing === 'chase' && me) {
      // Near the edges it looks inwards, so that the screen is not spent on the outside.
      const x = mix(me.x, midX, 0.18 / narrow ** 2);
      const y = Math.min(mix(me.y, midY, Math.min(0.15 * narrow ** 2, 0.55)) - 3, arena.height - 11);
      return { x, y, distance: 26 * narrow, pitch: Math.min(0.66 * narrow, 0.73), yaw: 0, zoom: 1.85 };
    }
    if (framing === 'chase' || framing === 'show') {
      const yaw = framing === 'show' ? 0.45 * Math.sin(sway / 9) : 0;
      const [x, y] = [mix(midX, focus.x, 0.35), mix(midY, focus.y, 0.25) + 1];
      return { x, y, distance: 42 * narrow, pitch: 0.67, yaw, zoom: 1.85 };
    }
    const whole = Math.min(this.width / (arena.width + 4), this.height / (arena.height + 5));
    const scale = seat || followedSeat ? Math.max(whole, SMALLEST_SCALE) : whole;
    this.seesAll = scale === whole;
    const slide = (/** @type {number} */ at, /** @type {number} */ middle, /** @type {number} */ screen) => {
      const slack = Math.max(0, middle + 2 - screen / scale / 2);
      return clamp(at, middle - slack, middle + slack);
    };
    // From far enough away there is no perspective left, which is what 2D needs.
    const zoom = framing === 'flat' ? 1000 : 2.6;
    const [x, y] = [slide(focus.x, midX, this.width), slide(focus.y, midY, this.height)];
    return { x, y, distance: (zoom * this.height) / 2 / scale, pitch: Math.PI / 2, yaw: 0, zoom };
  }

  /** Makes the next `follow` start afresh. */
  cut() {
    this.#shot = null;
  }

  /** @param {Shot} shot */
  #place({ x, y, distance, pitch, yaw, zoom }) {
    const level = Math.cos(pitch);
    this.forward = [Math.sin(yaw) * level, -Math.sin(pitch), -Math.cos(yaw) * level];
    this.right = [Math.cos(yaw), 0, Math.sin(yaw)];
    this.up = cross(this.right, this.forward);
    this.eye = [x - this.forward[0] * distance, -this.forward[1] * distance, y - this.forward[2] * distance];
    this.focal = [(zoom * this.height) / this.width, zoom];
  }

  /**
   * Finds a place on the screen. Its scale is CSS pixels to a board pixel there.
   * @param {Point} place
   * @param {number} height
   */
  project({ x, y }, height) {
    const offset = minus([x, height, y], this.eye);
    const scale = (this.focal[1] * this.height) / 2 / Math.max(dot(offset, this.forward), 1);
    return {
      x: this.width / 2 + dot(offset, this.right) * scale,
      y: this.height / 2 - dot(offset, this.up) * scale,
      scale,
    };
  }

  /**
   * Finds the place, at the height of guns, that is under a point of the screen.
   * @param {Point} pointer
   * @returns {Point}
   */
  pick(pointer) {
    const across = ((2 * pointer.x) / this.width - 1) / this.focal[0];
    const upward = (1 - (2 * pointer.y) / this.height) / this.focal[1];
    const ray = this.forward.map((part, axis) => part + this.right[axis] * across + this.up[axis] * upward);
    // A pointer in the sky aims at something far away beneath it.
    const reach = (this.eye[1] - GUN_HEIGHT) / Math.max(-ray[1], 0.03);
    return { x: this.eye[0] + ray[0] * reach, y: this.eye[2] + ray[2] * reach };
  }
}
