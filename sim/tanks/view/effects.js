/** @import { Happening } from './happenings.js' */
/** @import { Point } from './math.js' */
/** @import { Color } from './palette.js' */
import { GUN_HEIGHT } from './camera.js';
import { TURN, ease, random } from './math.js';
import { AMBER, CYAN, FLAME, NIGHT, WHITE } from './palette.js';

/**
 * @typedef {object} Particle
 * @property {keyof typeof PHYSICS} kind
 * @property {number} x
 * @property {number} y
 * @property {number} height
 * @property {number} vx In board pixels a second.
 * @property {number} vy
 * @property {number} climb
 * @property {number} size
 * @property {Color} color
 * @property {number} life In seconds.
 * @property {number} left The share of its life, from 1 down to 0.
 */

/** @typedef {Point & {reach: number, power: number, color: Color}} Light */

const PHYSICS = {
  spark: { gravity: 22, drag: 0.5 },
  debris: { gravity: 30, drag: 0.9 },
  fire: { gravity: -7, drag: 0.2 },
  smoke: { gravity: -5, drag: 0.5 },
  flash: { gravity: 0, drag: 1 },
  ring: { gravity: 0, drag: 1 },
  beam: { gravity: 0, drag: 1 },
  scorch: { gravity: 0, drag: 1 },
};

const MOST_PARTICLES = 600;

/** Sparks, fire and debris, which both views draw in their own way. */
export class Effects {
  /** @type {Particle[]} */
  particles = [];
  /** How far the camera is thrown, in board pixels. */
  shake = 0;
  /** These fade from 1, after the player is hit, and after hitting another. */
  hurt = 0;
  scored = 0;
  /** The angle to where the last hit on the player came from, and how fresh it is, from 1 down. */
  blow = { from: 0, left: 0 };
  /** Reduced motion: fewer things fly about. */
  calm = false;

  /** @param {Happening} happening */
  show(happening) {
    const { kind, color, mine } = happening;
    const at = happening;
    switch (kind) {
      case 'shot':
        this.#add('flash', at, color, 1.5, 0.11);
        this.#burst('spark', at, AMBER, 5, 20, 0.1, 0.2, happening.angle);
        if (mine) this.shake += 0.06;
        break;
      case 'beam':
        this.#add('flash', at, color, 3, 0.25);
        break;
      case 'boost':
      case 'charge':
      case 'mine':
        this.#add('ring', at, color, 3, 0.3);
        break;
      case 'bounce':
      case 'impact':
        this.#add('flash', at, color, 1.1, 0.14);
        this.#burst('spark', at, kind === 'bounce' ? CYAN : AMBER, 9, 13, 0.1, 0.4);
        break;
      case 'chip':
        this.#burst('debris', at, AMBER, 4, 7, 0.26, 1.1);
        break;
      case 'crumble':
        this.#add('flash', at, AMBER, 2.2, 0.25);
        this.#burst('debris', at, AMBER, 10, 8, 0.42, 1.8);
        this.#burst('smoke', at, NIGHT, 3, 3, 1.5, 1);
        break;
      case 'hit':
        this.#add('flash', at, AMBER, 2.3, 0.2);
        this.#burst('spark', at, AMBER, 18, 18, 0.13, 0.55, happening.from);
        this.#burst('debris', at, color, 3, 9, 0.25, 1.1);
        break;
      case 'explosion':
        this.#explode(at, color);
        break;
      case 'spawn':
      case 'pickup':
        this.#add('ring', at, color, 4, 0.5);
        this.#add('beam', at, color, kind === 'spawn' ? 1.7 : 1, 0.6);
        this.#burst('spark', at, color, 12, 9, 0.12, 0.6);
    }
    if (kind !== 'hit' && kind !== 'explosion') return;
    if (happening.byMe) this.scored = 1;
    if (mine) {
      this.hurt = 1;
      if (kind === 'hit') this.blow = { from: happening.from ?? 0, left: 1 };
      this.shake += kind === 'hit' ? 0.4 : 0.8;
    }
  }

