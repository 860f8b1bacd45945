// One tournament: who has entered, the live bracket, and what the viewer may do.

import { pagePlace } from '../place.js';
import { downloadRounds } from '../room/score.js';
import { byId, empty, onClick, redraw, setText } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { dotted } from '../ui/widgets.js';
import { drawChart } from './chart.js';
import { Orders } from './orders.js';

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
  const orders = new Orders(session, router);

  /** @param {boolean} watch */
  async function follow(watch) {
    const refusal = await session.ask('FollowTournament', { tournament: followed, watch });
    if (refusal && refusal.code !== 'offline') setText(byId('tournament-note'), refusal.message);
  }

  function draw() {
    const { tournament, note = '', watching = false, invite_url = '', invite_ssh = '' } = latest ?? {};
    setText(byId('tournament-name'), followed);
    setText(byId('tournament-progress'), tournament?.progress ?? '');
    setText(byId('tournament-summary'), tournament ? dotted(tournament.summary, `by ${tournament.organiser}`) : '');
    setText(byId('tournament-note'), note);
    setText(byId('tournament-url'), invite_url);
    setText(byId('tournament-ssh'), invite_ssh);
    setText(byId('tournament-watch'), watching ? 'Stop watching' : 'Watch the matches');
    byId('tournament-invite').hidden = tournament?.state !== 'open';
    byId('tournament-watch').hidden = !tournament || tournament.state === 'done';
    byId('tournament-download').hidden = !latest?.has_results;
    orders.bracket = latest;
    redraw(byId('tournament-orders'), latest?.orders ?? [], () => orders.buttons());
    if (tournament) drawChart(tournament, session.account?.name ?? '', (number) => void orders.openMatch(number));
    else empty(byId('chart'));
  }

  session.on('TournamentStatus', (bracket) => {
    if (bracket.tournament?.name !== followed) return;
    latest = bracket;
    if (!byId('tournament').hidden) router.amend(pagePlace('tournament', followed, bracket.watching ? { watch: '1' } : {}));
    draw();
  });
  const resume = () => followed && void follow(router.place.page === 'tournament' && 'watch' in router.place.query);
  session.on('arrived', resume);
  onClick('tournament-watch', () => void follow(!latest?.watching));
  onClick('tournament-download', () => void downloadRounds(followed).catch(({ message }) => toast(message)));
  byId('tournament-stage').addEventListener('input', draw);
  byId('tournament-project').hidden = !document.fullscreenEnabled;
  onClick('tournament-project', () => void document.documentElement.requestFullscreen().catch(() => {}));

  return {
    show(name) {
      if (name.toLowerCase() === followed) return; // back from one of its matches
      [followed, latest] = [name.toLowerCase(), null];
      byId('tournament-stages').hidden = true;
      draw();
      if (session.account) resume();
    },
    hide() {
      if (session.joined?.tournament === followed) return;
      followed = '';
      if (!session.joined?.tournament) session.send('FollowTournament', {});
    },
  };
}
