/** @import { Entity, State, Terrain } from '../../../wsbridge/web/protocol.js' */
/** @import { Happening } from './happenings.js' */
/** @import { Point } from './math.js' */
/** @import { Body } from './movement.js' */
/** @import { Color } from './palette.js' */
/** @import { Pilot } from './pilot.js' */
/** @import { Timeline } from './timeline.js' */
import { Arena } from './arena.js';
import { Effects } from './effects.js';
import { isVehicle, pixels, pose, seatColor, tankOf } from './entities.js';
import { ghostsOf } from './ghosts.js';
import { happenings } from './happenings.js';
import { ahead } from './math.js';
import { WHITE, color } from './palette.js';
import { MUZZLE, Shells } from './shells.js';
import { Tank } from './tank.js';
import { NOTHING, thingsOf } from './things.js';

const SIGHT_DOTS = 12;
const SIGHT_GAP = 1.2;

/** The match as it looks at this moment. Both views draw it, and change nothing in it. */
export class World {
  effects = new Effects();
  shells = new Shells();
  /** @type {Map<number, Tank>} */
  tanks = new Map();
  things = NOTHING;
  /** @type {import('./ghosts.js').Ghost[]} */
  ghosts = [];
  /** @type {(Point & {text: string, color: Color})[]} */
  labels = [];
  /** @type {(Point & {strength: number})[]} Dots along the player's line of fire. */
  sight = [];
  /** @type {Tank | null} The player's tank, while it lives. */
  me = null;
  /** The player's seat, or 0 for a spectator. */
  seat = 0;
  /** The seat that a spectator follows, or 0. */
  followedSeat = 0;
  /** @type {Tank | null} The tank that the camera keeps to: the player's, or that seat's. */
  followed = null;
  /** Where the camera looks, and where sounds are heard from. */
  focus;
  /** The seconds that drive idle motion. With reduced motion they stand still. */
  sway = 0;
  #round = 0;
  #hear;

  /**
   * @param {Terrain} terrain
   * @param {(happening: Happening, listener: Point) => void} hear
   */
  constructor(terrain, hear) {
    this.arena = new Arena(terrain);
    this.focus = { x: this.arena.width / 2, y: this.arena.height / 2 };
    this.#hear = hear;
  }

  /**
   * @param {{timeline: Timeline, pilot: Pilot, seat: number}} sources
   * @param {number} clock in ticks
   * @param {number} seconds since the last frame
   */
  update({ timeline, pilot, seat }, clock, seconds) {
    this.seat = seat;
    if (!this.effects.calm) this.sway += seconds;
    this.effects.advance(seconds);
    const { from, to, ticks } = timeline.advance(clock, (before, after) => {
      for (const happening of happenings(before, after, seat)) {
        if (!(happening.kind === 'shot' && happening.mine && this.shells.confirm())) this.#show(happening);
      }
    });
    if (from.terrain && from.terrain !== this.arena.terrain) this.arena = new Arena(from.terrain);
    if (from.round !== this.#round) {
      this.#round = from.round;
      this.tanks.clear();
      this.effects.particles.length = 0;
    }

    const place = (/** @type {Entity} */ entity) => between(entity, from, to, ticks);
    const own = tankOf(from, seat);
    const predicted = pilot.predictor.base?.tank.id === own?.id ? pilot.predictor.at(clock) : null;
    this.#moveTanks(from, (entity) => (entity === own && predicted) || place(entity), seconds);
    this.me = (own && this.tanks.get(own.id)) ?? null;
    this.followed = this.me ?? this.tanks.get(tankOf(from, this.followedSeat)?.id ?? 0) ?? null;
    if (this.me && pilot.gun.fire(clock) && this.me.variant !== 'beam') {
      this.shells.launch(this.me);
      this.#show({ kind: 'shot', x: this.me.x, y: this.me.y, color: this.me.color, tank: own?.id, mine: true });
    }
    if (this.me) this.me.reloading = pilot.gun.reloading(clock);

    const flying = from.entities
      .filter((entity) => entity.kind === 'shell')
      .map((entity) => ({ entity, body: place(entity), color: seatColor(from, entity.seat), mine: seat > 0 && entity.seat === seat }));
    this.shells.update(flying, this.arena, seconds);
    this.things = thingsOf(from, place, [...this.tanks.values()], seat);
    this.labels = labelsOf(from);
    this.ghosts = ghostsOf(from, to, ticks);
    this.sight = this.me ? lineOfFire(this.me, this.arena) : [];
    this.#refocus();
  }