  /**
   * @param {Point} at
   * @param {Color} color
   */
  #explode(at, color) {
    this.#add('scorch', at, NIGHT, 3.4, 9);
    this.#burst('smoke', at, NIGHT, 6, 5, 2, 1.7);
    this.#add('flash', at, AMBER, 4, 0.3);
    this.#add('ring', at, color, 9, 0.55);
    this.#burst('fire', at, FLAME, 14, 17, 1.7, 0.9);
    this.#burst('spark', at, AMBER, 30, 26, 0.15, 0.9);
    this.#burst('spark', at, WHITE, 8, 34, 0.1, 0.4);
    this.#burst('debris', at, color, 14, 13, 0.5, 2.4);
    this.shake += 0.12;
  }

  /**
   * Lets a damaged tank smoke and spark.
   * @param {Point} at
   * @param {number} seconds
   */
  smoulder(at, seconds) {
    if (Math.random() < seconds * 8) this.#burst('smoke', at, NIGHT, 1, 1.5, 0.9, 1);
    if (Math.random() < seconds * 12) this.#burst('fire', at, FLAME, 1, 3, 0.55, 0.5);
  }

  /**
   * Leaves a wake behind a tank that boosts.
   * @param {Point & {color: Color}} tank
   * @param {number} seconds
   */
  trail(tank, seconds) {
    if (Math.random() < seconds * 50) this.#burst('fire', tank, tank.color, 1, 2, 1.3, 0.45);
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.blow.left = Math.max(0, this.blow.left - seconds);
    this.shake *= 1 - ease(seconds, 0.11);
    this.hurt = Math.max(0, this.hurt - seconds * 2);
    this.scored = Math.max(0, this.scored - seconds * 3);
    let kept = 0;
    for (const particle of this.particles) {
      particle.left -= seconds / particle.life;
      if (particle.left <= 0) continue;
      fly(particle, seconds);
      this.particles[kept++] = particle;
    }
    this.particles.length = kept;
  }

  /**
   * @param {Particle['kind']} kind
   * @param {Point} at
   * @param {Color} color
   * @param {number} size
   * @param {number} life
   */
  #add(kind, { x, y }, color, size, life, vx = 0, vy = 0, climb = 0) {
    if (this.particles.length >= MOST_PARTICLES) return;
    this.particles.push({ kind, x, y, height: GUN_HEIGHT, vx, vy, climb, size, color, life, left: 1 });
  }

  /**
   * @param {Particle['kind']} kind
   * @param {Point} at
   * @param {Color} color
   * @param {number} count
   * @param {number} speed
   * @param {number} size
   * @param {number} life
   * @param {number} [toward] an angle to keep near; without one, all round
   */
  #burst(kind, at, color, count, speed, size, life, toward) {
    for (let i = 0; i < (this.calm ? count / 4 : count); i++) {
      const angle = toward === undefined ? random(0, TURN) : toward + random(-0.4, 0.4);
      const pace = speed * random(0.3, 1);
      const climb = speed * random(0, toward === undefined ? 0.9 : 0.2);
      const [vx, vy] = [Math.cos(angle) * pace, Math.sin(angle) * pace];
      this.#add(kind, at, color, size * random(0.6, 1.2), life * random(0.6, 1), vx, vy, climb);
    }
  }
}

/**
 * @param {Particle} particle
 * @param {number} seconds
 */
function fly(particle, seconds) {
  const { gravity, drag } = PHYSICS[particle.kind];
  const kept = 1 - ease(seconds, drag);
  particle.vx *= kept;
  particle.vy *= kept;
  particle.climb = particle.climb * kept - gravity * seconds;
  particle.x += particle.vx * seconds;
  particle.y += particle.vy * seconds;
  particle.height += particle.climb * seconds;
  if (particle.height > 0.15) return;
  particle.height = 0.15;
  particle.climb *= -0.45;
  particle.vx *= 0.7;
  particle.vy *= 0.7;
}
