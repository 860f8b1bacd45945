// Recent public chat, newest first.

import { byId, empty, fill, isolated, keyed, make, onSubmit, verbatim } from '../ui/dom.js';
import { agrees } from '../ui/notices.js';
import { tag } from '../ui/widgets.js';
import { run } from './api.js';
import { openOrder } from './order.js';
import { act, ago, button, listOr, reload } from './parts.js';

/** @typedef {{id: string, time: string, name: string, guest: boolean, gone?: boolean, address?: string, channel: string, room: string, text: string}} Line */

const linesShown = 100;

/** @param {Line} line */
async function remove({ id, name, text }) {
  if (await agrees(`Take this line of ${verbatim(name)} off every screen? “${verbatim(text)}”`, 'Remove')) act('remove', [id]);
}

/**
 * @param {Line} line
 * @param {() => void} onSpeaker
 */
export function chatLine(line, onSpeaker) {
  const { id, time, name, channel, room, text } = line;
  const speaker = keyed(`speaker ${id}`, make('button', { className: 'plain name', onclick: onSpeaker }, isolated(name)));
  const where = channel === 'direct' ? 'direct message' : channel === 'lobby' ? 'lobby' : room ? isolated(room) : 'private room';
  const about = make('p', { className: 'detail' }, speaker, channel === 'team' ? tag('team') : '', ' · ', where, ' · ', ago(time));
  const removal = keyed(`remove ${id}`, button('Remove', text, () => remove(line)));
  return keyed(id, make('li', { className: 'line' }, make('div', {}, about, make('p', {}, isolated(text))), removal));
}

onSubmit('chat-filter', () => {
  location.hash = `#/chat/${encodeURIComponent(byId('chat-name', HTMLInputElement).value.trim())}`;
  reload();
});

/** @type {import('./parts.js').Screen} */
export const chat = {
  enter(name) {
    byId('chat-name', HTMLInputElement).value = name;
    empty(byId('chat-lines'));
  },
  async load(name) {
    /** @type {Line[]} */
    const lines = await run('chat', name ? [name] : [], { lines: String(linesShown) });
    const rows = lines.reverse().map((line) => chatLine(line, () => openOrder({ name: line.name, guest: line.guest, gone: line.gone, address: line.address, line: line.id })));
    return () => fill(byId('chat-lines'), [listOr(rows, name ? 'They have said nothing in public lately.' : 'Nobody has said anything in public lately.')]);
  },
};
