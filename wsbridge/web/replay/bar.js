// The controls under a replay.

import { fill, make, redraw, setText } from '../ui/dom.js';
import { clockTime } from '../ui/widgets.js';

/** @import { Replay } from './index.js' */

const quarters = [1, 2, 4, 8, 16, 32];
// While the handle is dragged, the server is asked no more often than this.
const seekMilliseconds = 100;

export class Bar {
  #replay;
  #position = make('input', { id: 'replay-position', type: 'range', min: '0', ariaLabel: 'Position' });
  #marks = make('div', { id: 'replay-marks', ariaHidden: 'true' });
  #time = make('span', { id: 'replay-time' });
  #speed = make('select', { id: 'replay-speed', ariaLabel: 'Speed' }, ...quarters.map((value) => new Option(`${value / 4}×`, String(value))));
  #follow = make('select', { id: 'replay-follow', translate: false, ariaLabel: 'Follow' });
  #play;
  #seeking = 0;
  #drawnSpeed = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    /** @type {(id: string, text: string, title: string, onclick: () => void) => HTMLElement} */
    const button = (id, text, title, onclick) => make('button', { id: `replay-${id}`, title, ariaLabel: title, onclick }, text);
    this.#play = make('button', { id: 'replay-play', className: 'primary', title: 'Space', onclick: () => replay.toggle() }, 'Pause');
    const buttons = [
      this.#play,
      button('previous', '« Kill', 'Previous kill (P)', () => replay.order('previous_kill')),
      button('back', '‹', 'One tick back (comma)', () => replay.order('back')),
      button('step', '›', 'One tick on (full stop)', () => replay.order('step')),
      button('next', 'Kill »', 'Next kill (N)', () => replay.order('next_kill')),
      this.#speed,
      this.#follow,
      this.#time,
      button('share', 'Share', 'Share this moment (S)', () => replay.share()),
      button('gif', 'GIF', 'Save the best moment as a GIF (G)', () => void replay.download('.gif')),
      button('download', 'Download', 'Download the file', () => void replay.download()),
    ];
    this.element = make('section', { id: 'replay', ariaLabel: 'Replay' }, make('div', { id: 'replay-track' }, this.#marks, this.#position), make('div', { id: 'replay-buttons', className: 'repeats' }, ...buttons));
    this.#speed.onchange = () => replay.order('speed', Number(this.#speed.value));
    this.#follow.onchange = () => replay.follow(Number(this.#follow.value));
    this.#position.oninput = () => this.#seekSoon();
  }

  /** @param {import('../protocol.js').Replay} recording */
  lay({ frames, kills }) {
    this.#position.max = String(frames);
    this.#drawnSpeed = 0;
    for (const jump of this.element.querySelectorAll('#replay-previous, #replay-next')) jump.toggleAttribute('disabled', kills.length === 0);
    fill(
      this.#marks,
      kills.map((frame) => {
        const mark = make('i', {});
        mark.style.left = `${(100 * frame) / frames}%`;
        return mark;
      }),
    );
  }

  /**
   * @param {import('../protocol.js').State} state
   * @param {number} followed
   */
  draw({ playback, still, scores }, followed) {
    const { frame = 0, speed = 4 } = playback ?? {};
    const { tickRate } = this.#replay;
    const clock = (/** @type {number} */ frames) => clockTime(Math.floor(frames / tickRate));
    const hundredths = still ? `.${String(Math.floor((100 * (frame % tickRate)) / tickRate)).padStart(2, '0')}` : '';
    setText(this.#time, `${clock(frame)}${hundredths} / ${clock(Number(this.#position.max))}`);
    setText(this.#play, still ? 'Play' : 'Pause');
    this.#position.ariaValueText = clock(frame);
    if (!this.#seeking && !this.#position.matches(':active')) this.#position.value = String(frame);
    const players = scores.filter(({ gone }) => !gone).map(({ name, seat }) => [`Follow ${name}`, String(seat)]);
    redraw(this.#follow, players, () => [['Follow nobody', '0'], ...players].map(([text, value]) => new Option(text, value)));
    // States that were already on their way must not undo a choice, or the next key would start from the old speed.
    if (speed !== this.#drawnSpeed) choose(this.#speed, speed);
    this.#drawnSpeed = speed;
    choose(this.#follow, players.some(([, seat]) => Number(seat) === followed) ? followed : 0);
  }

  #seekSoon() {
    this.#seeking ||= setTimeout(() => {
      this.#seeking = 0;
      this.#replay.order('seek', this.#position.valueAsNumber);
    }, seekMilliseconds);
  }
}

/**
 * Setting even the same value would disturb a list that is open.
 * @param {HTMLSelectElement} select
 * @param {number} value
 */
function choose(select, value) {
  if (select.value !== String(value)) select.value = String(value);
}
