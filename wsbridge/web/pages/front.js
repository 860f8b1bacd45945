// The front page: a name or a link code, and then straight into a match.

import { credentials } from '../net/credentials.js';
import { pagePlace } from '../place.js';
import { byId, onClick, onSubmit, setText, verbatim } from '../ui/dom.js';
import { showRefusal } from '../ui/widgets.js';
import { link } from './linking.js';
import { Preview } from './preview.js';

/**
 * @param {import('../main.js').App} app
 * @param {import('./router.js').Router} router
 * @returns {import('./router.js').Page}
 */
export function frontPage(app, router) {
  const { session } = app;
  const name = byId('name', HTMLInputElement);
  const code = byId('link-code', HTMLInputElement);
  const preview = new Preview(app, router);
  let linking = false;

  const shutOut = () => session.barred?.code === 'private';

  function draw() {
    const { room, game, tournament } = router.invitation ?? {};
    const games = session.account?.games.map((each) => each.name).join(' · ') ?? '';
    const host = room || tournament;
    setText(byId('front-kicker'), host ? `You are invited to ${verbatim(host)}` : game || games);
    byId('returning-name').textContent = session.account?.name ?? '';
    byId('greeting').hidden = session.account?.guest !== false;
    byId('returning').hidden = !session.named || shutOut();
    byId('name-form').hidden = session.named || linking || shutOut();
    byId('code-form').hidden = !shutOut() && (session.named || !linking);
    byId('site').classList.toggle('shut', shutOut());
    byId('front').classList.toggle('invited', router.invitation !== null);
    byId('play').classList.toggle('primary', byId('resume').hidden === true);
    preview.want(!byId('front').hidden && !router.busy && session.account !== null);
  }

  function focus() {
    draw();
    const onward = byId('resume').hidden ? byId('play') : byId('resume');
    (byId('code-form').hidden ? (session.named ? onward : name) : code).focus({ preventScroll: true });
  }

  function refresh() {
    const focused = document.activeElement;
    draw();
    if (focused?.closest('#front [hidden]')) focus();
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
    if (!refusal) router.play();
    signingUp = false;
  });
  onSubmit('code-form', async () => {
    const refusal = await link(session, code.value);
    showRefusal(code, refusal);
    if (!refusal) linking = false;
    if (!refusal && router.invitation) router.play();
  });
  onClick('use-code', () => useCode(true));
  onClick('use-name', () => useCode(false));
  onClick('play', () => router.play());
  session.on('Welcome', () => {
    const waiting = session.named && document.activeElement?.closest('#name-form, #code-form, #play');
    if (waiting) focus();
    else draw();
  });
  session.on('barred', () => {
    if (shutOut() && !router.invitation) router.go(pagePlace('front'));
    if (document.activeElement?.matches('#link-code, #banned *')) draw();
    else focus();
  });

  return { show: (form) => useCode(form === 'code'), hide: () => preview.want(false), refresh };
}
