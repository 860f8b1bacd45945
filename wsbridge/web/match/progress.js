// What a round has gained the player, and their choice of bots.

import { byId, make, redraw, setHidden, setText } from '../ui/dom.js';
import { toast } from '../ui/notices.js';

/** @param {import('../protocol.js').Score} [own] */
function drawGains(own) {
  const gains = own?.gains ?? [];
  redraw(byId('gains'), gains, () => gains.map(({ kind, text }) => make('li', { className: `gain-${kind}` }, text)));
  setHidden(byId('gains-guest'), !own?.guest || gains.every(({ kind }) => kind === 'next'));
}

/**
 * The choice is in the menu and in the results, while the player is alone in a quick match.
 * @param {import('../net/session.js').Session} session
 */
function bindBotChoice(session) {
  const lists = ['menu-bots', 'banner-bots'].map((id) => byId(id, HTMLSelectElement));

  function draw() {
    const { status, joined } = session;
    for (const list of lists) {
      setHidden(list.labels[0], !status?.bot_choice || !joined?.seat);
      setText(list.options[0], `auto: ${status?.earned_bot_level ?? ''}`);
      list.value = status?.bot_choice ?? '';
    }
  }

  for (const list of lists) {
    list.append(...['auto', 'easy', 'normal', 'insane'].map((value) => make('option', { value }, value)));
    list.oninput = async () => {
      const refusal = await session.ask('OrderRoom', { order: 'bots', level: list.value });
      if (!refusal) return;
      toast(refusal.message);
      draw();
    };
  }
  for (const news of /** @type {const} */ (['RoomStatus', 'Joined', 'Left'])) session.on(news, draw);
}

/** @param {import('../net/session.js').Session} session */
export function bindProgress(session) {
  session.on('State', ({ scores }) => drawGains(scores.find(({ seat, gone }) => seat === session.joined?.seat && !gone)));
  bindBotChoice(session);
}
