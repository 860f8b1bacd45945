/** @import { Entity, Score } from '../../../wsbridge/web/protocol.js' */
/** @import { Body } from './movement.js' */
import { Flag } from './entities.js';
import { clamp, ease, mix, swing } from './math.js';
import { TUNING } from './movement.js';
import { DRONES } from './outlines.js';
import { MAGENTA, STEEL, VIOLET, WHITE, color } from './palette.js';

const TOP_SPEED = TUNING.topSpeed / TUNING.pixel;
const RED_TEAM = 2;
const TEAM_MARKS = ['', '● ', '▲ '];

/** A tank or a drone as it is drawn: in board pixels and radians, with the lean and glow that follow from its motion. */
export class Tank {
  x = 0;
  y = 0;
  heading = 0;
  aim = 0;
  pitch = 0;
  roll = 0;
  /** These run from 0 to 1. */
  thrust = 0;
  recoil = 0;
  flash = 0;
  shield = 0;
  reloading = 0;

  seat = 0;
  label = '';
  color = WHITE;
  health = 0;
  maxHealth = 0;
  mine = false;
  finned = false;
  boosting = false;
  charging = false;
  /** The weapon that a tank holds, or what a drone is. */
  variant = '';
  /** @type {keyof typeof DRONES | undefined} */
  drone;
  /** @type {import('./palette.js').Color | undefined} The colour of a gun that is not the plain one. */
  gunColor;
  #shielded = false;
  /** A velocity that trails the real one. The hull leans into the difference. */
  #drift = { x: 0, y: 0 };

  /** @param {Body} body */
  constructor(body) {
    this.aim = body.aim;
  }

  /**
   * @param {Entity} entity
   * @param {Score | undefined} score none for a drone
   * @param {boolean} mine
   */
  describe(entity, score, mine) {
    const { variant, flags } = entity;
    this.seat = entity.seat;
    this.mine = mine;
    this.variant = variant;
    this.drone = variant in DRONES ? /** @type {keyof typeof DRONES} */ (variant) : undefined;
    const name = score && TEAM_MARKS[score.team] + score.name + (score.bot ? ' [bot]' : score.via === 'ssh' ? ' [ssh]' : '');
    this.label = [name, variant].filter(Boolean).join(' · ');
    this.color = score ? color(score.color) : MAGENTA;
    this.finned = score?.team === RED_TEAM;
    this.health = entity.value;
    this.maxHealth = score ? score.max_health : entity.count;
    this.gunColor = score && variant ? STEEL : flags & Flag.RAPID ? VIOLET : undefined;
    this.boosting = (flags & Flag.BOOST) !== 0;
    this.charging = (flags & Flag.CHARGE) !== 0;
    this.#shielded = (flags & Flag.SHIELD) !== 0;
  }

  /**
   * @param {Body} body
   * @param {number} seconds since the last frame
   */
  move({ x, y, vx, vy, heading, aim }, seconds) {
    this.x = x;
    this.y = y;
    this.heading = heading;
    // An assisted aim is not predicted, and would move in steps.
    this.aim += swing(this.aim, aim) * (this.mine ? ease(seconds, 0.025) : 1);

    const drift = this.#drift;
    drift.x = mix(drift.x, vx, ease(seconds, 0.22));
    drift.y = mix(drift.y, vy, ease(seconds, 0.22));
    const [pushX, pushY] = [(vx - drift.x) / TOP_SPEED, (vy - drift.y) / TOP_SPEED];
    const [cos, sin, settle] = [Math.cos(heading), Math.sin(heading), ease(seconds, 0.07)];
    this.pitch = mix(this.pitch, clamp((pushX * cos + pushY * sin) * -0.35, -0.2, 0.2), settle);
    this.roll = mix(this.roll, clamp((pushY * cos - pushX * sin) * -0.8, -0.38, 0.38), settle);
    this.thrust = mix(this.thrust, clamp((vx * cos + vy * sin) / TOP_SPEED, 0, 1), settle);
    this.shield = clamp(this.shield + seconds * (this.#shielded ? 8 : -5), 0, 1);
    this.recoil = Math.max(0, this.recoil - seconds * 4);
    this.flash = Math.max(0, this.flash - seconds * 5);
  }
}
