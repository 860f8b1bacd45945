// Makes whole states from deltas, so that the rest of the page sees no difference.

import { Client } from '../protocol.js';
import { Frames } from './frames.js';

/** @import { Delta, Packet, Pixel, Score, State, Terrain } from '../protocol.js' */

const pixel = 256;
const noRow = new Int32Array(19);

/** @param {number} rgb */
const color = (rgb) => `#${(rgb & 0xffffff).toString(16).padStart(6, '0')}`;

export class DeltaClient extends Client {
  #frames = new Frames();
  /** @type {State | null} */
  #outline = null;
  /** @type {Terrain | null} Views take a new object for a change. */
  #terrain = null;

  /**
   * @protected
   * @param {Packet} packet
   */
  receive(packet) {
    super.receive(packet.action === 'Delta' ? { action: 'State', message: this.#state(packet.message) } : packet);
  }

  /**
   * @param {Delta} delta
   * @returns {State}
   */
  #state({ tick, frames, key, outline, playback, ghosts }) {
    if (key) this.#frames = new Frames();
    this.#outline = outline ?? this.#outline;
    if (!this.#outline) throw new RangeError('a delta came before its key');
    this.#frames.read(frames);
    const { entities, events, labels, round, strings: text, tiles } = this.#frames;
    const [ticks_left, width, , columns, rows, tile_size] = round.rows[0].values;
    const last = this.#terrain;
    if (tiles !== last?.tiles || columns !== last.columns || tile_size !== last.tile_size) this.#terrain = tiles ? { columns, rows, tile_size, tiles } : null;
    return {
      ...this.#outline, tick, playback, ghosts, ticks_left, terrain: this.#terrain, board: this.#board(width),
      scores: this.#outline.scores.map((row) => (row.gone ? row : this.#score(row))),
      entities: entities.rows.map(({ key: id, values: v }) => ({
        id: id >>> 0, kind: text[v[11]], seat: v[13], x: v[4], y: v[5], vx: v[0], vy: v[1], heading: v[2], aim: v[3],
        value: v[8], flags: v[9] >>> 0, timer: v[6], variant: text[v[12]], count: v[10], cooldown: v[7], team: v[14],
      })),
      events: events.rows.map(({ key: id, values: v }) => ({
        id: id >>> 0, kind: text[v[9]], age: v[0], life: v[1], x: v[2], y: v[3], size: v[4], from: v[5], seat: v[6], by: v[7], team: v[8], text: text[v[10]],
      })),
      labels: labels.rows.map(({ values: v }) => ({ x: v[5], y: v[6], text: text[v[7]], color: color(v[0]) })),
    };
  }

  /** @param {number} width */
  #board(width) {
    const inks = this.#frames.palette.rows.map(({ values: v }) => ({ color: color(v[0]), seat: v[3] }));
    /** @type {Pixel[]} */
    const board = [];
    this.#frames.pixels.forEach((ink, at) => ink > 0 && board.push({ x: at % width, y: Math.floor(at / width), ...inks[ink] }));
    return board;
  }

  /**
   * @param {Score} row
   * @returns {Score}
   */
  #score(row) {
    const { entities, seats, links, strings: text } = this.#frames;
    const [v, [ack_ticks, ack, latency]] = [seats, links].map(({ rows }) => rows.find(({ key }) => key === row.seat)?.values ?? noRow);
    const alive = v[7] !== 0;
    const piece = (alive && entities.rows.find(({ values }) => values[13] === row.seat)?.values) || noRow;
    return {
      ...row, points: row.points + v[5], kills: row.kills + v[9], deaths: row.deaths + v[10], place: row.place + v[6],
      alive, x: v[0] + Math.trunc(piece[4] / pixel), y: v[1] + Math.trunc(piece[5] / pixel),
      health: Math.max(0, v[4]), max_health: v[12], status: text[v[8]], ack: ack >>> 0, ack_ticks, latency,
      meters: [{ name: text[v[13]], value: v[2], max: v[14] }, { name: text[v[15]], value: v[3], max: v[16] }].filter(({ name }) => name),
    };
  }
}
