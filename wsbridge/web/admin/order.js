// The dialog in which an admin mutes, bans, kicks or renames someone.

import { byId, onClick, onSubmit, setHidden, setText, verbatim } from '../ui/dom.js';
import { agrees, showMessage, toast } from '../ui/notices.js';
import { run } from './api.js';
import { act, reload } from './parts.js';

/** @import { Connection } from './now.js' */

/** @type {Record<string, string>} */
const effects = {
  mute: 'They can play, but not chat, call or challenge.',
  ban: 'They are put out and kept out, and their lines leave every screen.',
  kick: 'They are put out, and may come back at once.',
  rename: 'Their account gets another name.',
};
/** @type {Record<string, string>} */
const lengths = { '1h': 'for an hour', '1d': 'for a day', '1w': 'for a week', '': 'for good' };

const dialog = byId('order', HTMLDialogElement);
const form = byId('order-form', HTMLFormElement);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const isAddress = (/** @type {string} */ target) => /^\d+(\.\d+){3}(\/\d+)?$|:/.test(target);

/**
 * @typedef {object} Subject
 * @property {string} name
 * @property {boolean} [guest]
 * @property {boolean} [gone] Their name no longer leads to them, and may be someone else's.
 * @property {string} [address]
 * @property {string} [report] The number of one that is open about them.
 * @property {string} [line] The ID of any line of theirs.
 */

/** @type {Subject} */
let subject = { name: '' };

/**
 * @param {Subject} about With no name, the admin types one.
 * @param {string} [verb]
 */
export async function openOrder(about, verb = 'mute') {
  subject = about;
  form.reset();
  field('verb').value = verb;
  field('newcomers').checked = Boolean(about.guest);
  setText(byId('order-title'), about.name ? verbatim(about.name) : 'Ban or mute');
  byId('order-chat', HTMLAnchorElement).href = `#/chat/${encodeURIComponent(about.name)}`;
  setHidden(byId('order-chat'), !about.name || Boolean(about.gone));
  setHidden(byId('order-erase'), !about.line);
  setHidden(byId('order-closes'), !about.report);
  field('who').value = about.gone ? (about.address ?? '') : about.name;
  aim();
  dialog.showModal();
  // Only an account's name is theirs alone. The server has said all that it knows of a guest.
  if (!about.name || about.address || about.guest || about.gone) return;
  /** @type {Connection[]} */
  const online = await run('who').catch(() => []);
  about.address = online.find(({ name }) => name === about.name)?.address;
  if (subject === about) aim();
}

/** A guest has no account to ban, so a ban goes to their address. Only a ban or a mute can go to one. */
function aim() {
  const verb = field('verb').value;
  const { guest, gone, address } = subject;
  const name = gone ? '' : subject.name;
  const byAddress = verb === 'ban' || (gone && verb === 'mute');
  if (address && guest && byAddress && field('who').value === name) field('who').value = address;
  if (!byAddress && field('who').value === address) field('who').value = name;
  describe();
}

function absence() {
  if (!subject.gone) return '';
  return subject.address ? 'They have left, so only their address leads to them. ' : 'They have gone, and their address is not known. ';
}

function describe() {
  const [verb, target] = [field('verb').value, field('who').value.trim()];
  const lasts = verb === 'ban' || verb === 'mute';
  const wide = lasts && isAddress(target);
  setText(byId('order-effect'), absence() + effects[verb] + (wide ? ` This covers ${field('newcomers').checked ? 'guests and new accounts' : 'everyone'} at the address.` : ''));
  setHidden(byId('order-length'), !lasts);
  setHidden(byId('order-newcomers'), !wide);
  setHidden(byId('order-name'), verb !== 'rename');
  field('newName').required = verb === 'rename';
  setHidden(byId('order-swap'), !lasts || !subject.address || Boolean(subject.gone));
  setText(byId('order-swap'), target === subject.address ? 'By name' : 'By address');
  setText(byId('order-give'), `${verb[0].toUpperCase()}${verb.slice(1)} ${lasts ? lengths[field('period').value] : 'now'}`);
  showMessage(byId('order-refusal'), '');
}

/** @returns {Promise<string>} What was done. */
async function give() {
  const [verb, target, { report }] = [field('verb').value, field('who').value.trim(), subject];
  const closes = report && field('closes').checked;
  /** @type {Record<string, string>} */
  const options = { reason: field('reason').value };
  if (!byId('order-length').hidden) options.for = field('period').value;
  if (!byId('order-newcomers').hidden && field('newcomers').checked) options.newcomers = 'on';
  const outcome = byId('order-give').textContent ?? '';
  const { done } = await run(verb, verb === 'rename' ? [target, field('newName').value] : [target], options);
  if (!closes) return done;
  try {
    await run('reports close', [report], { reason: outcome });
  } catch (error) {
    return `${done} (The report is still open: ${/** @type {Error} */ (error).message})`;
  }
  location.hash = '#/reports';
  return `The report is closed. ${done}`;
}

form.addEventListener('input', ({ target }) => (target instanceof HTMLInputElement && target.name === 'verb' ? aim() : describe()));
onClick('order-chat', () => dialog.close());
onClick('order-erase', async () => {
  const { name, line = '' } = subject;
  if (await agrees(`Take every line of ${verbatim(name)} off every screen?`, 'Remove all')) act('remove', [line], { all: 'on' });
});
onClick('order-swap', () => {
  field('who').value = field('who').value === subject.address ? subject.name : (subject.address ?? '');
  describe();
});
onSubmit('order-form', async () => {
  const button = byId('order-give', HTMLButtonElement);
  button.disabled = true;
  try {
    const done = await give();
    dialog.close();
    toast(done);
    reload();
  } catch (error) {
    showMessage(byId('order-refusal'), /** @type {Error} */ (error).message);
  }
  button.disabled = false;
});
