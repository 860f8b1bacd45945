// Where the browser is, as one value, and its address. Nothing else reads or writes an address.

/**
 * A page, or with the page `match` something to join: `game` and `room`, `tournament` or `replay` in its query.
 * @typedef {object} Place
 * @property {string} page The id of its element.
 * @property {string} name Of the player or tournament that it shows.
 * @property {Query} query
 */
/** @typedef {Record<string, string>} Query */

/**
 * @param {string} page
 * @param {string} [name]
 * @param {Query} [query]
 * @returns {Place}
 */
export function pagePlace(page, name = '', query = {}) {
  return { page, name: page === 'tournament' ? name.toLowerCase() : name, query };
}

/** @param {Query} query With no room, it is a quick match. */
export const matchPlace = (query) => pagePlace('match', '', { ...(!leadsToMatch(query) && { game: '' }), ...query });

/** @param {Query} query */
const leadsToMatch = (query) => ['game', 'room', 'watch', 'tournament', 'replay'].some((key) => key in query);

/**
 * The pages that are in the query, each under a key, since a chat program that unfolds a link never sends its hash.
 * @type {Record<string, string>}
 */
const queryKeys = { player: 'player', tournament: 'bracket' };

/** @param {string} text Drops what a sentence has put after a link. A room's name may end in a hyphen. */
const unpunctuated = (text) => text.replace(/[^\p{L}\p{N}-]+$/u, '');

/** @param {string} text A player's name may itself end in punctuation, so their page has to ask the server. */
function readQuery(text) {
  const entries = [...new URLSearchParams(text.replace(/&(amp(;|%3B))+/gi, '&').replace(/&+$/, ''))];
  return Object.fromEntries(entries.slice(0, -1).concat(entries.slice(-1).map(([key, value]) => [unpunctuated(key), key === 'player' ? value : unpunctuated(value)])));
}

/**
 * A page's hash counts ahead of a query, since a link to a page that is opened in a new tab inherits the query.
 * @param {string} address A whole one, or a link's href.
 * @returns {Place}
 */
export function placeAt(address) {
  const [, search = '', path, params = ''] = /^[^?#]*(?:\?([^#]*))?(?:#\/([^?]*)(?:\?(.*))?)?/.exec(address.replace(/&(quot|gt);\W*$/, '')) ?? [];
  const query = readQuery(path === undefined ? search : params);
  if (path === undefined) return leadsToMatch(query) && !(query.bracket && 'watch' in query) ? matchPlace(query) : pageInQuery(query);
  // Unlike decodeURIComponent, this takes a broken escape.
  const [first, name = ''] = path.split('/').map((part) => new URLSearchParams(`=${part.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '');
  const page = unpunctuated(first);
  return pagePlace(page === 'match' || !page ? 'front' : page, page === 'player' ? name : unpunctuated(name), query);
}

/** @param {Query} query */
function pageInQuery(query) {
  const [page, key] = Object.entries(queryKeys).find(([, each]) => query[each]) ?? [];
  return page && key ? pagePlace(page, query[key], 'watch' in query ? { watch: query.watch } : {}) : pagePlace('front');
}

/**
 * Returns an href. Its last character is escaped unless it is a letter or a digit, since chat programs would cut it off.
 * @param {Place} place
 */
export function addressOf({ page, name, query }) {
  const key = name && Object.hasOwn(queryKeys, page) && queryKeys[page];
  const search = String(new URLSearchParams({ ...(key && { [key]: name }), ...query })).replaceAll('%3A', ':');
  const path = page === 'match' || key ? '' : `#/${page}${name && `/${encodeURIComponent(name)}`}`;
  return `${path}${search && `?${search}`}`.replace(/[-_.!~*'():]$/, (last) => `%${last.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** @param {string} name */
export const playerAddress = (name) => addressOf(pagePlace('player', name));
