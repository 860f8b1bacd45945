// Hands the player a file.

import { make } from './dom.js';

let href = '';

/**
 * @param {string} name
 * @param {string} type
 * @param {string | Blob} content
 */
export function download(name, type, content) {
  URL.revokeObjectURL(href);
  href = URL.createObjectURL(new Blob([content], { type }));
  make('a', { href, download: name }).click();
}
