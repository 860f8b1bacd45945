// Who is in a room or wants to come in, with what may be done about each.

import { isolated, make, redraw, syncList } from '../ui/dom.js';
import { dotted, reportButton, tag } from '../ui/widgets.js';

/** @import { Attendee, RoomStatus } from '../protocol.js' */
/** @typedef {{name: string, place: string, bot?: boolean, orders: [verb: string, label: string][]}} Row */

export const sideNames = ['any', 'blue', 'red'];

/** @param {Attendee} person */
function placeOf({ seat, team, chosen, queued, away }) {
  if (!seat) return queued ? 'waiting for a seat' : 'watching';
  return dotted(team ? sideNames[team] : 'playing', team > 0 && chosen > 0 && chosen !== team && `${sideNames[chosen]} next`, away && 'away');
}

/**
 * @param {RoomStatus} status
 * @param {string} [own]
 * @returns {Row[]}
 */
function rowsOf({ people, knocking, kept_out, owner, may_order, may_own }, own) {
  /** @type {(place: string) => (name: string) => Row} */
  const outside = (place) => (name) => ({ name, place, orders: may_order ? [['admit', 'Let in']] : [] });
  const inside = people.map((person) => {
    const { name, bot } = person;
    /** @type {Row} */
    const row = { name, bot, place: dotted(placeOf(person), name === owner && 'owner'), orders: [] };
    if (name !== own && !bot) row.orders.push(['challenge', 'Challenge']);
    if (may_own && name !== owner) row.orders.push(['owner', 'Make owner']);
    if (may_order && name !== owner && name !== own) row.orders.push(['kick', 'Kick']);
    return row;
  });
  return [...inside, ...knocking.map(outside('at the locked door')), ...kept_out.map(outside('kept out'))];
}

/**
 * Rows stay where they are, so that an arrival cannot make a kick hit another.
 * @param {HTMLElement} list
 * @param {RoomStatus} status
 * @param {string | undefined} own
 * @param {(verb: string, details: {player: string}) => void} order
 */
export function drawPeople(list, status, own, order) {
  const rows = [...new Map(rowsOf(status, own).map((row) => [row.name, row])).values()];
  syncList(list, rows.map(({ name }) => name), () => make('li', {})).forEach((item, i) => {
    const { name, place, bot, orders } = rows[i];
    redraw(item, [rows[i], own], () => [
      make('span', { className: 'about' }, isolated(name), bot ? tag('bot') : '', make('small', {}, place)),
      ...orders.map(([verb, label]) => make('button', { className: verb, ariaLabel: `${label}: ${name}`, onclick: () => order(verb, { player: name }) }, label)),
      name === own ? '' : reportButton(name, 'Report'),
    ]);
  });
}
