// The front page: a name or a link code, and then straight into a match.

import { credentials } from '../net/credentials.js';
import { byId, onClick, onSubmit } from '../ui/dom.js';
import { showRefusal } from '../ui/widgets.js';
import { link } from './linking.js';
import { Preview } from './preview.js';

/**
 * @param {import('../main.js').App} app
 * @param {import('./entrance.js').Entrance} entrance
 * @returns {import('./router.js').Page}
 */
export function frontPage(app, entrance) {
  const { session } = app;
  const name = byId('name', HTMLInputElement);
  const code = byId('link-code', HTMLInputElement);
  const preview = new Preview(app, entrance);
  let linking = false;

  const shutOut = () => session.barred?.code === 'private';

  function draw() {
    const { room, game, tournament } = entrance.pending ?? {};
    const games = session.account?.games.map((each) => each.name).join(' · ') ?? '';
    byId('front-kicker').textContent = room || tournament ? `You are invited to ${room || tournament}` : game || games;
    byId('returning-name').textContent = session.account?.name ?? '';
    byId('greeting').hidden = session.account?.guest !== false;
    byId('returning').hidden = !session.named || shutOut();
    byId('name-form').hidden = session.named || linking || shutOut();
    byId('code-form').hidden = !shutOut() && (session.named || !linking);
    byId('site').classList.toggle('shut', shutOut());
    byId('play').classList.toggle('primary', byId('resume').hidden === true);
    preview.want(!byId('front').hidden && !entrance.goingStraightIn && session.account !== null);
  }

  function focus() {
    draw();
    const onward = byId('resume').hidden ? byId('play') : byId('resume');
    (byId('code-form').hidden ? (session.named ? onward : name) : code).focus({ preventScroll: true });
  }

  /** @param {boolean} wanted */
  function useCode(wanted) {
    linking = wanted;
    focus();
  }

  let signingUp = false;
  onSubmit('name-form', async () => {
    if (signingUp) return;
    signingUp = true;
    const refusal = await session.ask('Hello', { ...credentials.forSignUp, name: name.value });
    showRefusal(name, refusal);
    if (!refusal) await entrance.join(entrance.pending ?? {});
    signingUp = false;
  });
  onSubmit('code-form', async () => {
    const refusal = await link(session, code.value);
    showRefusal(code, refusal);
    if (!refusal) linking = false;
    if (!refusal && entrance.pending) await entrance.join(entrance.pending);
  });
  onClick('use-code', () => useCode(true));
  onClick('use-name', () => useCode(false));
  onClick('play', () => void entrance.join(entrance.pending ?? {}));
  session.on('Welcome', () => {
    const waiting = session.named && document.activeElement?.closest('#name-form, #code-form, #play');
    if (waiting) focus();
    else draw();
  });
  session.on('barred', () => {
    if (shutOut() && byId('front').hidden) location.hash = '#/';
    if (document.activeElement === code) draw();
    else focus();
  });

  return { show: (form) => useCode(form === 'code'), hide: () => preview.want(false) };
}
