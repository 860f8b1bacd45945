/** @import { State } from '../../../wsbridge/web/protocol.js' */
/** @import { CreateView, View, ViewOptions, ViewSettings } from '../../../wsbridge/web/view.js' */
/** @import { Point } from './math.js' */
import { mix } from './math.js';
import { Pilot } from './pilot.js';
import { Screen } from './screen.js';
import { play } from './sounds.js';
import { Timeline } from './timeline.js';
import { World } from './world.js';

export * from './inspect.js';

/** A frame that comes later than this many seconds moves effects on by no more. */
const LONGEST_FRAME = 0.25;

/** @type {CreateView} */
export const createView = (host, options) => new TanksView(host, options);

/** @implements {View} */
class TanksView {
  #options;
  #settings;
  #screen;
  #pilot;
  #timeline = new Timeline();
  /** @type {World | null} */
  #world = null;
  #seat = 0;
  /** @type {Point | null} */
  #pointer = null;
  #drawnAt = 0;
  #scriptTime = 0;

  /**
   * @param {HTMLElement} host
   * @param {ViewOptions} options
   */
  constructor(host, options) {
    this.#options = options;
    this.#settings = { ...options.settings };
    this.#pilot = new Pilot(options.sendInput);
    this.#screen = new Screen(host, options.onNotice);
    this.#screen.show(options.settings.view);
  }

  /**
   * @param {State} state
   * @param {number} seat
   */
  push(state, seat) {
    if (!state.terrain) return;
    const { preview, sound } = this.#options;
    const clock = this.#ticks(performance.now());
    this.#seat = seat;
    this.#world ??= new World(state.terrain, (happening, listener) => preview || play(sound, happening, listener));
    this.#timeline.push(state, clock);
    this.#pilot.receive(state, seat, clock);
  }

  /** @param {ViewSettings} settings */
  configure(settings) {
    if (settings.view !== this.#settings.view) this.#screen.show(settings.view);
    this.#settings = { ...settings };
  }

  get hasCameras() {
    return this.#screen.renderer !== undefined;
  }

  steer() {
    if (!this.#world || !this.#seat) return;
    const intent = this.#options.readIntent();
    const { me } = this.#world;
    const spot = intent.pointer && this.#screen.camera.pick(intent.pointer);
    this.#pointer = intent.pointer;
    this.#pilot.steer(intent, spot && me && { x: spot.x - me.x, y: spot.y - me.y }, this.#ticks(performance.now()), this.#timeline.tick);
  }

  /** @param {number} now */
  frame(now) {
    const world = this.#world;
    if (!world) return;
    this.steer();
    const started = performance.now();
    // A frame that starts late shows the present, and not the time that it was due.
    const time = Math.max(now, started - 8, this.#drawnAt);
    const seconds = Math.min((time - this.#drawnAt) / 1000, LONGEST_FRAME);
    const { camera, renderer } = this.#screen;
    renderer?.quality.record(time - this.#drawnAt);
    this.#drawnAt = time;

    world.effects.calm = this.#settings.reducedMotion;
    world.followedSeat = this.#options.readFollowed?.() ?? 0;
    world.update({ timeline: this.#timeline, pilot: this.#pilot, seat: this.#seat }, this.#ticks(time), seconds);
    const framing = !renderer ? 'flat' : this.#options.preview ? 'show' : this.#settings.camera;
    camera.follow(world, framing, seconds);
    this.#screen.draw(world, { pointer: this.#pointer, minimap: !this.#options.preview && !camera.seesAll });
    this.#scriptTime = mix(this.#scriptTime, performance.now() - started, 0.05);
  }

  stats() {
    const { renderer } = this.#screen;
    return {
      view: renderer ? `3D at ${Math.round(renderer.quality.step.scale * 100)}%` : '2D',
      script: `${this.#scriptTime.toFixed(1)} ms`,
      delay: `${((this.#timeline.delay * 1000) / this.#options.tickRate).toFixed(0)} ms`,
      correction: `${this.#pilot.predictor.correction.toFixed(2)} px`,
    };
  }

  destroy() {
    this.#screen.destroy();
  }

  /** @param {number} milliseconds */
  #ticks(milliseconds) {
    return (milliseconds * this.#options.tickRate) / 1000;
  }
}
