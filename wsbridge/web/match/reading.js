// Gives a screen reader the text on the board: all of it to browse, and what is new to hear.

import { byId, make, redraw, setText } from '../ui/dom.js';

// A counter that changes on every tick would drown all else.
const pauseMilliseconds = 1000;

/** @type {string[]} */
let read = [];
/** @type {string[]} */
let newest = [];
let pausing = false;

/** @param {import('../protocol.js').Label[]} labels */
export function readLabels(labels) {
  newest = labels.map(({ text }) => text);
  if (!pausing) catchUp();
}

function catchUp() {
  pausing = newest.join('\n') !== read.join('\n');
  if (!pausing) return;
  setTimeout(catchUp, pauseMilliseconds);
  redraw(byId('board-text'), newest, () => newest.map((text) => make('li', { dir: 'auto' }, text)));
  setText(byId('board-news'), newest.filter((text) => !read.includes(text)).join('. '));
  read = newest;
}
