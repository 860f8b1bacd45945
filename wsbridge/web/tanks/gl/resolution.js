/** Shares of the screen's pixels, along each side. */
const STEPS = [1, 0.8, 0.64, 0.5, 0.4];

/** Mean frame times, in milliseconds. A display held to 30 Hz is not slow. */
const SLOW = 36;
const QUICK = 18;
const SAMPLE = 700;

/** Lowers the resolution while frames are slow, and now and then tries a higher one. */
export class Resolution {
  #step = 0;
  #frames = 0;
  #elapsed = 0;
  #quickSamples = 0;
  #patience = 4;

  get scale() {
    return STEPS[this.#step];
  }

  /** @param {number} milliseconds since the last frame */
  record(milliseconds) {
    // One long pause, such as a hidden tab's, must not count for much.
    this.#elapsed += Math.min(milliseconds, SAMPLE / 4);
    this.#frames++;
    if (this.#elapsed < SAMPLE) return;
    const mean = this.#elapsed / this.#frames;
    this.#elapsed = this.#frames = 0;
    this.#quickSamples = mean < QUICK ? this.#quickSamples + 1 : 0;
    if (mean > SLOW && this.#step < STEPS.length - 1) {
      this.#step++;
    } else if (this.#quickSamples >= this.#patience && this.#step > 0) {
      this.#step--;
      this.#quickSamples = 0;
      // Each try waits longer, so that the picture does not pump between two steps.
      this.#patience *= 2;
    }
  }
}
