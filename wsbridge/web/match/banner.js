// The panel over the arena: waiting for players, the results, or the scores on request.

import { byId, setText } from '../ui/dom.js';
import { dotted } from '../ui/widgets.js';
import { drawScoreTable } from './scores.js';

/** @import { Moment } from './moment.js' */

/** @param {string} phase */
export function isBetweenRounds(phase) {
  return phase === 'waiting' || phase === 'results';
}

/**
 * @param {Moment} moment
 * @param {boolean} scoresWanted
 */
export function drawBanner(moment, scoresWanted) {
  const { state, joined, own } = moment;
  const banner = byId('banner');
  const between = isBetweenRounds(state.phase);
  const inviteHolder = byId(state.phase === 'waiting' ? 'banner-invite' : 'menu-invite');
  if (!inviteHolder.firstElementChild) inviteHolder.append(byId('invite'));
  if (!between && banner.contains(document.activeElement)) byId('match').focus();
  banner.hidden = !between && !scoresWanted;
  if (banner.hidden) return;

  banner.classList.toggle('won', state.phase === 'results' && own?.won === true);
  setText(byId('banner-title'), headline(moment));
  setText(byId('banner-note'), note(moment));
  drawScoreTable(byId('results'), state, joined.seat);
  byId('banner-actions').hidden = !between;
  byId('ready').hidden = !own;
  setText(byId('ready'), own?.ready ? 'Not ready (R)' : state.phase === 'results' ? 'Rematch (R)' : 'Ready (R)');
}

/** @param {Moment} moment */
export function headline({ state, own, mode }) {
  if (state.phase === 'waiting') return 'Waiting for players';
  if (state.phase !== 'results') return 'Scores';
  const winners = state.scores.filter(({ won }) => won);
  if (winners.length === 0) return 'A draw';
  if (mode?.teams) return own?.won ? 'Your team wins!' : `${winners[0].team === 1 ? 'Blue' : 'Red'} wins`;
  // The marks isolate a name's direction, as bdi does.
  return own?.won ? 'You win!' : `${winners.map(({ name }) => `\u2068${name}\u2069`).join(' and ')} wins`;
}

/** @param {Moment} moment */
function note({ state, joined, mode, seconds }) {
  if (state.phase === 'waiting') {
    return `${state.scores.length} of ${joined.info?.seats} seats taken. The round starts when the room is full, or everyone is ready.`;
  }
  const teams = mode?.teams === true && `Blue ${state.team_points[0] ?? 0}, red ${state.team_points[1] ?? 0}`;
  return dotted(teams, state.phase === 'results' ? `Next round in ${seconds} s` : (mode?.goal ?? ''));
}
