// The browser's secret, which all its tabs share.
//
// The browser makes the secret itself, and stores it before asking for an account. So a lost
// answer, a reload or a second tab all lead to the same account.
//
// A server may not know a real token for a while, as when its host restores the wrong backup.
// So one that is refused is kept, and tried again on each connection.

import { recall, remember, watchOtherTabs } from '../ui/storage.js';

// Tabs see each other's writes late, so the secret is made well before a name is given. It is not sent until then.
function prepare() {
  if (!credentials.token && !recall('next-token')) remember('next-token', crypto.getRandomValues(new BigUint64Array(3)).join('-'));
}

export const credentials = {
  /** Empty until the server has said that it belongs to an account, and while the server refuses it. */
  get token() {
    return this.refused ? '' : recall('token');
  },

  get refused() {
    return recall('token') !== '' && recall('token') === recall('refused-token');
  },

  /** What to sign in with, best first. The second was refused before the player chose another account. */
  get candidates() {
    return [recall('token'), recall('former-token')].filter(Boolean);
  },

  get forHello() {
    return { token: this.token, new_token: recall('new-token') };
  },

  get forSignUp() {
    prepare();
    if (!this.token && !recall('new-token')) remember('new-token', recall('next-token'));
    return this.forHello;
  },

  /** @param {string} token From a Welcome. One that works is never replaced, since its account would be lost. */
  keep(token) {
    if (this.refused && token !== recall('token')) remember('former-token', recall('token'));
    if (!this.token) remember('token', token);
    for (const name of ['refused-token', 'new-token', 'next-token']) remember(name, '');
  },

  /** @param {string} token */
  noteRefusal(token) {
    if (token === recall('token')) remember('refused-token', token);
    prepare();
  },

  forget() {
    for (const name of ['token', 'former-token']) remember(name, '');
    prepare();
  },

  /** @param {() => void} watcher Is called when another tab signs in or out. */
  watch(watcher) {
    watchOtherTabs((name) => ['token', 'refused-token'].includes(name) && watcher());
  },
};

prepare();
