// What a tutorial asks of the player now, with the controls that they are using.

import { keyCap } from '../input/keyboard.js';
import { byId, make, redraw } from '../ui/dom.js';
import { announce } from './cues.js';

/** @import { Controls } from '../input/controls.js' */

/**
 * @param {string} text The game's, in which "{label}" stands for the controls with that label.
 * @param {Controls} controls
 */
export function drawLesson(text, controls) {
  const parts = text.split(/\{([^{}]+)\}/).map((part, i) => (i % 2 ? nameOf(part, controls) : part));
  redraw(byId('lesson'), parts, () => {
    if (text) announce(parts.join(''));
    return parts.flatMap((part, i) => (i % 2 ? [make('b', {}, part)] : part ? [make('span', {}, part)] : []));
  });
}

/** @type {(label: string, controls: Controls) => string} */
function nameOf(label, controls) {
  const group = controls.declared.filter((control) => control.label === label);
  const [first] = group;
  if (!first) return label;
  const keys = group.map((control) => keyCap(control.keys[0])).join(' ');
  const extra = controls.extras.indexOf(first);
  const role = first === controls.trigger ? 'trigger' : extra === 0 ? 'extra' : first.kind;
  /** @type {Record<Controls['device'], Record<string, string | undefined>>} */
  const names = {
    keys: { aim: `the mouse or ${keys}`, trigger: `${keys} or a click`, extra: `${keys} or a right click` },
    touch: { drive: 'your left thumb', turn: 'a swipe', aim: 'a drag of your right thumb', trigger: 'your right thumb', extra: `the ${label} button`, press: `the ${label} button` },
    pad: { drive: 'the left stick', turn: 'the left stick', aim: 'the right stick', trigger: 'RT or A', extra: 'LT or B', press: extra === 1 ? 'X' : keys, toggle: 'Y' },
  };
  return names[controls.device][role] ?? keys;
}
