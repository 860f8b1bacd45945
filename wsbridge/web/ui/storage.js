// What this browser remembers between visits, and shares between its tabs.
//
// Site data may be blocked, missing or full, from the start or at any later write.

const prefix = 'hovershell.';

/** @type {Map<string, string>} What the browser would not take. It stands in until the page closes. */
const memory = new Map();
/** @type {() => void} */
let onUnsaved = () => {};

/** @param {string} name */
export function recall(name) {
  try {
    return memory.get(name) ?? localStorage.getItem(prefix + name) ?? '';
  } catch {
    return '';
  }
}

/**
 * @param {string} name
 * @param {string} value Empty forgets it.
 */
export function remember(name, value) {
  try {
    if (value) localStorage.setItem(prefix + name, value);
    else localStorage.removeItem(prefix + name);
    memory.delete(name);
  } catch {
    memory.set(name, value);
    onUnsaved();
  }
}

/** @param {() => void} watcher Is called when something cannot be saved, and at once if nothing can. */
export function watchUnsaved(watcher) {
  onUnsaved = watcher;
  remember('probe', 'yes');
  remember('probe', '');
}

/** @param {(name: string) => void} watcher Is told what another tab has changed. */
export function watchOtherTabs(watcher) {
  addEventListener('storage', ({ key }) => key?.startsWith(prefix) && watcher(key.slice(prefix.length)));
}
