// What lies or stands in the arena, apart from tanks and shells.

/** @import { Entity, State } from '../../../wsbridge/web/protocol.js' */
/** @import { Point } from './math.js' */
/** @import { Body } from './movement.js' */
/** @import { Color } from './palette.js' */
/** @import { Tank } from './tank.js' */
import { pixels, seatColor } from './entities.js';
import { ahead } from './math.js';
import { AMBER, GREEN, MAGENTA, STEEL, TEAM_COLORS, VIOLET, color } from './palette.js';

/** @typedef {Point & {kind: keyof typeof PICKUP_COLORS, color: Color}} Pickup */
/** @typedef {Point & {color: Color, armed: boolean, hostile: boolean}} Mine */
/** @typedef {Point & {end: Point, angle: number, length: number, color: Color, fired: boolean}} Beam */
/** @typedef {Point & {color: Color, team: number, state: string}} Banner */
/** @typedef {Point & {color: Color, left: number}} Arrival `left` runs from 1 down to 0. */
/** @typedef {Point & {color: Color, variant: string, reach: number}} Target Or a marker, whose variant is aim or next. */

const PINK = color('#ff6bdf');
const GREY = color('#a4aebe');

/** @type {Record<string, {color: Color, reach: number}>} */
const TARGETS = {
  ram: { color: GREEN, reach: 2.4 },
  shoot: { color: AMBER, reach: 1.75 },
  bounce: { color: PINK, reach: 1.75 },
  aim: { color: PINK, reach: 0.8 },
  next: { color: GREY, reach: 1.2 },
};

export const PICKUP_COLORS = { repair: GREEN, rapid: VIOLET, beam: STEEL, scatter: STEEL, mines: STEEL };

/** In board pixels: how near an enemy sets off a mine, and the size of a base. */
export const MINE_REACH = 3;
export const BASE_REACH = 3.4;

const ARRIVAL_TICKS = 30;

/** @param {Entity} entity */
export function pickupKind({ kind, variant }) {
  const name = kind === 'weapon' ? variant : kind;
  return kind !== 'beam' && name in PICKUP_COLORS ? /** @type {Pickup['kind']} */ (name) : undefined;
}

/**
 * @param {State} state
 * @param {(entity: Entity) => Body} place
 * @param {Tank[]} tanks as they are drawn, for what moves with one
 * @param {number} seat the player's
 */
export function thingsOf(state, place, tanks, seat) {
  const all = (/** @type {string} */ kind) => state.entities.filter((entity) => entity.kind === kind);
  const holder = (/** @type {Entity} */ entity) => (entity.seat ? tanks.find((tank) => tank.seat === entity.seat) : undefined);
  const team = state.scores.find((score) => score.seat === seat)?.team ?? 0;
  /** @type {(entity: Entity, at?: Point) => Banner} */
  const banner = (entity, { x, y } = place(entity)) => ({ x, y, color: TEAM_COLORS[entity.team], team: entity.team, state: entity.variant });
  return {
    /** @type {Pickup[]} */
    pickups: state.entities.flatMap((entity) => {
      const kind = pickupKind(entity);
      return kind ? [{ ...place(entity), kind, color: PICKUP_COLORS[kind] }] : [];
    }),
    /** @type {Mine[]} */
    mines: all('mine').map((mine) => ({
      ...place(mine),
      color: seatColor(state, mine.seat),
      armed: mine.timer === 0,
      hostile: mine.seat !== seat && (team === 0 || mine.team !== team),
    })),
    /** @type {Beam[]} The way on from a bounce is drawn like a beam's warning. */
    beams: [...all('beam'), ...all('marker').filter(({ variant }) => variant === 'aim')].map((beam) => {
      const [body, length, fired] = [place(beam), pixels(beam.value), beam.kind === 'beam' && beam.timer === 0];
      const { x, y } = (!fired && holder(beam)) || body;
      return { x, y, end: ahead(body, body.aim, length), angle: body.aim, length, color: seatColor(state, beam.seat), fired };
    }),
    /** @type {Target[]} */
    targets: [...all('target'), ...all('marker')].map((target) => ({ ...place(target), variant: target.variant, ...(TARGETS[target.variant] ?? TARGETS.next) })),
    bases: all('base').map((base) => banner(base)),
    flags: all('flag').map((flag) => banner(flag, holder(flag))),
    /** @type {Arrival[]} */
    arrivals: all('arrival').map((arrival) => ({ ...place(arrival), color: MAGENTA, left: Math.min(arrival.timer / ARRIVAL_TICKS, 1) })),
  };
}

/** @typedef {ReturnType<typeof thingsOf>} Things */

/** @type {Things} */
export const NOTHING = { pickups: [], mines: [], beams: [], targets: [], bases: [], flags: [], arrivals: [] };
