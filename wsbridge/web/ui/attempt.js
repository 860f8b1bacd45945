/**
 * Uses something that a browser may lack or forbid, and that the page can do without.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined} Undefined if it threw.
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
