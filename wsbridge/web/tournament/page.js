// One tournament: who has entered, the live bracket, and what the viewer may do.

import { fetchTournament } from '../net/api.js';
import { pagePlace } from '../place.js';
import { downloadRounds } from '../room/score.js';
import { byId, empty, onClick, redraw, setHidden, setText, verbatim } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { dotted } from '../ui/widgets.js';
import { drawChart } from './chart.js';
import { countdown, setCountdown } from './countdown.js';
import { Orders } from './orders.js';
import { bindBracketDialog } from './overlay.js';
import { whenOf } from './schedule.js';

/** @import { TournamentStatus } from '../protocol.js' */

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('../pages/router.js').Router} router
 * @returns {import('../pages/router.js').Page}
 */
export function tournamentPage(session, router) {
  let followed = '';
  /** @type {TournamentStatus | null} */
  let latest = null;
  const orders = new Orders(session, router, () => void showPlayed().catch(({ message }) => toast(message)));
  const stage = byId('tournament-stage', HTMLSelectElement);
  let timer = 0;

  /** Shows every match that there may be a result to correct in. */
  async function showPlayed() {
    const { name = '', matches = [] } = latest?.tournament ?? {};
    stage.value ||= 'played';
    draw();
    if (!matches[0] || matches[0].number === 1) return;
    const whole = await fetchTournament(name);
    if (name === followed) orders.whole = whole.matches;
    draw();
  }

  /** @param {string} name */
  function turnTo(name) {
    [followed, latest, orders.whole, stage.value] = [name, null, null, ''];
    setCountdown(null);
    byId('tournament-stages').hidden = true;
    draw();
  }

  const drawCountdown = () => setText(byId('tournament-countdown'), countdown());

  /** @param {boolean} watch */
  async function follow(watch) {
    const refusal = await session.ask('FollowTournament', { tournament: followed, watch });
    if (refusal && refusal.code !== 'offline') setText(byId('tournament-note'), refusal.message);
  }

  function draw() {
    const { tournament, note = '', watching = false, invite_url = '', invite_ssh = '' } = latest ?? {};
    setText(byId('tournament-name'), followed);
    setText(byId('tournament-progress'), tournament?.progress ?? '');
    setText(byId('tournament-summary'), tournament ? dotted(tournament.summary, `by ${verbatim(tournament.organiser)}`) : '');
    setText(byId('tournament-note'), note);
    setText(byId('tournament-when'), tournament ? whenOf(tournament) : '');
    setHidden(byId('tournament-room'), !tournament?.open_room);
    setText(byId('tournament-url'), invite_url);
    setText(byId('tournament-ssh'), invite_ssh);
    setText(byId('tournament-watch'), watching ? 'Stop watching' : 'Watch the matches');
    byId('tournament-invite').hidden = tournament?.state !== 'open';
    byId('tournament-watch').hidden = !tournament || tournament.state === 'done';
    byId('tournament-download').hidden = !latest?.has_results;
    setText(byId('bracket-title'), dotted(followed, tournament?.progress ?? ''));
    setHidden(byId('menu-bracket'), session.joined?.tournament !== followed || !latest?.orders.some((order) => order === 'pause' || order === 'resume'));
    drawCountdown();
    orders.bracket = latest;
    redraw(byId('tournament-orders'), latest?.orders ?? [], () => orders.buttons());
    if (tournament) drawChart({ ...tournament, matches: orders.matches }, session.account?.name ?? '', (number) => void orders.openMatch(number));
    else empty(byId('chart'));
  }

  session.on('TournamentStatus', (bracket) => {
    if (bracket.tournament?.name !== followed) return;
    latest = bracket;
    setCountdown(bracket);
    if (bracket.tournament.state === 'open') [orders.whole, stage.value] = [null, '']; // it may have been made again
    if (!byId('tournament').hidden) router.amend(pagePlace('tournament', followed, bracket.watching ? { watch: '1' } : {}));
    draw();
  });
  // Whoever is seated in a match follows its tournament, from whatever page they were called.
  session.on('Joined', ({ tournament, seat }) => (tournament && seat > 0 && tournament !== followed ? turnTo(tournament) : draw()));
  bindBracketDialog();
  const resume = () => followed && void follow(router.place.page === 'tournament' && 'watch' in router.place.query);
  session.on('arrived', resume);
  onClick('tournament-watch', () => void follow(!latest?.watching));
  onClick('tournament-room', () => {
    const { open_room: room = '', game = '', mode = '' } = latest?.tournament ?? {};
    router.enter({ game, room, mode }, { if_new: true });
  });
  onClick('tournament-download', () => void downloadRounds(followed, 'tournament').catch(({ message }) => toast(message)));
  stage.addEventListener('input', draw);
  byId('tournament-project').hidden = !document.fullscreenEnabled;
  onClick('tournament-project', () => void document.documentElement.requestFullscreen().catch(() => {}));

  return {
    show(name) {
      timer = setInterval(drawCountdown, 500);
      if (name.toLowerCase() === followed) return; // back from one of its matches
      turnTo(name.toLowerCase());
      if (session.account) resume();
    },
    hide() {
      clearInterval(timer);
      if (session.joined?.tournament === followed) return;
      followed = '';
      if (!session.joined?.tournament) session.send('FollowTournament', {});
    },
  };
}
