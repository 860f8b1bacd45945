// Tells the player the goal and the keys: briefly on arrival, and in full on request.

import { controlAt, keyCap } from '../input/keyboard.js';
import { byId, fill, make, shape } from '../ui/dom.js';
import { modeOf, onlyAsks } from './moment.js';

/** @import { Controls } from '../input/controls.js' */
/** @typedef {[keys: string[], meaning: string]} Hint */

/** @type {(controls: Controls) => Hint[]} */
const pageKeys = (controls) => [
  [['Enter'], 'chat: /team, /msg NAME, /ignore NAME'],
  [['Tab'], 'scores'],
  [['R'], 'ready, rematch, or retry a solo run'],
  [['O'], 'the room: sides, options, running score'],
  [['V'], 'camera, in 3D'],
  [['M'], 'mute'],
  [[controlAt(controls, 'KeyH') ? 'C' : 'H'], 'hide the chat'],
  [['`'], 'debug panel'],
  [['Esc'], 'menu'],
];

const touchScreen = matchMedia('(pointer: coarse)');

/**
 * @param {import('../protocol.js').Joined} joined
 * @param {Controls} controls
 */
export function writeHelp(joined, controls) {
  const goal = modeOf(joined)?.goal ?? '';
  byId('help-goal').textContent = goal;
  /** @type {Hint[]} */
  const keys = onlyAsks(joined) ? [[['Click', '1-9'], 'pick one of the choices under the board']] : gameKeys(controls);
  const touches = touchScreen.matches ? gestures(controls) : [];
  const rows = [...touches, ...keys, ...padKeys(controls), ...pageKeys(controls)];
  fill(byId('help-keys'), rows.flatMap(([caps, meaning]) => [make('dt', {}, ...caps.map(keycap)), make('dd', {}, meaning)]));
  const pieces = joined.rules?.legend.filter(({ mode }) => !mode || mode === joined.info?.mode) ?? [];
  fill(byId('legend'), pieces.map((piece) => make('div', {}, make('dt', {}, picture(piece), piece.name), make('dd', {}, piece.text))));

  // A newcomer needs only the first line of each kind, and each button. The sticks carry their own labels.
  const essentials = [...Map.groupBy(controls.declared, ({ kind, label }) => (kind === 'press' ? label : kind))].filter(([kind]) => kind !== 'toggle');
  /** @type {Hint[]} */
  const brief = [...essentials.flatMap(([, [{ label }]]) => keys.filter(([, meaning]) => meaning === label)), [['?'], 'help']];
  const hints = touchScreen.matches ? touches.filter(([, meaning]) => meaning === 'turn') : brief;
  fill(byId('hints'), [make('li', { className: 'goal' }, goal), ...hints.map(([caps, meaning]) => make('li', {}, ...caps.map(keycap), ` ${meaning}`))]);
}

/** @param {import('../protocol.js').Piece} piece */
function picture({ width, height, picture: pixels }) {
  const side = Math.max(width, height, 5);
  const svg = shape('svg', { viewBox: `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`, 'aria-hidden': 'true', 'shape-rendering': 'crispEdges' });
  svg.append(...pixels.map(({ x, y, color }) => shape('rect', { x, y, width: 1, height: 1, fill: color })));
  return svg;
}

/**
 * @param {Controls} controls
 * @returns {Hint[]}
 */
function padKeys(controls) {
  if (controls.declared.length === 0) return [];
  const buttons = Object.entries({ RT: controls.trigger, LT: controls.extras.at(0) }).flatMap(([cap, control]) => (control ? [`${cap} ${control.label}`] : []));
  return [[['Gamepad'], [controls.has('aim') ? 'sticks drive and aim' : 'stick steers', ...buttons, 'Start scores or ready'].join(', ')]];
}

/** @param {string} cap */
function keycap(cap) {
  return make('kbd', {}, cap);
}

/**
 * @param {Controls} controls
 * @returns {Hint[]} One for each label.
 */
function gameKeys(controls) {
  // Where keys act while held, letting go is how to stop.
  const useful = controls.declared.filter(({ kind, x, y }) => kind !== 'drive' || x !== 0 || y !== 0);
  return [...Map.groupBy(useful, ({ label }) => label)].map(([label, group]) => {
    const caps = group[0].keys.flatMap((_, i) => group.flatMap(({ keys }) => keys.slice(i, i + 1))).map(keyCap);
    if (group[0].kind === 'aim') caps.unshift('Mouse');
    if (controls.trigger?.label === label) caps.unshift('Click');
    if (controls.extras.at(0)?.label === label) caps.push('Right click');
    return [caps, label];
  });
}

/**
 * @param {Controls} controls
 * @returns {Hint[]}
 */
function gestures(controls) {
  /** @type {Hint[]} */
  const hints = controls.has('turn') ? [[['Swipe'], 'turn']] : controls.has('drive') ? [[['Left thumb'], 'drive']] : [];
  if (controls.trigger) hints.push([['Right thumb'], controls.has('aim') ? 'aim and fire' : controls.trigger.label]);
  return hints;
}
