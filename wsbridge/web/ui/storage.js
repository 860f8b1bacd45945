// What this browser remembers between visits, and shares between its tabs.

const prefix = 'hovershell.';

/** @returns {Storage | null} Null where site data is blocked, which makes even looking throw. */
function open() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

const storage = open();
/** @type {Map<string, string>} Stands in until the page closes. */
const memory = new Map();

export const lasting = storage !== null;

/** @param {string} name */
export function recall(name) {
  return (storage ? storage.getItem(prefix + name) : memory.get(name)) ?? '';
}

/**
 * @param {string} name
 * @param {string} value Empty forgets it.
 */
export function remember(name, value) {
  if (!storage) memory.set(name, value);
  else if (value) storage.setItem(prefix + name, value);
  else storage.removeItem(prefix + name);
}

/** @param {(name: string) => void} watcher Is told what another tab has changed. */
export function watchOtherTabs(watcher) {
  addEventListener('storage', ({ key }) => key?.startsWith(prefix) && watcher(key.slice(prefix.length)));
}
