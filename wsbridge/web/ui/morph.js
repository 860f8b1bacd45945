// Makes the elements on the page match newly built ones. Those that stay keep their focus, scroll position and typed text.

import { controls, meaningOf } from './clicks.js';

const handlers = /** @type {const} */ (['onclick', 'oninput', 'onchange']);

/** @param {Node} node Nodes with one identity are paired in order. */
function identityOf(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  if (node instanceof HTMLOptionElement || (node instanceof HTMLInputElement && /radio|checkbox/.test(node.type))) return `${node.nodeName} ${node.value}`;
  return `${node.nodeName} ${node.matches(controls) ? meaningOf(node) : (node.dataset.key ?? node.id)}`;
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function morph(parent, wanted) {
  const spare = Map.groupBy(parent.childNodes, identityOf);
  const kept = wanted.map((model) => update(spare.get(identityOf(model))?.shift(), model));
  for (const nodes of spare.values()) for (const node of nodes) node.remove();
  kept.forEach((node, i) => parent.childNodes[i] === node || parent.insertBefore(node, parent.childNodes[i] ?? null));
}

/**
 * @param {Node | undefined} node
 * @param {Node} model
 */
function update(node, model) {
  if (!node) return model;
  if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
  if (!(node instanceof Element && model instanceof Element)) return node;
  const [old, built] = /** @type {HTMLElement[]} */ ([node, model]);
  for (const name of new Set([...old.getAttributeNames(), ...built.getAttributeNames()])) {
    const value = built.getAttribute(name);
    if (value === old.getAttribute(name) || (name === 'tabindex' && old === document.activeElement)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === 'style') old.style.cssText = value; // the page's policy forbids setting the attribute
    else old.setAttribute(name, value);
  }
  for (const name of handlers) Object.assign(old, { [name]: built[name] });
  morph(old, [...built.childNodes]);
  return old;
}

/**
 * Makes a change that may remove the focused element. The focus then goes to the control that means
 * the same, or else to what held it, from where Tab and Escape work as before.
 * @param {Element} element
 * @param {() => void} change
 */
export function keepingFocus(element, change) {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement && element.contains(focused))) return change();
  const holders = [];
  for (let holder = focused.parentElement; holder; holder = holder.parentElement) holders.push(holder);
  change();
  const usable = (/** @type {HTMLElement} */ each) => each.checkVisibility() && !each.closest('[inert]');
  const twins = [.../** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll(controls))].filter((each) => meaningOf(each) === meaningOf(focused));
  const heir = [focused, ...twins, ...holders].find(usable);
  if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
  heir?.focus({ preventScroll: true });
}
