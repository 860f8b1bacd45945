// The browser's one secret, which all its tabs share.
//
// The browser makes the secret itself, and stores it before asking for an account. So a lost
// answer, a reload or a second tab all lead to the same account.

import { recall, remember, watchOtherTabs } from '../ui/storage.js';

export const credentials = {
  /** Empty until the server has said that it belongs to an account. */
  get token() {
    return recall('token');
  },

  get forHello() {
    return { token: this.token, new_token: recall('new-token') };
  },

  get forSignUp() {
    if (!this.token && !recall('new-token')) remember('new-token', crypto.getRandomValues(new BigUint64Array(3)).join('-'));
    return this.forHello;
  },

  /** @param {string} token From a Welcome. One that is stored is never replaced, since its account would be lost. */
  keep(token) {
    if (!this.token) remember('token', token);
    remember('new-token', '');
  },

  forget() {
    remember('token', '');
  },

  /** @param {() => void} watcher Is called when another tab signs in or out. */
  watch(watcher) {
    watchOtherTabs((name) => name === 'token' && watcher());
  },
};
