// The room's dialog: sides, people, options and the running score.

import { byId, onClick, onSubmit, redraw, setText } from '../ui/dom.js';
import { agrees } from '../ui/notices.js';
import { optionLists, settingsOf, valuesOf } from './options.js';
import { drawPeople, sideNames } from './people.js';
import { downloadRounds, scoreHeading, scoreTable } from './score.js';

/** @import { Values } from './options.js' */

/**
 * Says who runs the room, and how long it lasts.
 * @param {import('../protocol.js').RoomStatus} status
 * @param {import('../protocol.js').Joined} joined
 */
function whoRuns({ named, owner, in_charge, locked, kept }, { info, tournament }) {
  if (tournament) return `A match of the tournament ${tournament}.`;
  if (!named) return 'A public room. Make a private one in the lobby to be its owner.';
  if (info?.standing) return 'A standing room, which the admins run.';
  if (!in_charge) return 'It belongs to the first who takes a seat.';
  const who = `\u2068${in_charge}\u2069`;
  const runs = owner === in_charge ? `${who} owns it.` : owner ? `${who} stands in for \u2068${owner}\u2069.` : `${who} is in charge.`;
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
    setText(byId('room-error'), trouble?.message ?? '');
    if (trouble) byId('room-error').scrollIntoView({ block: 'nearest' });
    return trouble === null;
  }
  /**
   * @param {string} name
   * @param {Partial<import('../protocol.js').OrderRoom>} [details]
   */
  const order = async (name, details) => report(await session.ask('OrderRoom', { ...details, order: name }));

  function draw() {
    const { status, joined, account } = session;
    if (!status?.next || !joined || !account) return;
    const own = status.people.find(({ name }) => name === account.name);
    setText(byId('room-title'), `Room ${joined.room}`);
    setText(byId('room-next'), `${status.changed ? 'Next: ' : ''}${status.summary}`);
    setText(byId('room-standing'), whoRuns(status, joined));
    byId('room-sides').hidden = !own?.team || joined.tournament !== '';
    sideNames.forEach((side, team) => (byId(`room-${side}`).ariaPressed = String(own?.chosen === team)));
    byId('room-orders').hidden = byId('room-form').hidden = !status.may_order;
    setText(byId('room-start'), inPlay ? 'Restart the round' : 'Start now');
    setText(byId('room-lock'), status.locked ? 'Unlock' : 'Lock');
    showOptions(draft ?? valuesOf(status.next), account.games);
    byId('room-set').hidden = draft === null;
    drawPeople(byId('room-people'), status, account.name, order);
    byId('room-score').hidden = status.rounds === 0;
    byId('room-reset').hidden = !status.may_own;
    setText(byId('room-rounds'), scoreHeading(status));
    redraw(byId('room-totals'), status.score, () => [scoreTable(status.score, account.name)]);
  }

  for (const side of sideNames) onClick(`room-${side}`, () => void order('side', { side }));
  onClick('room-start', async () => (await order(inPlay ? 'restart' : 'start')) && dialog.close());
  onClick('room-lock', () => void order(session.status?.locked ? 'unlock' : 'lock'));
  onClick('room-reset', async () => (await agrees('Everyone starts from nothing. The rounds stay in the download.', 'Clear the score')) && order('reset'));
  onClick('room-download', () => void downloadRounds(session.joined?.room ?? '').then(() => report(null), report));
  onSubmit('room-form', async () => {
    if (draft && (await order('set', { options: settingsOf(draft, session.account?.games ?? []) }))) draft = null;
    draw();
  });
  dialog.addEventListener('close', () => {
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
