import { createView } from '../../../../../sim/tanks/view/index.js';
import { statesOf } from './recording.js';

const states = statesOf(await (await fetch('/recording')).json());
const realNow = performance.now.bind(performance);
const still = { x: 0, y: 0 };

/** Plays the recording to a view, on a clock that moves only when it is told to. */
globalThis.Replay = class {
  #time = 0;
  #next = 0;

  constructor({ seat = 1, preview = false, pointer = null, ...settings }) {
    performance.now = () => this.#time;
    this.seat = seat;
    this.view = createView(document.getElementById('host'), {
      tickRate: 30,
      preview,
      settings: { view: '3d', camera: 'chase', reducedMotion: false, ...settings },
      sound: { tone() {}, noise() {} },
      readIntent: () => ({ move: still, aim: still, pointer, buttons: 0 }),
      sendInput: () => 1,
      onNotice: console.error,
    });
  }

  skipTo(tick) {
    this.#next = tick;
    this.#time = (tick * 1000) / 30;
    return this;
  }

  /** Draws frames a sixtieth of a second apart, and returns the real milliseconds of script that each took. */
  async play(frames) {
    const times = [];
    while (times.length < frames) {
      await new Promise(requestAnimationFrame);
      const started = realNow();
      this.#time += 1000 / 60;
      while (this.#next <= (this.#time * 30) / 1000) this.view.push(states[this.#next++], this.seat);
      this.view.frame(this.#time);
      times.push(realNow() - started);
    }
    return times;
  }
};
