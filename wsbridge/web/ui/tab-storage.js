// What one tab remembers across a reload. Where site data is blocked or full, that is nothing.

const prefix = 'hovershell.';

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recallInTab(name, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(prefix + name) ?? 'null') ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function rememberInTab(name, value) {
  try {
    sessionStorage.setItem(prefix + name, JSON.stringify(value));
  } catch {
    // The page still has the value, until it is reloaded.
  }
}
