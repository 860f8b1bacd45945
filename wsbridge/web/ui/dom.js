// Finding, making and redrawing elements. Text only ever becomes text nodes.

import { beforeChange } from './clicks.js';
import { keepingFocus, morph } from './morph.js';

/** @typedef {Node | string} Child */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new TypeError(`#${id} is missing, or of the wrong kind`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * A player's words, isolated so that right-to-left text cannot reorder its neighbours, and never translated.
 * @param {string} text
 * @param {string} [className]
 * @param {string} [color]
 */
export function isolated(text, className = '', color = '') {
  const element = make('bdi', { className, translate: false }, text);
  element.style.color = color;
  return element;
}

/**
 * Marks a player's words within a sentence, for setText, toast and agrees to isolate.
 * @param {string} words
 */
export const verbatim = (words) => `\u2068${words}\u2069`;

/** @param {string} text Its verbatim parts become elements. */
function sentence(text) {
  return text.split(/\u2068(.*?)\u2069/).flatMap((part, i) => (i % 2 ? isolated(part) : part || []));
}

/**
 * Tells a redraw which element is which, where their order or their words may change.
 * @template {HTMLElement} T
 * @param {string | number} key
 * @param {T} element
 */
export function keyed(key, element) {
  element.dataset.key = String(key);
  return element;
}

/**
 * @param {Element} element
 * @param {() => void} change
 */
function alter(element, change) {
  beforeChange(element);
  keepingFocus(element, change);
}

/**
 * Writes only a change, which spares the layout and keeps screen readers quiet.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text.replace(/[\u2068\u2069]/g, '')) fill(element, sentence(text));
}

/**
 * @param {HTMLElement} element
 * @param {boolean} hidden
 */
export function setHidden(element, hidden) {
  if (element.hidden !== hidden) alter(element, () => (element.hidden = hidden));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Gives an element these children. One that it already has is updated in place and the new one is
 * dropped, so keep no reference to a child, and give it handlers as properties such as onclick.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  drawnFrom.delete(element);
  const nodes = children.flatMap((child) => (typeof child !== 'string' ? child : child ? new Text(child) : []));
  alter(element, () => morph(element, nodes));
}

/**
 * Fills an element if the data that it shows has changed.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} build
 */
export function redraw(element, data, build) {
  const key = JSON.stringify(data ?? null);
  if (drawnFrom.get(element) === key) return;
  fill(element, build());
  drawnFrom.set(element, key);
}

/** @param {Element} element */
export function empty(element) {
  fill(element, []);
}

/**
 * Keeps one child for each key, in order of arrival. While the mouse is over the list, a row that
 * has gone keeps its place, so that no other moves under the pointer.
 * @param {HTMLElement} list
 * @param {string[]} keys
 * @param {(key: string) => HTMLElement} build
 * @returns {HTMLElement[]} The child of each key.
 */
export function syncList(list, keys, build) {
  const rows = () => /** @type {HTMLElement[]} */ ([...list.children]);
  const byKey = new Map(rows().map((row) => [row.dataset.key, row]));
  const wanted = new Set(keys);
  const sweep = () => rows().forEach((row) => row.inert && row.remove());
  list.onpointerleave = () => alter(list, sweep);
  alter(list, () => {
    for (const row of rows()) row.inert = !wanted.has(row.dataset.key ?? '');
    for (const key of wanted) if (!byKey.has(key)) byKey.set(key, list.appendChild(keyed(key, build(key))));
    if (!list.matches(':hover') || matchMedia('(pointer: coarse)').matches) sweep();
  });
  return keys.map((key) => /** @type {HTMLElement} */ (byKey.get(key)));
}

/**
 * Calls handle as a dialog closes. Its own event comes a frame later, when it may be open again and in use.
 * @param {HTMLDialogElement} dialog
 * @param {() => void} handle
 */
export function onClose(dialog, handle) {
  const observer = new MutationObserver(() => dialog.open || handle());
  observer.observe(dialog, { attributeFilter: ['open'] });
  return observer;
}

/**
 * @param {string} id
 * @param {(event: SubmitEvent) => void} handle
 */
export function onSubmit(id, handle) {
  byId(id, HTMLFormElement).addEventListener('submit', (event) => {
    event.preventDefault();
    handle(event);
  });
}

/**
 * @param {string} id
 * @param {() => void} handle
 */
export function onClick(id, handle) {
  byId(id).addEventListener('click', handle);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
