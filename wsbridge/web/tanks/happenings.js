/** @import { Entity, State } from '../protocol.js' */
/** @import { Color } from './palette.js' */
import { centreOf } from './arena.js';
import { pose } from './entities.js';
import { AMBER, GREEN, VIOLET, WHITE, color } from './palette.js';

/**
 * Something to show and to play a sound for.
 * @typedef {object} Happening
 * @property {'shot' | 'bounce' | 'impact' | 'chip' | 'crumble' | 'hit' | 'explosion' | 'spawn' | 'pickup'} kind
 * @property {number} x
 * @property {number} y
 * @property {Color} color
 * @property {number} [tank] The id of the tank that it happened to.
 * @property {number} [angle] Of a shot.
 * @property {boolean} [mine] It happened to the player.
 * @property {boolean} [byMe] The player's shell did it.
 */

export const PICKUP_COLORS = { repair: GREEN, rapid: VIOLET };

/** @type {(state: State, seat: number) => Color} */
export function seatColor(state, seat) {
  const score = state.scores.find((entry) => entry.seat === seat);
  return score ? color(score.color) : WHITE;
}

/**
 * Works out what happened between two states, however many were skipped.
 * @param {State} before
 * @param {State} after
 * @param {number} seat the player's
 * @returns {Generator<Happening>}
 */
export function* happenings(before, after, seat) {
  if (before.round !== after.round) return;
  const earlier = new Map(before.entities.map((entity) => [entity.id, entity]));
  const gone = before.entities.filter(({ id }) => !after.entities.some((entity) => entity.id === id));
  const myShells = gone.filter((entity) => entity.kind === 'shell' && entity.seat === seat).map((shell) => pose(shell));
  /** @type {(state: State, who: number) => number} */
  const deaths = (state, who) => state.scores.find((score) => score.seat === who)?.deaths ?? 0;

  /** @type {(kind: Happening['kind'], entity: Entity) => Happening} */
  const about = (kind, entity) => {
    const { x, y, aim } = pose(entity);
    const base = { kind, x, y, color: seatColor(after, entity.seat) };
    if (entity.kind !== 'tank') return base;
    const mine = entity.seat === seat;
    const near = 2.5 + 1.3 * (after.tick - before.tick);
    const byMe = !mine && myShells.some((shell) => Math.hypot(shell.x - x, shell.y - y) < near);
    return { ...base, tank: entity.id, angle: aim, mine, byMe };
  };

  for (const entity of after.entities) {
    const old = earlier.get(entity.id);
    if (entity.kind === 'shell' && old && entity.value < old.value) yield about('bounce', entity);
    if (entity.kind !== 'tank') continue;
    if (!old) yield about('spawn', entity);
    if (old && entity.value < old.value) yield about('hit', entity);
    if (old && entity.timer > old.timer) yield about('shot', entity);
  }
  for (const entity of gone) {
    const { kind } = entity;
    if (kind === 'shell') yield about('impact', entity);
    if (kind === 'tank') yield about(deaths(after, entity.seat) > deaths(before, entity.seat) ? 'explosion' : 'spawn', entity);
    if (kind === 'repair' || kind === 'rapid') yield { ...about('pickup', entity), color: PICKUP_COLORS[kind] };
  }
  if (!after.terrain || before.terrain === after.terrain) return;
  for (const [index, tile] of [...after.terrain.tiles].entries()) {
    if (tile === before.terrain?.tiles[index]) continue;
    yield { kind: tile === '.' ? 'crumble' : 'chip', ...centreOf(after.terrain, index), color: AMBER };
  }
}
