// Lets the player move the chat box, and remembers where to.

import { byId } from '../ui/dom.js';
import { recall, remember } from '../ui/storage.js';

/** @type {Record<string, [number, number]>} In CSS pixels. */
const nudges = { ArrowLeft: [-40, 0], ArrowRight: [40, 0], ArrowUp: [0, -40], ArrowDown: [0, 40] };

/**
 * @param {HTMLElement} box
 * @param {HTMLElement} grip
 */
export function makeDraggable(box, grip) {
  /** @param {string[]} place Fractions of the free space, across and down. */
  const put = ([x, y]) => {
    box.classList.add('moved');
    box.style.setProperty('--x', x);
    box.style.setProperty('--y', y);
  };
  /** @type {(left: number, top: number) => void} */
  const moveTo = (left, top) => {
    const area = byId('match').getBoundingClientRect();
    const place = [fraction(left - area.x, area.width - box.offsetWidth), fraction(top - area.y, area.height - box.offsetHeight)];
    put(place);
    remember('chat-place', place.join(' '));
  };
  if (recall('chat-place')) put(recall('chat-place').split(' '));

  let hold = { x: 0, y: 0 };
  // The text field keeps the focus, and so a phone keeps its keyboard.
  grip.addEventListener('mousedown', (event) => event.preventDefault());
  grip.addEventListener('pointerdown', (event) => {
    const { x, y } = box.getBoundingClientRect();
    hold = { x: event.clientX - x, y: event.clientY - y };
    grip.setPointerCapture(event.pointerId);
  });
  grip.addEventListener('pointermove', (event) => {
    if (grip.hasPointerCapture(event.pointerId)) moveTo(event.clientX - hold.x, event.clientY - hold.y);
  });
  grip.addEventListener('keydown', ({ key }) => {
    const { x, y } = box.getBoundingClientRect();
    if (key in nudges) moveTo(x + nudges[key][0], y + nudges[key][1]);
  });
}

/**
 * @param {number} offset
 * @param {number} room
 */
function fraction(offset, room) {
  return Math.max(0, Math.min(1, offset / Math.max(1, room))).toFixed(3);
}
