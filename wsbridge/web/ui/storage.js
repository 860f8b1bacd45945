// What this browser remembers between visits.

const prefix = 'hovershell.';

/** @param {string} name */
export function recall(name) {
  return localStorage.getItem(prefix + name) ?? '';
}

/**
 * @param {string} name
 * @param {string} value Empty forgets it.
 */
export function remember(name, value) {
  if (value) localStorage.setItem(prefix + name, value);
  else localStorage.removeItem(prefix + name);
}
