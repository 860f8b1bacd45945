// The panel over the arena: waiting for players, the results, or the scores on request.

import { addressOf, pagePlace } from '../place.js';
import { scoreLine } from '../room/score.js';
import { waitingFor } from '../tournament/countdown.js';
import { byId, redraw, setHidden, setText, verbatim } from '../ui/dom.js';
import { clockTime, count, dotted, runTime } from '../ui/widgets.js';
import { onlyAsks, retries, sharedScore } from './moment.js';
import { drawFigures, drawScoreTable } from './scores.js';

/** @import { Moment } from './moment.js' */

/** @param {string} phase */
export function isBetweenRounds(phase) {
  return phase === 'waiting' || phase === 'results';
}

/** @param {Moment} moment */
export const offersMatch = ({ state, mode, own }) => mode?.tutorial === true && state.phase === 'results' && own !== undefined;

/**
 * @param {Moment} moment
 * @param {boolean} scoresWanted
 * @param {import('../protocol.js').RoomStatus | null} status
 */
export function drawBanner(moment, scoresWanted, status) {
  const { state, own } = moment;
  const banner = byId('banner');
  // Whoever has paused the round has a dialog that says so.
  const between = isBetweenRounds(state.phase) && !(state.next === 'resume' && own);
  const inviteHolder = byId(state.phase === 'waiting' && !state.paused && !moment.joined.tournament ? 'banner-invite' : 'menu-invite');
  if (!inviteHolder.firstElementChild) inviteHolder.append(byId('invite'));
  if (!between && banner.contains(document.activeElement)) byId('match').focus();
  banner.hidden = !between && !scoresWanted;
  if (banner.hidden) return;

  banner.classList.toggle('won', state.phase === 'results' && own?.won === true);
  setText(byId('banner-title'), headline(moment));
  setText(byId('banner-note'), note(moment));
  drawScoreTable(byId('results'), state, own, onlyAsks(moment.joined));
  drawFigures(byId('figures'), state, own);
  setText(byId('rating-note'), [own?.rating?.daily_note, own?.rating?.note].filter(Boolean).join(' '));
  redraw(byId('running-score'), status?.score, () => (status?.rounds ? scoreLine(status, own?.name) : []));
  setHidden(byId('banner-room'), !status?.named && !moment.mode?.teams);
  banner.classList.toggle('in-round', !between);
  byId('banner-actions').hidden = !between;
  // A tournament's player may have another round to play here, and has the bracket for it.
  Object.assign(byId('banner-replay'), { hidden: !state.replay || (moment.joined.tournament !== '' && own !== undefined), href: `?replay=${state.replay}` });
  const { mode } = moment;
  const board = pagePlace('daily', '', { game: moment.joined.game, mode: mode?.name ?? '', ...(mode?.records && { map: state.map }) });
  Object.assign(byId('banner-board'), { hidden: !retries(moment), href: addressOf(board) });
  setHidden(byId('ready'), !own || state.next === 'shutdown' || moment.joined.tournament !== '');
  setText(byId('ready'), own?.ready ? 'Not ready (R)' : state.phase === 'results' ? `${retries(moment) ? 'Retry' : 'Rematch'} (R)` : 'Ready (R)');
  setHidden(byId('banner-match'), !offersMatch(moment));
  byId('ready').classList.toggle('primary', !offersMatch(moment));
  if (offersMatch(moment)) setText(byId('ready'), 'Again (R)');
}

/** @param {Moment} moment */
export function headline(moment) {
  const { state, own, mode } = moment;
  if (state.phase === 'waiting') return state.paused ? 'Paused' : 'Waiting for players';
  if (state.phase !== 'results') return 'Scores';
  if (mode?.tutorial) return 'The practice is over';
  const time = state.scores[0]?.milliseconds;
  if (mode?.cooperative && mode.timed) return time ? `Finished in ${runTime(time)}` : 'Did not finish';
  if (mode?.cooperative) return `${state.scores.length === 1 ? 'Final score' : 'Together'}: ${sharedScore(moment)}`;
  const winner = state.scores.find(({ won }) => won);
  if (!winner) return state.draw ? 'A draw' : 'The round is over';
  if (mode?.teams) return own?.won ? 'Your team wins!' : `${winner.team === 1 ? 'Blue' : 'Red'} wins`;
  return own?.won ? 'You win!' : `${verbatim(winner.name)} wins`;
}

/** @param {Moment} moment */
function note(moment) {
  const { state, joined, mode } = moment;
  if (state.next === 'resume') return `The round goes on in ${clockTime(state.resumes_in)} at the latest.`;
  if (state.paused) return `The server has restarted, and the round is kept. It goes on when all are back, or in ${clockTime(state.resumes_in)}.`;
  if (state.phase === 'waiting') return dotted(`${state.scores.length} of ${count(joined.info?.seats ?? 0, 'seat')} taken`, sequel(moment));
  if (mode?.tutorial) return state.phase === 'results' ? (state.team_status[0] ?? '').replace(/[{}]/g, '') : mode.goal;
  const teams = mode?.teams === true && `Blue ${state.team_points[0] ?? 0}, red ${state.team_points[1] ?? 0}`;
  return dotted(teams, state.phase === 'results' ? sequel(moment) : (mode?.goal ?? ''));
}

/** @param {Moment} moment */
function sequel({ state, joined, seconds }) {
  if (joined.replay) return 'The end of the replay';
  if (state.next === 'shutdown') return 'No more rounds: the server is shutting down';
  if (joined.tournament && state.phase === 'results') return 'The tournament goes on by itself';
  if (joined.tournament) return state.scores.length === joined.info?.seats ? 'Get ready' : waitingFor();
  if (state.next === 'round') return `Next round in ${seconds} s`;
  return `The ${state.phase === 'results' ? 'next ' : ''}round starts when the room is full, or everyone is ready`;
}
