// Reads the frame codec of docs/replay-format.md, as far as tables of numbers.

/** @typedef {{key: number, values: Int32Array, change: Int32Array}} Row */

const [SAME, STEADY, EASED, DOWN, UP, MOVED] = [0, 1, 2, 3, 4, 5];
const [KEEP, ALTER, DROP] = [0, 1, 2];
const columnCount = 19;

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

class Bytes {
  at = 0;

  /** @param {Uint8Array} data */
  constructor(data) {
    this.data = data;
  }

  uint() {
    for (let value = 0, scale = 1; this.at < this.data.length; scale *= 128) {
      const byte = this.data[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new RangeError('a frame ends too soon');
  }

  int() {
    const zigzag = this.uint();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  counted() {
    const size = this.uint();
    return this.data.subarray(this.at, (this.at += size));
  }

  /**
   * A column that a later release has added falls outside the array, and is dropped.
   * @param {Int32Array} values
   * @param {number} columns A bit for each that has an error.
   */
  addErrors(values, columns) {
    for (let i = 0, rest = columns; rest > 0; i++, rest = Math.floor(rest / 2)) if (rest % 2) values[i] += this.int();
  }
}

class Table {
  /** @type {Row[]} */
  rows = [];
  #lastKey = 0;
  #rules;

  /** @param {number[]} rules For the first columns. */
  constructor(...rules) {
    this.#rules = rules;
  }

  /** @param {Bytes | null} edits With none, all rows are as predicted. */
  read(edits) {
    const old = this.rows;
    let at = 0;
    this.rows = [];
    for (let edit; edits && (edit = edits.uint()) !== KEEP; ) {
      const [kind, n] = [edit % 4, Math.floor(edit / 4)];
      if (kind === KEEP) for (const end = at + n; at < end; ) this.#advance(old[at++], null, 0);
      else if (kind === ALTER) this.#advance(old[at++], edits, n);
      else if (kind === DROP) at += n;
      else this.#add(edits, n);
    }
    while (at < old.length) this.#advance(old[at++], null, 0);
  }

  /**
   * @param {Bytes} edits
   * @param {number} columns
   */
  #add(edits, columns) {
    this.#lastKey = (this.#lastKey + edits.int()) | 0;
    const row = { key: this.#lastKey, values: new Int32Array(columnCount), change: new Int32Array(4) };
    edits.addErrors(row.values, columns);
    this.rows.push(row);
  }

  /**
   * @param {Row} row
   * @param {Bytes | null} edits
   * @param {number} columns
   */
  #advance(row, edits, columns) {
    const { values, change } = row;
    const before = [values[0], values[1], values[2], values[3]];
    this.#rules.forEach((rule, i) => {
      if (rule === STEADY) values[i] += change[i];
      else if (rule === EASED) values[i] += Math.trunc(Math.imul(change[i], 3) / 4);
      else if (rule === DOWN && values[i] > 0) values[i]--;
      else if (rule === UP) values[i]++;
    });
    edits?.addErrors(values, columns);
    this.#rules.forEach((rule, i) => rule === MOVED && (values[i] += values[i - 4]));
    before.forEach((value, i) => (change[i] = values[i] - value));
    this.rows.push(row);
  }
}

/**
 * @param {Bytes} section
 * @param {Uint8Array} last
 */
function readPlane(section, last) {
  const size = section.uint();
  const plane = size === last.length ? last : new Uint8Array(size);
  for (let at = 0, run; (run = section.counted()).length > 0; at += run.length) plane.set(run, (at += section.uint()));
  return plane;
}

/** What a series of frames has led to. A new one expects a keyframe. */
export class Frames {
  entities = new Table(EASED, EASED, STEADY, SAME, MOVED, MOVED, DOWN, DOWN);
  seats = new Table(SAME, SAME, STEADY, STEADY);
  events = new Table(UP);
  round = new Table(DOWN);
  labels = new Table();
  palette = new Table();
  links = new Table(STEADY);
  /** @type {Uint8Array} */
  pixels = new Uint8Array();
  /** @type {Uint8Array} */
  #tiles = new Uint8Array();
  tiles = '';
  strings = [''];

  /** @param {Uint8Array} data Whole frames. */
  read(data) {
    for (const all = new Bytes(data); all.at < data.length; ) this.#next(new Bytes(all.counted()));
  }

  /** @param {Bytes} frame */
  #next(frame) {
    const sections = frame.uint();
    const section = (/** @type {number} */ bit) => (sections & (1 << bit) ? frame : null);
    [this.entities, this.seats, this.events, this.round, this.labels, this.palette].forEach((table, bit) => table.read(section(bit)));
    if (section(6)) this.pixels = readPlane(frame, this.pixels);
    if (section(7)) this.tiles = utf8.decode((this.#tiles = readPlane(frame, this.#tiles)));
    for (let text; section(8) && (text = frame.counted()).length > 0; ) this.strings.push(utf8.decode(text));
    this.links.read(section(9));
  }
}
