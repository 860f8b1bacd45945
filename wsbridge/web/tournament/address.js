/**
 * The address of a tournament's page. With watch, a reload goes on following its matches.
 * @param {string} name
 * @param {boolean} [watch]
 */
export function tournamentAddress(name, watch) {
  return `${location.pathname}#/tournament/${encodeURIComponent(name.toLowerCase())}${watch ? '?watch' : ''}`;
}
