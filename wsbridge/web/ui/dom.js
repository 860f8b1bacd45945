// Finding and making elements. Text only ever becomes text nodes.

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
 * A player's words, isolated so that right-to-left text cannot reorder its neighbours.
 * @param {string} text
 * @param {string} [className]
 * @param {string} [color]
 */
export function isolated(text, className = '', color = '') {
  const element = make('bdi', { className }, text);
  element.style.color = color;
  return element;
}

/**
 * Writes only a change, which spares the layout and keeps screen readers quiet.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds an element's children if the data that they show has changed.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} build
 */
export function redraw(element, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...build());
}

/**
 * Removes an element's children, so that the next redraw builds them whatever its data.
 * @param {Element} element
 */
export function empty(element) {
  drawnFrom.delete(element);
  element.replaceChildren();
}

/**
 * Keeps one child for each key, in order of arrival, so that a live list never moves the
 * focus or the row under the pointer.
 * @param {Element} list
 * @param {string[]} keys
 * @param {(key: string) => HTMLElement} build
 * @returns {HTMLElement[]} The child of each key.
 */
export function syncList(list, keys, build) {
  const rows = /** @type {HTMLElement[]} */ ([...list.children]);
  for (const row of rows) if (!keys.includes(row.dataset.key ?? '')) row.remove();
  return keys.map((key) => {
    const row = rows.find(({ dataset }) => dataset.key === key) ?? list.appendChild(build(key));
    row.dataset.key = key;
    return row;
  });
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