  /**
   * @param {State} state
   * @param {(entity: Entity) => Body} place
   * @param {number} seconds
   */
  #moveTanks(state, place, seconds) {
    const living = new Map();
    for (const entity of state.entities.filter(isVehicle)) {
      const score = entity.seat > 0 ? state.scores.find(({ seat }) => seat === entity.seat) : undefined;
      if (entity.seat > 0 && !score) continue;
      const body = place(entity);
      const tank = this.tanks.get(entity.id) ?? new Tank(body);
      tank.describe(entity, score, this.seat > 0 && entity.seat === this.seat);
      tank.move(body, seconds);
      if (tank.health === 1 && tank.maxHealth > 1) this.effects.smoulder(tank, seconds);
      if (tank.boosting) this.effects.trail(tank, seconds);
      living.set(entity.id, tank);
    }
    this.tanks = living;
  }

  /**
   * What happens to a tank is shown where that tank is drawn.
   * @param {Happening} happening
   */
  #show(happening) {
    const tank = this.tanks.get(happening.tank ?? 0);
    const shot = happening.kind === 'shot';
    if (tank && shot) tank.recoil = 1;
    if (tank && happening.kind === 'hit') tank.flash = 1;
    const shown = tank ? { ...happening, ...ahead(tank, tank.aim, shot ? MUZZLE : 0), angle: tank.aim } : happening;
    this.effects.show(shown);
    this.#hear(shown, this.focus);
  }

  /** A player who has died keeps looking at the wreck, and a spectator at the middle of the fight. */
  #refocus() {
    const watched = this.followed ? [this.followed] : this.seat || this.followedSeat ? [] : [...this.tanks.values()];
    const mean = (/** @type {'x' | 'y'} */ axis) => watched.reduce((sum, tank) => sum + tank[axis], 0) / watched.length;
    if (watched.length > 0) this.focus = { x: mean('x'), y: mean('y') };
  }
}

/**
 * Places an entity some ticks after a state: on its way to the next, or else coasting.
 * @type {(entity: Entity, from: State, to: State | undefined, ticks: number) => Body}
 */
function between(entity, from, to, ticks) {
  const next = to?.round === from.round && to.entities.find(({ id }) => id === entity.id);
  if (to && next) return pose(entity, next, ticks / (to.tick - from.tick));
  if (to || from.phase !== 'playing' || from.still) return pose(entity);
  return pose(entity, { ...entity, x: entity.x + entity.vx, y: entity.y + entity.vy }, ticks);
}

/**
 * The game's own, and the name of what has just been picked up, which drifts away.
 * @type {(state: State) => World['labels']}
 */
function labelsOf({ labels, events }) {
  const collected = events.filter(({ kind }) => kind === 'collected');
  return [
    ...labels.map(({ x, y, text, color: css }) => ({ x: x + 0.5, y: y + 0.5, text, color: color(css) })),
    ...collected.map(({ x, y, text, age, life }) => ({ x: pixels(x), y: pixels(y) + 3 + age / life, text: `+ ${text}`, color: WHITE })),
  ];
}

/** @type {(tank: Tank, arena: Arena) => World['sight']} */
function lineOfFire(tank, arena) {
  const end = arena.reach(tank, ahead({ x: 0, y: 0 }, tank.aim, MUZZLE + SIGHT_DOTS * SIGHT_GAP));
  const count = Math.round((Math.hypot(end.x - tank.x, end.y - tank.y) - MUZZLE) / SIGHT_GAP);
  return Array.from({ length: count }, (_, i) => ({
    ...ahead(tank, tank.aim, MUZZLE + (i + 1) * SIGHT_GAP),
    strength: 1 - i / SIGHT_DOTS,
  }));
}
