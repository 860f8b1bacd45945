// The player's settings. The account keeps them, and a copy here serves until it has signed in.

import { recall, remember } from './ui/storage.js';

/** Each setting's values, with their labels. The first is the default. */
export const choices = {
  view: { title: 'View', values: { '3d': '3D', '2d': '2D' } },
  camera: { title: 'Camera', values: { chase: 'Chase', top: 'Top-down' } },
  sound: { title: 'Sound', values: { on: 'On', off: 'Off' } },
  motion: { title: 'Motion', values: { system: 'System', reduced: 'Reduced' } },
  chat: { title: 'Match chat', values: { shown: 'Shown', hidden: 'Hidden' } },
  transport: { title: 'Transport', values: { websocket: 'WebSocket', webrtc: 'WebRTC' } },
};

/** @typedef {keyof typeof choices} SettingName */

export const settingNames = /** @type {SettingName[]} */ (Object.keys(choices));

// The terminal keeps its settings on the same account.
const prefix = 'web.';
const systemMotion = matchMedia('(prefers-reduced-motion: reduce)');

export class Settings {
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {Map<string, string>} Changes that no Welcome has shown yet: they may have been made offline. */
  #unconfirmed = new Map();
  #save;

  /** @param {(setting: import('./protocol.js').Setting) => void} save */
  constructor(save) {
    this.#save = save;
    systemMotion.addEventListener('change', () => this.#changed());
  }

  /** @param {SettingName} name */
  get(name) {
    const values = Object.keys(choices[name].values);
    return values.find((value) => value === recall(prefix + name)) ?? values[0];
  }

  /**
   * @param {SettingName} name
   * @param {string} value
   */
  set(name, value) {
    remember(prefix + name, value);
    this.#unconfirmed.set(prefix + name, value);
    this.#save({ name: prefix + name, value });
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

  /** @param {import('./protocol.js').Setting[]} saved An account's settings. */
  adopt(saved) {
    for (const { name, value } of saved) {
      if (this.#unconfirmed.get(name) === value) this.#unconfirmed.delete(name);
      if (name.startsWith(prefix) && !this.#unconfirmed.has(name)) remember(name, value);
    }
    for (const [name, value] of this.#unconfirmed) this.#save({ name, value });
    this.#changed();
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

  #changed() {
    for (const watcher of this.#watchers) watcher();
  }
}
