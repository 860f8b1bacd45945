/** @import { Entity, Event, State } from '../../../wsbridge/web/protocol.js' */
/** @import { Color } from './palette.js' */
import { centreOf } from './arena.js';
import { Flag, isVehicle, pixels, pose, radians, seatColor } from './entities.js';
import { AMBER } from './palette.js';
import { PICKUP_COLORS, pickupKind } from './things.js';

/**
 * Something to show and to play a sound for.
 * @typedef {object} Happening
 * @property {'shot' | 'bounce' | 'impact' | 'chip' | 'crumble' | 'hit' | 'explosion' | 'spawn' | 'pickup'
 *   | 'boost' | 'charge' | 'beam' | 'mine'} kind
 * @property {number} x
 * @property {number} y
 * @property {Color} color
 * @property {number} [tank] The id of the tank that it happened to.
 * @property {number} [angle] Of a shot.
 * @property {number} [from] The angle to where a hit came from.
 * @property {boolean} [mine] It happened to the player.
 * @property {boolean} [byMe] The player did it.
 */

/**
 * Says what happened between two states, however many were skipped. The server
 * lists hits and explosions. The rest shows in how the entities changed.
 * @param {State} before
 * @param {State} after
 * @param {number} seat the player's
 * @returns {Generator<Happening>}
 */
export function* happenings(before, after, seat) {
  if (before.round !== after.round) return;
  const earlier = new Map(before.entities.map((entity) => [entity.id, entity]));
  const fresh = after.entities.filter(({ id }) => !earlier.has(id));
  const events = after.events.filter(({ id }) => !before.events.some((event) => event.id === id));

  /** @type {(kind: Happening['kind'], entity: Entity) => Happening} */
  const about = (kind, entity) => {
    const { x, y, aim } = pose(entity);
    const base = { kind, x, y, color: seatColor(after, entity.seat) };
    return isVehicle(entity) ? { ...base, tank: entity.id, angle: aim, mine: seat > 0 && entity.seat === seat } : base;
  };

  for (const event of events) {
    const { kind } = event;
    if (kind !== 'hit' && kind !== 'explosion') continue;
    const victim = victimOf(event, before);
    const what = victim ? about(kind, victim) : { kind, x: pixels(event.x), y: pixels(event.y), color: AMBER };
    yield { ...what, kind, from: radians(event.from), byMe: seat > 0 && event.by === seat && victim !== undefined };
  }
  for (const entity of after.entities) {
    const { kind } = entity;
    const old = earlier.get(entity.id);
    if (kind === 'shell' && old && entity.value < old.value) yield about('bounce', entity);
    if (kind === 'mine' && !old) yield about('mine', entity);
    if (kind === 'beam' && !old && entity.timer > 0) yield about('charge', entity);
    if (kind === 'beam' && old?.timer !== 0 && entity.timer === 0) yield about('beam', entity);
    if (!isVehicle(entity)) continue;
    if (!old) yield about('spawn', entity);
    if (old && entity.flags & ~old.flags & Flag.BOOST) yield about('boost', entity);
    if (old && fired(entity, old, fresh)) yield about('shot', entity);
  }
  for (const entity of before.entities.filter(({ id }) => !after.entities.some((other) => other.id === id))) {
    const pickup = pickupKind(entity);
    if (pickup) yield { ...about('pickup', entity), color: PICKUP_COLORS[pickup] };
    if (entity.kind === 'shell') yield about('impact', entity);
    if (entity.kind === 'tank' && !events.some((event) => event.kind === 'explosion' && event.seat === entity.seat)) yield about('spawn', entity);
  }
  if (!after.terrain || before.terrain === after.terrain) return;
  for (const [index, tile] of [...after.terrain.tiles].entries()) {
    if (tile === before.terrain?.tiles[index]) continue;
    yield { kind: tile === '.' ? 'crumble' : 'chip', ...centreOf(after.terrain, index), color: AMBER };
  }
}

/**
 * A drone's timer also rises while it looks for a target, so its shot is known by the shell.
 * @type {(vehicle: Entity, old: Entity, fresh: Entity[]) => boolean}
 */
function fired(vehicle, old, fresh) {
  if (vehicle.timer <= old.timer) return false;
  if (vehicle.kind === 'tank') return old.variant !== 'beam';
  return fresh.some(({ kind, seat, x, y }) => kind === 'shell' && seat === 0 && pixels(Math.hypot(vehicle.x - x, vehicle.y - y)) < 4);
}

/**
 * A drone has no seat, so it is known by its place.
 * @type {(event: Event, state: State) => Entity | undefined}
 */
function victimOf({ seat, x, y }, state) {
  return state.entities.find((entity) => isVehicle(entity) && entity.seat === seat && (seat > 0 || pixels(Math.hypot(entity.x - x, entity.y - y)) < 1.5));
}
