// The player's settings. The account keeps them, and a copy here serves until it has signed in.

import { recall, remember, watchOtherTabs } from './ui/storage.js';

/** Each setting's values, with their labels. The first is the default. */
export const choices = {
  view: { title: 'View', values: { '3d': '3D', '2d': '2D' } },
  camera: { title: 'Camera', values: { chase: 'Chase', top: 'Top-down' } },
  steering: { title: 'Steering', values: { wasd: 'WASD', hjkl: 'HJKL' } },
  sound: { title: 'Sound', values: { on: 'On', off: 'Off' } },
  motion: { title: 'Motion', values: { system: 'System', reduced: 'Reduced' } },
  chat: { title: 'Match chat', values: { shown: 'Shown', hidden: 'Hidden' } },
  notices: { title: 'Notices', values: { on: 'On', off: 'Off' } },
  alerts: { title: 'Alerts', values: { page: 'In the page', system: 'System' } },
  presence: { title: 'Appear', values: { online: 'Online', offline: 'Offline' } },
  transport: { title: 'Transport', values: { websocket: 'WebSocket', webrtc: 'WebRTC' } },
};

/** @typedef {keyof typeof choices} SettingName */

export const settingNames = /** @type {SettingName[]} */ (Object.keys(choices));

/** @param {SettingName} name The terminal keeps its settings on the same account, and shares the two that the server reads. */
const stored = (name) => (name === 'notices' || name === 'presence' ? name : `web.${name}`);
const storedNames = settingNames.map(stored);
// Marks a change that the account has not confirmed: it was made as a guest, or offline.
const unsaved = 'unsaved.';
const systemMotion = matchMedia('(prefers-reduced-motion: reduce)');

export class Settings {
  /** @type {(() => void)[]} */
  #watchers = [];
  #send;
  /** How many saves the server has yet to answer. */
  #saving = 0;

  /** @param {(setting: import('./protocol.js').Setting) => unknown} send Resolves when the server has answered. */
  constructor(send) {
    this.#send = send;
    watchOtherTabs(() => this.#changed());
    systemMotion.addEventListener('change', () => this.#changed());
  }

  /** @param {SettingName} name */
  get(name) {
    const values = Object.keys(choices[name].values);
    return values.find((value) => value === recall(stored(name))) ?? values[0];
  }

  /**
   * @param {SettingName} name
   * @param {string} value
   */
  set(name, value) {
    remember(stored(name), value);
    remember(unsaved + stored(name), 'yes');
    void this.#save({ name: stored(name), value });
    this.#changed();
  }

  /**
   * Moves a setting to its next value, and says what that is.
   * @param {SettingName} name
   */
  cycle(name) {
    const values = Object.entries(choices[name].values);
    const [value, label] = values[(values.findIndex(([each]) => each === this.get(name)) + 1) % values.length];
    this.set(name, value);
    return `${choices[name].title}: ${label}`;
  }

  /**
   * Takes an account's settings in place of this browser's, but for the changes that it has yet to save.
   * @param {import('./protocol.js').Setting[]} saved
   */
  adopt(saved) {
    for (const name of storedNames) {
      if (recall(unsaved + name)) void this.#save({ name, value: recall(name) });
      else remember(name, saved.find((setting) => setting.name === name)?.value ?? '');
    }
    this.#changed();
  }

  /** @param {import('./protocol.js').Setting} setting As the account now has it, from this browser or another. */
  confirm({ name, value }) {
    if (!storedNames.includes(name)) return;
    if (recall(name) === value) return remember(unsaved + name, '');
    if (recall(unsaved + name) && this.#saving > 0) return;
    remember(unsaved + name, ''); // it was refused, and this one is newer
    remember(name, value);
    this.#changed();
  }

  /** Keeps the changes that were meant for one account from reaching the next. */
  dropUnsaved() {
    for (const name of storedNames) remember(unsaved + name, '');
  }

  /** @param {() => void} watcher Is called now, and after each change. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /** @returns {import('./view.js').ViewSettings} */
  get forView() {
    return {
      view: this.get('view') === '2d' ? '2d' : '3d',
      camera: this.get('camera') === 'top' ? 'top' : 'chase',
      reducedMotion: this.get('motion') === 'reduced' || systemMotion.matches,
    };
  }

  /** @param {import('./protocol.js').Setting} setting */
  async #save(setting) {
    this.#saving++;
    await this.#send(setting);
    this.#saving--;
  }

  #changed() {
    for (const watcher of this.#watchers) watcher();
  }
}
