// The boards of each mode that has them, a day or a map at a time, and the way into a run.

import { fetchBests, fetchBoard } from '../net/api.js';
import { addressOf, matchPlace, pagePlace, playerAddress } from '../place.js';
import { byId, isolated, make, onClick, redraw, setText, verbatim } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { loader, radio, runTime, showRefusal, table } from '../ui/widgets.js';

/** @import { Best, Board, Run, RunScore } from '../net/api.js' */
/** @import { Query } from '../place.js' */
/** @import { Column } from '../ui/widgets.js' */

const dayMilliseconds = 24 * 60 * 60 * 1000;

/** @param {RunScore} score */
const scoreOf = ({ points, milliseconds }) => (milliseconds ? runTime(milliseconds) : String(points));

/** @param {{medal: string}} run */
const medalOf = ({ medal }) => make('span', { className: medal && `medal ${medal}` }, medal);

/** @param {string} name A player may have the name of another choice. */
const ghostOf = (name) => (/^(best$|own$|off$|@)/i.test(name) ? `@${encodeURIComponent(name)}` : name);

/** @type {Column<Best>[]} */
const bestColumns = [
  { title: 'Mode', className: 'words wide', cell: ({ game, mode, map }) => `${game} ${mode}${map && ` on ${map}`}` },
  { title: 'Best', cell: scoreOf },
  { title: 'Medal', className: 'words', cell: medalOf },
];

/**
 * @param {import('../net/session.js').Session} session
 * @param {import('./router.js').Router} router
 * @returns {import('./router.js').Page}
 */
