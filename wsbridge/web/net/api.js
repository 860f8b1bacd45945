// The server's read-only JSON.

/**
 * @typedef {object} Totals
 * @property {number} rating
 * @property {number} games_played
 * @property {number} wins
 * @property {number} kills
 * @property {number} deaths
 */

/** @typedef {Totals & {rank: number, name: string, rated: boolean}} Standing */
/** @typedef {Totals & {game: string, bot_kills: number}} GameStats */

/**
 * @typedef {object} RecentMatch
 * @property {string} game
 * @property {string} mode
 * @property {string} map
 * @property {string} ended
 * @property {number} place
 * @property {number} players
 * @property {number} kills
 * @property {number} deaths
 * @property {boolean} won
 * @property {boolean} left
 * @property {boolean} draw
 * @property {boolean} cut_short
 * @property {boolean} rated
 * @property {number} rating_change
 */

/** @typedef {{name: string, bot: boolean, joined: string, last_seen: string, games: GameStats[], recent: RecentMatch[]}} Profile */

/**
 * @param {{game: string, period: string, bots: string}} board
 * @returns {Promise<Standing[]>}
 */
export function fetchLeaderboard(board) {
  return get(`api/leaderboard?${new URLSearchParams({ ...board, limit: '50' })}`);
}

/**
 * @param {string} name
 * @returns {Promise<Profile>}
 */
export function fetchProfile(name) {
  return get(`api/players/${encodeURIComponent(name)}`);
}

/** @param {string} path */
async function get(path) {
  const response = await fetch(path);
  const body = await response.json();
  if (!response.ok) throw new Error(body.message);
  return body;
}
