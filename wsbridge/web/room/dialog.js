// The room's dialog: sides, people, options and the running score.

import { byId, onClick, onClose, onSubmit, redraw, setHidden, setText, verbatim } from '../ui/dom.js';
import { agrees, showMessage } from '../ui/notices.js';
import { optionLists, settingsOf, valuesOf } from './options.js';
import { drawPeople, sideNames } from './people.js';
import { downloadRounds, scoreHeading, scoreTable } from './score.js';

/** @import { Values } from './options.js' */

/** @type {Record<string, ((player: string) => [question: string, yes: string]) | undefined>} The orders that cannot be undone. */
export const questions = {
  restart: () => ['The round in play ends now, and counts for nobody.', 'Restart the round'],
  owner: (player) => [`The room will belong to ${player}. Only they can give it back.`, 'Make owner'],
  reset: () => ['Everyone starts from nothing. The rounds stay in the download.', 'Clear the score'],
};

/**
 * Says who runs the room, and how long it lasts.
 * @param {import('../protocol.js').RoomStatus} status
 * @param {import('../protocol.js').Joined} joined
 */
function whoRuns({ named, owner, in_charge, locked, kept }, { info, tournament }) {
  if (tournament) return `A match of the tournament ${verbatim(tournament)}.`;
  if (!named && !info?.listed) return 'The room of a challenge, which nobody owns.';
  if (!named) return 'A public room. Make a private one in the lobby to be its owner.';
  if (info?.standing) return 'A standing room, which the admins run.';
  if (!in_charge) return 'It belongs to the first who takes a seat.';
  const who = verbatim(in_charge);
  const runs = owner === in_charge ? `${who} owns it.` : owner ? `${who} stands in for ${verbatim(owner)}.` : `${who} is in charge.`;
  return `${runs}${locked ? ' It is locked.' : ''}${kept ? ' It is kept for a week after use.' : ''}`;
}

/** @param {import('../net/session.js').Session} session */
export function bindRoomDialog(session) {
  const dialog = byId('room', HTMLDialogElement);
  /** @type {Values | null} Chosen here, and not yet sent. */
  let draft = null;
  let inPlay = false;
  const showOptions = optionLists(byId('room-options'), 'room', (options) => {
    draft = options;
    draw();
  });

  /** @param {{message: string} | null} trouble */
  function report(trouble) {
    showMessage(byId('room-error'), trouble?.message ?? '');
    if (trouble) byId('room-error').scrollIntoView({ block: 'nearest' });
    return trouble === null;
  }
  /**
   * @param {string} name
   * @param {Partial<import('../protocol.js').OrderRoom>} [details]
   */
  async function order(name, details) {
    const room = session.joined?.room;
    const [question, yes] = questions[name]?.(verbatim(details?.player ?? '')) ?? [];
    if (question && yes && !((await agrees(question, yes)) && room === session.joined?.room)) return false;
    // A round that is started by hand has the options that the form shows.
    if ((name === 'start' || name === 'restart') && !(await applyDraft())) return false;
    return report(await session.ask('OrderRoom', { ...details, order: name }));
  }

  /** @param {string} name */
  async function challenge(name) {
    if (report(await session.say({ text: `/challenge ${name}` }))) dialog.close();
  }

  /** @returns {Promise<boolean>} */
  async function applyDraft() {
    const sent = draft;
    if (sent && !(await order('set', { options: settingsOf(sent, session.account?.games ?? []) }))) return false;
    if (draft === sent) draft = null;
    draw();
    return true;
  }

  function draw() {
    const { status, joined, account } = session;
    if (!status?.next || !joined || !account) return;
    const own = status.people.find(({ name }) => name === account.name);
    setText(byId('room-title'), `Room ${verbatim(joined.room)}`);
    setText(byId('room-next'), `${status.changed ? 'Next: ' : ''}${status.summary}`);
    setText(byId('room-standing'), whoRuns(status, joined));
    setHidden(byId('room-sides'), !own?.team || joined.tournament !== '');
    sideNames.forEach((side, team) => (byId(`room-${side}`).ariaPressed = String(own?.chosen === team)));
    for (const id of ['room-orders', 'room-form']) setHidden(byId(id), !status.may_order);
    setText(byId('room-start'), inPlay ? 'Restart the round' : 'Start now');
    setText(byId('room-lock'), status.locked ? 'Unlock' : 'Lock');
    showOptions(draft ?? valuesOf(status.next), account.games);
    setHidden(byId('room-set'), draft === null);
    drawPeople(byId('room-people'), status, account.name, (verb, details) => void (verb === 'challenge' ? challenge(details.player) : order(verb, details)));
    setHidden(byId('room-score'), !status.named);
    setHidden(byId('room-reset'), !status.may_own || status.rounds === 0);
    setText(byId('room-rounds'), scoreHeading(status));
    redraw(byId('room-totals'), [status.score, account.name], () => (status.rounds ? [scoreTable(status.score, account.name)] : []));
  }

  for (const side of sideNames) onClick(`room-${side}`, () => void order('side', { side }));
  onClick('room-start', async () => (await order(inPlay ? 'restart' : 'start')) && dialog.close());
  onClick('room-lock', () => void order(session.status?.locked ? 'unlock' : 'lock'));
  onClick('room-reset', () => void order('reset'));
  onClick('room-download', () => void downloadRounds(session.joined?.room ?? '', 'room').then(() => report(null), report));
  onSubmit('room-form', () => void applyDraft());
  onClose(dialog, () => {
    draft = null;
    report(null);
    draw();
  });
  session.on('RoomStatus', draw);
  session.on('Joined', draw);
  session.on('Left', () => dialog.close());
  session.on('State', ({ phase }) => {
    if (inPlay === (phase === 'playing')) return;
    inPlay = !inPlay;
    draw();
  });
}
