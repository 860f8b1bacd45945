// Drops a click that was not meant for the control that it lands on.

export const controls = 'button, a[href]';

// About the time that it takes to see a change and hold back a click.
const reactionMilliseconds = 500;

/** @typedef {{control: HTMLElement, meaning: string, box: DOMRect}} Place */

/** @type {Set<Place[]>} Where controls were, which have just moved, gone or changed their meaning. */
const vacated = new Set();
/** @type {Set<Element>} */
const changing = new Set();

/** @param {HTMLElement} control One whose words change while it does the same needs a key. */
export function meaningOf(control) {
  return control.dataset.key ?? control.ariaLabel ?? `${control.textContent} ${control.getAttribute('href')}`;
}

/** @param {HTMLElement} control */
const placeOf = (control) => ({ control, meaning: meaningOf(control), box: control.getBoundingClientRect() });

/**
 * Notes where the controls around an element are, before it changes.
 * @param {Element} element
 */
export function beforeChange(element) {
  // The display around the arena changes on every tick, and moves no control.
  const area = element.closest('dialog[open], #site, #match > .panel, #replay');
  if (!area || changing.has(area)) return;
  changing.add(area);
  const before = [.../** @type {NodeListOf<HTMLElement>} */ (area.querySelectorAll(controls))].map(placeOf);
  queueMicrotask(() => {
    changing.delete(area);
    const changed = before.filter(({ control, meaning, box }) => {
      const now = placeOf(control);
      return box.width > 0 && (now.meaning !== meaning || now.box.x !== box.x || now.box.y !== box.y);
    });
    if (changed.length === 0) return;
    vacated.add(changed);
    document.body.classList.add('settling');
    setTimeout(() => {
      vacated.delete(changed);
      document.body.classList.toggle('settling', vacated.size > 0);
    }, reactionMilliseconds);
  });
}

/**
 * @param {HTMLElement} control
 * @param {MouseEvent} click One that is made with a key has no count and no place.
 */
function isStray(control, { detail, x, y }) {
  if (detail > 1 && !control.closest('.repeats, .pager')) return true;
  return [...vacated].flat().some(({ control: was, meaning, box }) => {
    const aimedAt = detail === 0 ? was === control : x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    return aimedAt && (meaning !== meaningOf(control) || (was !== control && was.isConnected));
  });
}

addEventListener(
  'click',
  (event) => {
    const control = event.target instanceof Element && event.target.closest(controls);
    if (!(control instanceof HTMLElement && isStray(control, event))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);
