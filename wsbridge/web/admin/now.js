// The first screen: the server's health, and who is online.

import { byId, fill, isolated, make } from '../ui/dom.js';
import { count, dotted, table, tag } from '../ui/widgets.js';
import { run } from './api.js';
import { openOrder } from './order.js';
import { button, listOr, panel, row, since } from './parts.js';

/** @typedef {{name: string, guest: boolean, bot: boolean, via: string, address: string, room: string, latency_ms: number, since: string, node?: string}} Connection */
/** @typedef {{name: string, game: string, mode: string, players: number, watchers: number, tick_us: number, late_us: number, node?: string}} Room */
/** @typedef {{name: string, role: string, region: string, version: string, state: string, connections: number, rooms: number}} Machine */
/**
 * @typedef {object} Health
 * @property {string} status
 * @property {string} [message]
 * @property {string} [warning]
 * @property {string} [full]
 * @property {string} [node]
 * @property {string} started
 * @property {number} memory_bytes
 * @property {number} bytes_sent
 * @property {Room[]} rooms
 * @property {Machine[]} cluster
 */

// A phone draws a full server's lists too slowly to do so every few seconds.
const maxRows = 100;

/** @param {number} bytes */
const size = (bytes) => (bytes < 1e9 ? `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB` : `${(bytes / 1e9).toFixed(1)} GB`);

/** @param {number} microseconds */
const millis = (microseconds) => `${(microseconds / 1000).toFixed(1)} ms`;

/** @param {Health} health */
function status({ status: state, message, warning, full, node, cluster }) {
  const silent = cluster.filter((each) => each.state === 'silent').map(({ name }) => `the node ${name} does not answer`);
  const troubles = [message, full, warning, ...silent].flatMap((each) => each || []);
  const level = state !== 'ok' ? 'bad' : troubles.length > 0 ? 'warn' : 'good';
  const title = { good: 'All is well', warn: 'Running, with warnings', bad: state === 'stopping' ? 'Stopping' : 'Degraded' }[level];
  return make(
    'section',
    { id: 'status', className: level },
    make('p', {}, make('b', {}, title), node ? make('span', { className: 'dim' }, ` · seen from ${node}`) : ''),
    ...troubles.map((trouble) => make('p', { className: 'clause' }, trouble)),
  );
}

/**
 * @param {Health} health
 * @param {Connection[]} online
 */
function tiles({ rooms, started, memory_bytes, bytes_sent }, online) {
  const figures = {
    connected: online.length,
    rooms: rooms.length,
    'up for': since(started),
    memory: size(memory_bytes),
    'worst delay': millis(Math.max(0, ...rooms.map((room) => room.late_us))),
    sent: size(bytes_sent),
  };
  return make('dl', { className: 'tiles' }, ...Object.entries(figures).map(([label, value]) => make('div', {}, make('dt', {}, label), make('dd', {}, String(value)))));
}

/** @param {Connection} connection */
function visitor({ name, guest, bot, via, address, room, latency_ms, since: began, node }) {
  return row(
    `${name} ${began}`,
    [isolated(name, 'name'), tag(via), guest ? tag('guest') : '', bot ? tag('bot') : ''],
    [isolated(room || 'lobby'), ` · ${dotted(since(began), `${latency_ms} ms`, address, node ?? '')}`],
    button('Manage', name, () => openOrder({ name, guest, address })),
  );
}

/** @param {Room} room */
function openRoom({ name, game, mode, players, watchers, tick_us, node }) {
  return row(
    name,
    [isolated(name, 'name')],
    [dotted(`${game} ${mode}`, count(players, 'player'), watchers > 0 && `${watchers} watching`, `tick ${millis(tick_us)}`, node ?? '')],
    make('a', { className: 'button', href: `../?${new URLSearchParams({ game, room: name })}&watch`, target: '_blank', ariaLabel: `Watch ${name}` }, 'Watch'),
  );
}

/** @param {Machine[]} cluster */
function nodes(cluster) {
  /** @type {import('../ui/widgets.js').Column<Machine>[]} */
  const columns = [
    { title: 'Node', cell: (node) => node.name, className: 'words wide' },
    { title: 'Role', cell: (node) => dotted(node.role, node.region), className: 'words minor' },
    { title: 'Version', cell: (node) => node.version, className: 'words minor' },
    { title: 'People', cell: (node) => node.connections },
    { title: 'Rooms', cell: (node) => node.rooms },
    { title: 'State', cell: (node) => make('span', { className: node.state === 'ok' ? '' : 'error' }, node.state) },
  ];
  return panel('Nodes', make('div', { className: 'scrolls' }, table('Nodes', columns, cluster)));
}

/**
 * @template T
 * @param {T[]} all
 * @param {(item: T) => HTMLElement} build
 * @param {string} none
 */
function firstRows(all, build, none) {
  const rest = all.length - maxRows;
  return [listOr(all.slice(0, maxRows).map(build), none), rest > 0 ? make('p', { className: 'none' }, `And ${rest} more.`) : ''];
}

/** @type {import('./parts.js').Screen} */
export const now = {
  async load() {
    /** @type {[Health, Connection[]]} */
    const [health, online] = await Promise.all([run('health'), run('who')]);
    // Those who have just come are the likeliest to need an admin.
    online.sort((a, b) => b.since.localeCompare(a.since));
    return () =>
      fill(byId('overview'), [
        status(health),
        tiles(health, online),
        panel('Online', ...firstRows(online, visitor, 'Nobody is connected.')),
        panel('Rooms', ...firstRows(health.rooms, openRoom, 'No room is open.')),
        health.cluster.length > 0 ? nodes(health.cluster) : '',
      ]);
  },
};