export function runsPage(session, router) {
  const load = loader(byId('daily-runs'));
  const loadBests = loader(byId('daily-bests'));
  const modes = () => session.account?.games.flatMap((game) => game.modes.filter(({ daily, records }) => daily || records).map((mode) => ({ ...mode, game: game.name, mode: mode.name }))) ?? [];
  const asked = () => router.place.query;
  const chosen = () => modes().find(({ game, mode }) => game === asked().game && mode === asked().mode) ?? modes()[0];
  /** The map of the lasting board that is shown. */
  let map = '';

  /** @param {Query} query */
  function choose(query) {
    router.amend(pagePlace('daily', '', query));
    void show();
  }

  /** @param {Query} more */
  function runPlace(more) {
    const { game, mode, records } = chosen();
    return matchPlace({ game, mode, ...(records && map && { map }), ...more });
  }

  /** @param {string} name */
  const raceAddress = (name) => addressOf(runPlace({ ...(chosen().seats !== 1 && { seats: '1' }), ghost: ghostOf(name) }));

  /**
   * @param {Board} board
   * @returns {Column<Run>[]}
   */
  function columnsOf({ timed, medals, runs }) {
    /** @type {(Column<Run> | false)[]} */
    const columns = [
      { title: '#', cell: ({ rank }) => make('span', { className: rank <= 3 ? 'leader' : '' }, String(rank)) },
      { title: 'Player', className: 'words wide', cell: ({ name }) => make('a', { href: playerAddress(name) }, isolated(name)) },
      { title: timed ? 'Time' : 'Points', cell: scoreOf },
      medals.length > 0 && { title: 'Medal', className: 'words', cell: medalOf },
      !timed && runs.some(({ detail }) => detail) && { title: 'Reached', className: 'minor', cell: ({ detail }) => detail },
      chosen().seats !== 1 && { title: 'Players', className: 'minor', cell: ({ company }) => company },
      !asked().day && { title: 'Ghost', cell: ({ name, ghost }) => (ghost ? make('a', { href: raceAddress(name), ariaLabel: `Race ${name}` }, 'Race') : '') },
    ];
    return columns.filter((column) => column !== false);
  }

  /** @param {Board} board */
  function draw(board) {
    const { day, players, runs, own, medals, maps } = board;
    const today = !asked().day;
    const rows = own && own.rank > runs.length ? [...runs, own] : runs;
    map = board.map;
    redraw(byId('daily-maps'), [maps, map], () => maps.map((name) => radio('daily-map', name, name, name === map)));
    byId('daily-maps').hidden = maps.length < 2;
    byId('daily-share').hidden = !today || !own?.ghost;
    if (own) setText(byId('daily-share-link'), new URL(raceAddress(own.name), document.baseURI).href);
    /** @type {(label: string, day: string) => HTMLElement} */
    const turn = (label, day) => {
      const onclick = () => {
        choose({ ...asked(), day });
        byId('daily-runs').focus();
      };
      return make('button', { onclick }, label);
    };
    const pager = () => [turn('Day before', new Date(Date.parse(day) - dayMilliseconds).toISOString().slice(0, 10)), ...(today ? [] : [turn('Today', '')])];
    return [
      make('h2', {}, `${day ? `${today ? 'Today, ' : ''}${day}` : map || 'All time'}${own ? `: you are #${own.rank} of ${players}` : ''}`),
      make('p', { className: 'medals' }, ...medals.map((each) => make('span', {}, medalOf(each), ` ${scoreOf(each)}`))),
      rows.length > 0
        ? table('Board', columnsOf(board), rows, ({ name }) => name === own?.name)
        : make('p', { className: 'dim' }, today ? 'Nobody is on this board yet. Be the first.' : 'Nobody is on this board.'),
      ...(day ? [make('div', { className: 'field pager' }, ...pager())] : []),
    ];
  }

  let shows = 0;
  async function show() {
    if (byId('daily').hidden || !chosen()) return;
    const { game, mode, goal, records, seats } = chosen();
    const player = session.account?.guest ? '' : (session.account?.name ?? '');
    map = asked().map ?? '';
    setText(byId('daily-title'), records ? `${game[0].toUpperCase()}${game.slice(1)} ${mode}` : `Daily ${mode === 'daily' ? game : mode}`);
    setText(byId('daily-goal'), goal);
    setText(byId('daily-play'), records ? 'Play' : "Play today's");
    setText(byId('daily-rule'), records ? 'Your best run on each map counts.' : 'Your best run of the day counts. The day changes at 00:00 UTC.');
    byId('daily-alone').hidden = seats === 1;
    byId('daily-maps').hidden ||= !records;
    byId('daily-share').hidden = true;
    byId('daily-guest').hidden = player !== '';
    byId('daily-bests').hidden = !player;
    for (const input of byId('daily-modes').querySelectorAll('input')) input.checked = input.value === `${game} ${mode}`;
    if (player) void loadBests(async () => drawBests(await fetchBests(player)), player);
    const query = new URLSearchParams({ ...asked(), game, mode, player, limit: '50' });
    const latest = ++shows;
    await load(async () => {
      const board = await fetchBoard(records, query);
      return latest === shows ? draw(board) : [];
    }, String(query));
  }

  onClick('daily-play', () => router.go(runPlace({})));
  onClick('daily-alone', () => router.go(runPlace({ seats: '1' })));
  byId('daily-modes').addEventListener('change', ({ target }) => {
    const [game, mode] = /** @type {HTMLInputElement} */ (target).value.split(' ');
    choose({ game, mode });
  });
  byId('daily-maps').addEventListener('change', ({ target }) => choose({ ...asked(), map: /** @type {HTMLInputElement} */ (target).value }));
  byId('daily-share').addEventListener('submit', async (event) => {
    event.preventDefault();
    const field = byId('daily-rival', HTMLInputElement);
    const { game, mode, records } = chosen();
    const player = field.value.trim();
    const refusal = await session.ask('ShareRun', { game, mode, map: records ? map : '', player });
    showRefusal(field, refusal);
    if (!refusal) toast(`Your challenge is sent to ${verbatim(player)}.`);
  });
  session.on('Welcome', () => {
    const names = modes().map(({ game, mode }) => `${game} ${mode}`);
    byId('daily-link').hidden = byId('daily-start').hidden = names.length === 0;
    byId('daily-modes').hidden = names.length < 2;
    redraw(byId('daily-modes'), names, () => names.map((name) => radio('daily-mode', name, name, false)));
    void show();
  });
  return { show };
}

/** @param {Best[]} bests */
function drawBests(bests) {
  const none = make('p', { className: 'dim' }, 'You have none yet.');
  return [make('h2', {}, 'Your best runs'), bests.length > 0 ? table('Your best runs', bestColumns, bests) : none];
}
