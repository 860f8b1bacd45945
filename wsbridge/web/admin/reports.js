// Players' reports: the list, and one with its evidence.

import { byId, empty, fill, isolated, make } from '../ui/dom.js';
import { tag } from '../ui/widgets.js';
import { run } from './api.js';
import { chatLine } from './chat.js';
import { openOrder } from './order.js';
import { act, ago, listOr, panel, reload, row } from './parts.js';

/**
 * @typedef {object} Report
 * @property {number} id
 * @property {string} time
 * @property {string} reporter
 * @property {string} reported
 * @property {boolean} guest
 * @property {boolean} [gone]
 * @property {string} [address]
 * @property {boolean} banned
 * @property {boolean} muted
 * @property {string} reason
 * @property {string} replay
 * @property {string} [closed]
 * @property {import('./chat.js').Line[]} lines
 */

/** @param {Report} report */
const whom = ({ reported, guest, gone, banned, muted }) => [isolated(reported, 'name'), guest ? tag(gone ? 'left' : 'guest') : '', banned ? tag('banned') : '', muted ? tag('muted') : ''];

/** @param {Report} report */
const origin = ({ reporter, time, closed }) => ['Reported by ', isolated(reporter), ' ', ago(time), ...(closed ? [' · closed ', ago(closed)] : [])];

/** @param {Report} each */
function summary(each) {
  const open = make('a', { className: 'button', href: `#/reports/${each.id}` }, 'Open');
  return row(String(each.id), [...whom(each), make('span', { className: 'reason' }, isolated(each.reason))], origin(each), open);
}

/** @param {Report} shown */
function details(shown) {
  const { reported: name, guest, gone, address, reason, replay, closed, lines } = shown;
  const id = String(shown.id);
  const order = (/** @type {string} */ verb) => () => openOrder({ name, guest, gone, address, report: closed ? '' : id, line: lines.at(-1)?.id }, verb);
  const close = async () => {
    if ((await act('reports close', [id])) && location.hash === `#/reports/${id}`) location.hash = '#/reports';
  };
  const possible = gone ? (address ? ['Mute', 'Ban'] : []) : ['Mute', 'Ban', 'Kick'];
  const orders = possible.map((label) => make('button', { id: `report-${label.toLowerCase()}`, onclick: order(label.toLowerCase()) }, label));
  const card = make(
    'section',
    { className: 'panel stack' },
    make('p', { className: 'subject' }, ...whom(shown)),
    make('blockquote', {}, isolated(reason)),
    make('p', { className: 'detail' }, ...origin(shown)),
    replay
      ? make('a', { id: 'report-replay', className: 'button', href: `../?replay=${replay}`, target: '_blank' }, 'Watch the replay')
      : make('p', { className: 'detail' }, 'There is no replay. A round that is still in play gets one when it ends.'),
    make('div', { className: 'buttons' }, ...orders, closed ? '' : make('button', { id: 'report-close', onclick: close }, 'Close it')),
  );
  return [card, panel('What they said', listOr(lines.map((line) => chatLine(line, order('mute'))), 'They had said nothing lately.'))];
}

const showsClosed = () => byId('report-state').querySelector('[value=closed]:checked') !== null;

byId('report-state').addEventListener('input', () => {
  empty(byId('report-list'));
  reload();
});

/** @type {import('./parts.js').Screen} */
export const reports = {
  async load() {
    const closed = showsClosed();
    /** @type {Report[]} */
    const all = await run('reports list', [], { closed: closed ? 'on' : '' });
    return () => fill(byId('report-list'), [listOr(all.map(summary), closed ? 'No report has been closed.' : 'No report is waiting. Players make one with /report.')]);
  },
};

/** @type {import('./parts.js').Screen} */
export const report = {
  enter: () => empty(byId('report-body')),
  async load(id) {
    const shown = await run('reports show', [id]);
    return () => fill(byId('report-body'), details(shown));
  },
};
