// What an entrant or the organiser can do, and the questions that go with it.

import { byId, empty, fill, isolated, make, onClose, onSubmit, setText } from '../ui/dom.js';
import { agrees, toast } from '../ui/notices.js';
import { planForm } from './form.js';

/** @type {Record<string, {label: string, warning?: string, no?: string, primary?: boolean}>} */
const wording = {
  enter: { label: 'Enter', primary: true },
  play: { label: 'Go to your match', primary: true },
  start: { label: 'Start it', warning: 'Nobody can enter after the start.', no: 'Not yet', primary: true },
  set: { label: 'Change the options' },
  pause: { label: 'Pause' },
  resume: { label: 'Resume', primary: true },
  award: { label: 'Correct a result' },
  drop: { label: 'Drop an entrant' },
  cancel: { label: 'Cancel the tournament', warning: 'It ends with no winner. This cannot be undone.', no: 'Keep it' },
  withdraw: { label: 'Withdraw', warning: 'You give up every match that you have yet to play, and in a league those that you have played.', no: 'Stay in' },
};

export class Orders {
  /** @type {import('../protocol.js').TournamentStatus | null} */
  bracket = null;
  /** @type {import('../protocol.js').Pairing[] | null} Every match of a league, of which a status has only some. */
  whole = null;
  #session;
  #router;
  #form;
  #onCorrect;

  /**
   * @param {import('../net/session.js').Session} session
   * @param {import('../pages/router.js').Router} router
   * @param {() => void} onCorrect Called when the organiser sets about a correction, and after each.
   */
  constructor(session, router, onCorrect) {
    this.#session = session;
    this.#router = router;
    this.#onCorrect = onCorrect;
    this.#form = planForm('change', session);
    onSubmit('change-form', () => void this.#change());
    // A match that is called must not find a question lying over it.
    session.on('Joined', ({ tournament }) => tournament && document.querySelectorAll('dialog:not(#recovery)').forEach((dialog) => /** @type {HTMLDialogElement} */ (dialog).close()));
  }

  /** Those of the status, over any others that have been fetched. */
  get matches() {
    const live = this.bracket?.tournament?.matches ?? [];
    return this.whole?.map((match) => live[match.number - (live[0]?.number ?? 0)] ?? match) ?? live;
  }

  buttons() {
    return (this.bracket?.orders ?? []).map((order) =>
      make('button', { id: `order-${order}`, className: wording[order].primary ? 'primary' : '', onclick: () => this.#choose(order) }, wording[order].label),
    );
  }

  /**
   * Shows a match or its replays to watch, or to the organiser one to correct.
   * @param {number} number
   */
  async openMatch(number) {
    const match = this.matches.find((each) => each.number === number);
    if (!match) return;
    const caption = `Match ${number}, ${match.title.toLowerCase()}: ${match.progress}.`;
    const watch = () => this.#router.enter({ room: match.room, watch: '1' });
    const { room, replays } = match;
    if (!match.drawn || !this.bracket?.orders.includes('award')) {
      if (replays.length === 0) return room ? watch() : toast(caption);
      return (await pick(caption, [], false, '', match)).answer === 'watch' ? watch() : undefined;
    }
    const question = `${caption} Who ${match.go_on > 1 ? `goes on? Choose up to ${match.go_on}.` : 'won?'} A later match that gets other players by this is played again.`;
    const { answer, players } = await pick(question, match.players.map(({ name }) => name), match.go_on > 1, 'Award the match', match);
    if (answer === 'watch') watch();
    if (answer !== 'yes') return;
    await this.#give({ order: 'award', match: number, players });
    if (this.whole) this.#onCorrect();
  }

  /** @param {string} order */
  async #choose(order) {
    const { name = '', entrants = [], every, state } = this.bracket?.tournament ?? {};
    const { label, warning, no } = wording[order];
    if (order === 'enter' || order === 'play') return this.#router.enter({ tournament: name });
    if (order === 'set') return this.#offerOptions();
    if (order === 'award') {
      this.#onCorrect();
      return toast('Choose the match to correct.');
    }
    if (order === 'drop') {
      const names = entrants.filter(({ dropped }) => !dropped).map((entrant) => entrant.name);
      const { answer, players } = await pick('They forfeit whatever they have yet to play, and in a league what they have played. They cannot enter again.', names, false, 'Drop');
      if (answer === 'yes') await this.#give({ order, players });
    } else if (order === 'cancel' && every) {
      if (await agrees(`${state === 'done' ? 'This result stays.' : warning} It repeats no more.`, label, { no })) await this.#give({ order });
    } else if (!warning || (await agrees(warning, label, { no }))) {
      await this.#give({ order });
    }
  }

  #offerOptions() {
    if (!this.bracket?.tournament) return;
    this.#form.load(this.bracket.tournament);
    setText(byId('change-error'), '');
    byId('change', HTMLDialogElement).showModal();
  }

  async #change() {
    const refusal = await this.#session.ask('ChangeTournament', { plan: /** @type {import('../protocol.js').CreateTournament} */ (this.#form.plan(this.bracket?.tournament?.name ?? '')) });
    if (refusal) setText(byId('change-error'), refusal.message);
    else byId('change', HTMLDialogElement).close();
  }

  /** @param {Partial<import('../protocol.js').OrderTournament>} order */
  async #give(order) {
    const refusal = await this.#session.ask('OrderTournament', { ...order, tournament: this.bracket?.tournament?.name });
    if (refusal) toast(refusal.message);
  }
}

/**
 * Asks for one name, or several.
 * @param {string} question
 * @param {string[]} names
 * @param {boolean} several
 * @param {string} yes The label of the button that agrees, if there is one.
 * @param {import('../protocol.js').Pairing} [match] What there is to watch.
 * @returns {Promise<{answer: string, players: string[]}>}
 */
function pick(question, names, several, yes, match) {
  const dialog = byId('pick', HTMLDialogElement);
  const boxes = names.map((value) => make('input', { type: several ? 'checkbox' : 'radio', name: 'player', value, required: !several }));
  setText(byId('pick-text'), question);
  empty(byId('pick-names')); // no earlier choice may stay ticked
  byId('pick-names').append(...boxes.map((box) => make('label', {}, box, isolated(box.value))));
  Object.assign(byId('pick-yes'), { textContent: yes, hidden: !yes });
  byId('pick-names').hidden = !yes;
  byId('pick-watch').hidden = !match?.room;
  const replays = match?.replays ?? [];
  const label = (/** @type {number} */ i) => (replays.length > 1 ? `Replay of round ${i + 1}` : 'Watch the replay');
  fill(byId('pick-replays'), replays.map((id, i) => make('a', { className: 'button', href: `?replay=${id}` }, label(i))));
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    const closing = onClose(dialog, () => {
      closing.disconnect();
      resolve({ answer: dialog.returnValue, players: boxes.filter(({ checked }) => checked).map(({ value }) => value) });
    });
  });
}
