/** @import { Entity, Score } from '../protocol.js' */
/** @import { Body } from './movement.js' */
import { Flag } from './entities.js';
import { clamp, ease, mix, swing } from './math.js';
import { TUNING } from './movement.js';
import { WHITE, color } from './palette.js';

const TOP_SPEED = TUNING.topSpeed / TUNING.pixel;
const RED_TEAM = 2;
const TEAM_MARKS = ['', '● ', '▲ '];

/** A tank as it is drawn: in board pixels and radians, with the lean and glow that follow from its motion. */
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
  rapid = false;
  #shielded = false;
  /** A velocity that trails the real one. The hull leans into the difference. */
  #drift = { x: 0, y: 0 };

  /** @param {Body} body */
  constructor(body) {
    this.aim = body.aim;
  }

  /**
   * @param {Entity} entity
   * @param {Score} score
   * @param {boolean} mine
   */
  describe(entity, score, mine) {
    this.seat = entity.seat;
    this.mine = mine;
    this.label = TEAM_MARKS[score.team] + score.name + (score.bot ? ' [bot]' : score.via === 'ssh' ? ' [ssh]' : '');
    this.color = color(score.color);
    this.finned = score.team === RED_TEAM;
    this.health = entity.value;
    this.maxHealth = score.max_health;
    this.rapid = (entity.flags & Flag.RAPID) !== 0;
    this.#shielded = (entity.flags & Flag.SHIELD) !== 0;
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
