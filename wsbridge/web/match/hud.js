// The display around the arena, drawn from each state.

import { byId, make, redraw, setHidden, setText, verbatim } from '../ui/dom.js';
import { clockTime, dotted } from '../ui/widgets.js';
import { retries, sharedScore } from './moment.js';
import { drawScoreList, teamNames } from './scores.js';

/** @import { Moment } from './moment.js' */

const urgentSeconds = 10;
const slowMilliseconds = 200;

/**
 * @param {Moment} moment
 * @param {string[]} toggled The controls that are switched on, such as autofire.
 * @param {number} followed
 */
export function drawHud(moment, toggled, followed) {
  const { state, joined, own, seconds } = moment;
  const shown = own ?? state.scores.find(({ seat }) => seat > 0 && seat === followed);
  const playing = state.phase === 'playing';
  setText(byId('clock'), playing || (state.paused && state.phase === 'waiting') ? clockTime(moment.mode?.timed ? (joined.info?.seconds ?? 0) - seconds : seconds) : '-:--');
  byId('clock').hidden = joined.info?.seconds === 0;
  byId('clock').classList.toggle('urgent', playing && seconds <= urgentSeconds);
  setText(byId('where'), dotted(joined.replay !== null && 'replay', joined.info?.mode ?? '', state.map, state.watchers > 0 && `${state.watchers} watching`));
  setText(byId('blue'), moment.mode?.teams ? `● ${state.team_points[0] ?? 0}` : '');
  setText(byId('red'), moment.mode?.teams ? `${state.team_points[1] ?? 0} ▲` : '');
  setText(byId('sides'), sidesOf(moment));
  drawGap(state.ghosts[0]);
  setHidden(byId('retry'), !playing || !retries(moment));
  setText(byId('countdown'), state.phase === 'countdown' ? String(Math.max(1, seconds)) : '');
  setText(byId('latency'), own ? `${Math.max(1, own.latency)} ms` : '');
  byId('latency').classList.toggle('slow', (own?.latency ?? 0) > slowMilliseconds);
  setText(byId('status'), dotted(joined.replay ? (playing && shown?.status) || '' : statusOf(moment), ...toggled));
  drawScoreList(byId('scores'), state.scores, joined.seat || followed);
  drawHealth(playing ? shown : undefined);
  drawMeters((playing && shown?.meters) || []);
}

/** @param {import('../protocol.js').Ghost} [ghost] */
function drawGap(ghost) {
  setText(byId('gap'), ghost?.gap ? `${ghost.gap} ${ghost.lead > 0 ? 'of ' : ghost.lead ? '' : 'with '}${verbatim(ghost.name)}` : '');
  byId('gap').classList.toggle('behind', (ghost?.lead ?? 0) < 0);
}

/** @param {Moment} moment */
function sidesOf(moment) {
  const { state, mode } = moment;
  if (mode?.cooperative) return dotted(sharedScore(moment), state.team_status[0] ?? '');
  return dotted(...state.team_status.map((status, i) => status && `${teamNames[i + 1]} ${status}`));
}

/** @param {import('../protocol.js').Meter[]} meters */
function drawMeters(meters) {
  const countable = 10;
  redraw(byId('meters'), meters, () =>
    meters.map(({ name, value, max }) => {
      const bar = make('i', { role: 'meter', ariaLabel: name, ariaValueNow: String(value), ariaValueMax: String(max) });
      bar.style.setProperty('--full', `${(100 * value) / max}%`);
      return make('p', { className: value >= max ? 'full' : '' }, name, bar, max <= countable ? String(value) : '');
    }),
  );
}

/** @param {Moment} moment */
function statusOf({ own, state, joined }) {
  if (!own && joined.info?.ladder) return 'Watching the bot ladder';
  if (!own) return joined.queued ? 'Watching. The next free seat is yours' : 'Watching';
  if (own.benched) return 'You play from the next round';
  return state.phase === 'playing' ? own.status : '';
}

/** @param {import('../protocol.js').Score} [own] */
function drawHealth(own) {
  const gauge = byId('health');
  const { health = 0, max_health: most = 0 } = own ?? {};
  redraw(gauge, [health, most], () => {
    gauge.hidden = most === 0;
    gauge.ariaValueMax = String(most);
    gauge.ariaValueNow = String(health);
    gauge.classList.toggle('low', health * 3 <= most);
    const segments = Math.min(most, 10);
    return Array.from({ length: segments }, (_, i) => make('i', { className: i * most < health * segments ? 'full' : '' }));
  });
}
