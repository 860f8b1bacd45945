// The server's JSON routes.

import { credentials } from './credentials.js';

/**
 * @typedef {object} Totals
 * @property {number} rating
 * @property {number} games_played
 * @property {number} wins
 * @property {number} kills
 * @property {number} deaths
 */

/** @typedef {Totals & {rank: number, name: string, rated: boolean}} Standing */
/** @typedef {Totals & {game: string, bot_kills: number, bot_deaths: number} & Charts} GameStats */
/** @typedef {{rating_history: ChartPoint[], accuracy_history: ChartPoint[], weapons: {weapon: string, kills: number, bounced: number}[], rivals: Rivalry[]}} Charts */
/** @typedef {{ended: string, rounds: number, value: number}} ChartPoint */
/** @typedef {{name: string, wins: number, losses: number, draws: number, kills: number, deaths: number}} Rivalry */

/**
 * @typedef {object} RecentMatch
 * @property {string} game
 * @property {string} mode
 * @property {string} map
 * @property {string} ended
 * @property {number} place
 * @property {number} players
 * @property {number} team
 * @property {number} kills
 * @property {number} deaths
 * @property {boolean} won
 * @property {boolean} left
 * @property {boolean} draw
 * @property {boolean} cut_short
 * @property {boolean} cooperative
 * @property {boolean} rated
 * @property {number} rating_change
 * @property {string} replay
 */

/** @typedef {{name: string, bot: boolean, joined: string, last_seen?: string, games: GameStats[], recent: RecentMatch[]}} Profile */

/** @typedef {{points: number, milliseconds: number}} RunScore */
/** @typedef {RunScore & {rank: number, name: string, medal: string, detail: string, company: number, ghost: boolean}} Run */
/** @typedef {{day: string, map: string, maps: string[], timed: boolean, medals: (RunScore & {medal: string})[], players: number, runs: Run[], own: Run | null}} Board */
/** @typedef {RunScore & {game: string, mode: string, map: string, medal: string}} Best */

const patienceMilliseconds = 30_000;

/**
 * @param {URLSearchParams} board
 * @returns {Promise<Standing[]>}
 */
export function fetchLeaderboard(board) {
  return request(`api/leaderboard?${board}`);
}

/**
 * @param {boolean} lasting
 * @param {URLSearchParams} board
 * @returns {Promise<Board>}
 */
export function fetchBoard(lasting, board) {
  return request(`api/${lasting ? 'records' : 'daily'}?${board}`);
}

/**
 * @param {string} name
 * @returns {Promise<Best[]>}
 */
export function fetchBests(name) {
  return request(`api/bests/${encodeURIComponent(name)}`);
}

/**
 * @param {string} name
 * @returns {Promise<Profile>}
 */
export function fetchProfile(name) {
  return request(`api/players/${encodeURIComponent(name)}`);
}

/**
 * @param {string} name
 * @returns {Promise<import('../protocol.js').Tournament>}
 */
export function fetchTournament(name) {
  return request(`api/tournaments/${encodeURIComponent(name)}`);
}

/**
 * @param {string} id
 * @returns {Promise<Blob>}
 */
export function fetchReplay(id) {
  return request(`api/replays/${id}`);
}

/** @returns {Promise<unknown>} */
export function fetchOwnData() {
  return request('api/account');
}

/**
 * @param {string} name
 * @returns {Promise<{message: string}>}
 */
export function deleteOwnData(name) {
  return request('api/account', { method: 'DELETE', body: JSON.stringify({ name }) });
}

/**
 * @param {string} name
 * @param {'room' | 'tournament'} of
 * @returns {Promise<string>} In CSV.
 */
export function fetchRounds(name, of) {
  return request(`api/results/${encodeURIComponent(name)}?of=${of}&format=csv`);
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
async function request(path, options) {
  // A proxy may have its own use for Authorization.
  const headers = { 'Hovershell-Token': credentials.token };
  const response = await fetch(path, { ...options, headers, signal: AbortSignal.timeout(patienceMilliseconds) }).catch(({ name }) => {
    throw new Error(name === 'TimeoutError' ? 'The server took too long to answer.' : 'The server cannot be reached.');
  });
  if (response.ok && path.endsWith('format=csv')) return response.text();
  if (response.ok && path.startsWith('api/replays/')) return response.blob();
  // A proxy answers in the server's place with a page of its own.
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  throw new Error(body?.message ?? `The server is not answering properly (HTTP ${response.status}).`, { cause: response.status });
}
