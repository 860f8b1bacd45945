/**
 * From best to cheapest. The scale is a share of the screen's pixels along each
 * side, and a step is left when frames take longer than its limit, in
 * milliseconds. The coarser the next step, the more slowness is put up with.
 */
const STEPS = [
  { scale: 1, smooth: true, limit: 24 },
  { scale: 1, smooth: false, limit: 38 },
  { scale: 0.8, smooth: false, limit: 45 },
  { scale: 0.65, smooth: false, limit: 60 },
  { scale: 0.5, smooth: false, limit: Infinity },
];

/** Milliseconds of frames that are judged together. */
const SAMPLE = 700;

/** Gives up antialiasing and then resolution while frames are slow, and now and then tries for better. */
export class Quality {
  #index = 0;
  #frames = 0;
  #elapsed = 0;
  #quickSamples = 0;
  #patience = 3;

  get step() {
    return STEPS[this.#index];
  }

  /** @param {number} milliseconds since the last frame */
  record(milliseconds) {
    // One long pause, such as a hidden tab's, must not count for much.
    this.#elapsed += Math.min(milliseconds, SAMPLE / 4);
    this.#frames++;
    if (this.#elapsed < SAMPLE) return;
    const mean = this.#elapsed / this.#frames;
    this.#elapsed = this.#frames = 0;
    const quick = this.#index > 0 && mean < STEPS[this.#index - 1].limit * 0.75;
    this.#quickSamples = quick ? this.#quickSamples + 1 : 0;
    if (mean > this.step.limit) {
      this.#index++;
    } else if (this.#quickSamples >= this.#patience) {
      this.#index--;
      this.#quickSamples = 0;
      // Each try waits longer, so that the picture does not pump between two steps.
      this.#patience *= 2;
    }
  }
}
