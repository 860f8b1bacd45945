// Draws the entrants, a knockout's tree, or a league's table and matches.

import { byId, isolated, keyed, make, redraw } from '../ui/dom.js';
import { table, tag } from '../ui/widgets.js';

/** @import { Entrant, Pairing, Tournament } from '../protocol.js' */

// A tree with more names than this in its first stage is drawn from both sides.
const namesInOneColumn = 16;
const rowsInOneTable = 22;

/**
 * @param {Tournament} tournament
 * @param {string} viewer
 * @param {(number: number) => void} open Called for a click on a match.
 */
export function drawChart(tournament, viewer, open) {
  const { entrants, matches, format, seats } = tournament;
  const stages = [...new Set(matches.map(({ stage }) => stage))].map((stage) => matches.filter((match) => match.stage === stage));
  const shown = pickStages(stages, format);
  const chart = byId('chart');

  /** @type {(matches: Pairing[], className?: string) => HTMLElement} */
  const column = (matches, className = '') => {
    const [{ stage, title }] = matches;
    const list = make('ol', {}, ...matches.map((match) => make('li', {}, card(match, seats, viewer, open))));
    const section = make('section', { className: `stage ${className} ${shown.includes(stage) ? 'shown' : ''}` }, make('h2', {}, title), list);
    section.style.setProperty('--stage', String(stage));
    return section;
  };

  /** @type {(layout: string, columns: number, rows: number) => void} The size of the type follows from these. */
  const lay = (layout, columns, rows) => {
    chart.className = layout;
    chart.style.setProperty('--columns', String(columns));
    chart.style.setProperty('--rows', String(rows));
  };

  redraw(chart, [tournament, viewer, shown], () => {
    if (stages.length === 0) {
      lay('entries', 6, 12);
      return [entrants.length > 0 ? make('ul', {}, ...entrants.map(entry)) : make('p', { className: 'dim' }, 'Nobody has entered yet.')];
    }
    if (format === 'league') {
      const tables = Math.ceil(entrants.length / rowsInOneTable);
      const rows = Math.ceil(entrants.length / tables);
      lay('league', 2 * tables + 3, rows + 2);
      const parts = Array.from({ length: tables }, (_, i) => standings(entrants.slice(i * rows, (i + 1) * rows), viewer));
      return [make('div', { className: 'tables panel' }, ...parts), make('div', { className: 'fixtures' }, ...stages.map((stage) => column(stage)))];
    }
    const [early, [final]] = [stages.slice(0, -1), stages.slice(-1)];
    const mirrored = stages[0].length * seats > namesInOneColumn;
    const split = (/** @type {Pairing[]} */ stage) => (mirrored ? stage.length / 2 : stage.length);
    const left = early.map((stage) => column(stage.slice(0, split(stage)), 'left'));
    const right = mirrored ? early.map((stage) => column(stage.slice(split(stage)), 'right')).reverse() : [];
    lay('tree', left.length + right.length + 1, split(stages[0]) * (seats + 0.4));
    return [...left, column(final, 'final'), ...right];
  });
}

/**
 * Offers the stages, and returns those to show where there is no room for all.
 * @param {Pairing[][]} stages
 * @param {string} format
 */
function pickStages(stages, format) {
  const picker = byId('tournament-stage', HTMLSelectElement);
  const choices = stages.map(([{ stage, title }]) => [title, String(stage)]);
  redraw(picker, choices, () => [['Now', ''], ['All so far', 'played'], ...choices].map(([title, value]) => new Option(title, value)));
  Object.assign(byId('tournament-stages'), { hidden: stages.length < 2, className: format });
  if (picker.value === 'played') return stages.filter((stage) => stage.some(({ state }) => state !== 'pending')).map(([{ stage }]) => stage);
  if (picker.value) return [Number(picker.value)];
  const unfinished = stages.filter((stage) => stage.some(({ state }) => state !== 'done'));
  return (unfinished.length > 0 ? unfinished.slice(0, 2) : stages.slice(-2)).map(([{ stage }]) => stage);
}

/** @param {Entrant} entrant */
function entry({ name, bot, online }) {
  return make('li', { className: online ? '' : 'dim' }, isolated(name), bot ? tag('bot') : '', online ? '' : tag('away'));
}

/**
 * @param {Entrant[]} entrants
 * @param {string} viewer
 */
function standings(entrants, viewer) {
  /** @type {import('../ui/widgets.js').Column<Entrant>[]} */
  const columns = [
    { title: '#', cell: ({ place }) => place },
    { title: 'Player', className: 'words wide', cell: ({ name, dropped }) => isolated(name, dropped ? 'out' : '') },
    { title: 'Won', cell: ({ wins }) => wins },
    { title: 'Lost', cell: ({ losses }) => losses },
  ];
  return table('Standings', columns, entrants, ({ name }) => name === viewer);
}

/**
 * @param {Pairing} match
 * @param {number} seats
 * @param {string} viewer
 * @param {(number: number) => void} open
 */
function card({ number, state, players, drawn, decision, progress }, seats, viewer, open) {
  const scored = state === 'playing' || players.some(({ score }) => score > 0);
  const lines = players.map(({ name, seed, score, won, out }) =>
    make(
      'span',
      { className: `contender ${won ? 'won' : ''} ${name === viewer ? 'own' : ''}` },
      make('small', {}, String(seed)),
      isolated(name, out ? 'out' : ''),
      make('b', {}, `${won && decision === 'ruled' ? 'ruled ' : scored && !out ? score : ''}${won ? '★' : ''}`),
    ),
  );
  while (lines.length < (drawn ? 2 : seats)) lines.push(make('span', { className: 'contender dim' }, decision === 'bye' ? 'bye' : '…'));
  const title = `Match ${number}: ${progress}`;
  const ariaLabel = `${title}. ${players.map(({ name, score }) => `${name} ${score}`).join(', ')}`;
  return keyed(number, make('button', { id: `pairing-${number}`, className: `pairing ${state}`, title, ariaLabel, onclick: () => open(number) }, ...lines));
}
