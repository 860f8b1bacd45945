// Draws a board with one path for each colour, and names each player's piece.

/* eslint-disable no-restricted-properties -- a picture has no focus to keep, and is drawn on every tick */

import { shape } from '../ui/dom.js';

/** @import { Label, Score, State } from '../protocol.js' */
/** @import { Vector } from '../view.js' */

export class Picture {
  #floor = shape('rect', { class: 'floor' });
  #grid = shape('path', { class: 'grid' });
  #pixels = shape('g', { class: 'pixels' });
  #labels = shape('g', {});
  #svg = shape('svg', { class: 'board', role: 'img', 'aria-label': 'The board' });
  #size = '';
  #host;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    this.#svg.append(this.#floor, this.#grid, this.#pixels, this.#labels);
    host.append(this.#svg);
  }

  /**
   * @param {State} state
   * @param {number} marked The seat whose piece is ringed.
   * @param {number} seat The player's own, or 0.
   */
  draw(state, marked, seat) {
    this.#drawFloor(state);
    const groups = Map.groupBy(state.board, (pixel) => `${pixel.seat} ${pixel.color}`);
    this.#pixels.replaceChildren(
      ...[...groups.values()].map((pixels) => {
        const [{ color, seat: owner }] = pixels;
        const d = pixels.map(({ x, y }) => `M${x + 0.08} ${y + 0.08}h.84v.84h-.84z`).join('');
        return shape('path', { d, fill: color, stroke: color, 'data-seat': owner });
      }),
    );
    this.#labels.replaceChildren(...state.ghosts.filter(({ alive }) => alive).map((ghost) => outline(ghost, state)), ...state.scores.filter(({ alive }) => alive).flatMap((score) => label(score, marked, seat, state.width)), ...state.labels.map(written));
  }

  /**
   * The way from a board pixel to a point of the host, as a unit vector.
   * @param {Vector} pixel
   * @param {Vector} pointer
   */
  direction(pixel, pointer) {
    const from = new DOMPoint(pixel.x + 0.5, pixel.y + 0.5).matrixTransform(this.#svg.getScreenCTM() ?? undefined);
    const corner = this.#host.getBoundingClientRect();
    const angle = Math.atan2(corner.y + pointer.y - from.y, corner.x + pointer.x - from.x);
    return { x: Math.cos(angle), y: Math.sin(angle) };
  }

  remove() {
    this.#svg.remove();
  }

  /** @param {State} state */
  #drawFloor({ width, height, background }) {
    this.#floor.setAttribute('fill', background);
    const size = `0 0 ${width} ${height}`;
    if (size === this.#size) return;
    this.#size = size;
    this.#svg.setAttribute('viewBox', size);
    this.#floor.setAttribute('width', String(width));
    this.#floor.setAttribute('height', String(height));
    const columns = Array.from({ length: width }, (_, x) => `M${x} 0v${height}`);
    const rows = Array.from({ length: height }, (_, y) => `M0 ${y}h${width}`);
    this.#grid.setAttribute('d', [...columns, ...rows].join(''));
  }
}

/**
 * @param {Score} score
 * @param {number} markedSeat
 * @param {number} ownSeat
 * @param {number} width
 */
function label({ seat, name, color, team, x, y }, markedSeat, ownSeat, width) {
  const marked = seat === markedSeat;
  const text = shape('text', { x: Math.max(3, Math.min(width - 3, x + 0.5)), y: y < 2 ? y + 2.6 : y - 0.9, fill: marked ? '#fff' : color });
  text.textContent = ['', '● ', '▲ '][team] + (seat === ownSeat ? 'you' : name);
  return marked ? [shape('circle', { cx: x + 0.5, cy: y + 0.5, r: 0.95 }), text] : [text];
}

/**
 * A ghost is hollow and dashed, as no piece is.
 * @param {import('../protocol.js').Ghost} ghost
 * @param {State} state
 */
function outline({ name, x, y }, { width, height }) {
  const group = shape('g', { class: 'ghost' });
  const text = shape('text', { x: Math.max(5, Math.min(width - 5, x + 0.5)), y: y > height - 3 ? y - 0.9 : y + 2.4 });
  text.textContent = `ghost: ${name}`;
  group.append(shape('circle', { cx: x + 0.5, cy: y + 0.5, r: 0.7 }), text);
  return group;
}

/** @param {Label} label */
function written({ x, y, text, color }) {
  const element = shape('text', { x: x + 0.5, y: Math.max(y + 1, 1.5), fill: color === '#000000' ? '#c8d0dc' : color, class: 'label' });
  element.textContent = text;
  return element;
}
