// The admin's session, and the commands that it runs. They are those of `ssh HOST`, and answer as with --json.

import { recall, remember, watchOtherTabs } from '../ui/storage.js';

/** @typedef {{server: string, name: string, key: string, seconds: number}} Session */

const tokenName = 'admin';
const patienceMilliseconds = 30_000;

/** @type {() => void} */
let onChange = () => {};

export const hasToken = () => recall(tokenName) !== '';

/** @param {() => void} watcher Is called when the session has ended, or another tab has started one. */
export function watchSession(watcher) {
  onChange = watcher;
  watchOtherTabs((name) => name === tokenName && watcher());
}

export function forgetSession() {
  remember(tokenName, '');
  onChange();
}

/** @param {string} link The secret, which this uses up. */
export async function signIn(link) {
  const { token } = await request('POST', 'session', { link });
  remember(tokenName, token);
}

/** @returns {Promise<Session>} */
export function fetchSession() {
  return request('GET', 'session');
}

export async function signOut() {
  await request('DELETE', 'session');
  forgetSession();
}

/**
 * @param {string} command
 * @param {string[]} [args]
 * @param {Record<string, string>} [options] Without their dashes. An empty one is left out.
 * @returns {Promise<any>}
 */
export function run(command, args = [], options = {}) {
  return request('POST', `api/${command.replace(' ', '/')}`, { args, options });
}

/**
 * A refusal is thrown with its code as the cause.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function request(method, path, body) {
  const token = recall(tokenName);
  const headers = { 'Hovershell-Admin': token, 'Content-Type': 'application/json' };
  const response = await fetch(path, { method, headers, body: body && JSON.stringify(body), signal: AbortSignal.timeout(patienceMilliseconds) }).catch(({ name }) => {
    throw new Error(name === 'TimeoutError' ? 'The server took too long to answer.' : 'The server cannot be reached.');
  });
  // A proxy answers in the server's place with a page of its own.
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (answer?.code === 'not_admin' && token && token === recall(tokenName)) forgetSession();
  throw new Error(answer?.message ?? `The server is not answering properly (HTTP ${response.status}).`, { cause: answer?.code });
}
