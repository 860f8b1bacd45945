// Hands the player a file.

import { make } from './dom.js';

let href = '';

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function download(name, type, text) {
  URL.revokeObjectURL(href);
  href = URL.createObjectURL(new Blob([text], { type }));
  make('a', { href, download: name }).click();
}
