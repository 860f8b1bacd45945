// Fetches the modules of games' own views.

/** @import { CreateView } from './view.js' */

/** @type {Map<string, CreateView>} The views that have loaded, by their addresses. */
export const loadedViews = new Map();
/** @type {Map<string, number>} */
const failures = new Map();

/**
 * @param {string} address Relative to the page.
 * @returns {Promise<CreateView>}
 */
export async function loadView(address) {
  const url = new URL(address, document.baseURI);
  const failed = failures.get(address) ?? 0;
  // A browser remembers that an import failed, and tries again only at another address.
  if (failed > 0) url.searchParams.set('retry', String(failed));
  try {
    const { createView } = await import(url.href);
    loadedViews.set(address, createView);
    return createView;
  } catch (error) {
    failures.set(address, failed + 1);
    throw error;
  }
}

/** Loads the view that the server expects the page to need, so that it is ready with the first state. */
export function preloadView() {
  const address = document.querySelector('link[rel=modulepreload]')?.getAttribute('href');
  if (address) loadView(address).catch(() => {}); // a stage tries again, and tells the player
}
