// A small synthesiser. Every sound in the client is a swept tone or filtered noise.

import { attempt } from './ui/attempt.js';

/** @import { Voice } from './view.js' */

const masterGain = 0.5;
const silence = 0.0001; // an exponential ramp cannot reach zero

function openAudio() {
  const context = new AudioContext();
  const out = new GainNode(context, { gain: masterGain });
  out.connect(new DynamicsCompressorNode(context)).connect(context.destination);
  const hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
  hiss.copyToChannel(Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1), 0);
  return { context, out, hiss };
}

export class Sound {
  muted = false;
  /** @type {{context: AudioContext, out: AudioNode, hiss: AudioBuffer} | undefined} */
  #audio;

  constructor() {
    document.addEventListener('visibilitychange', () => document.hidden || this.#resume());
  }

  /** Browsers allow sound only after a key press or a tap, so call this from one. */
  unlock() {
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.#audio ??= attempt(openAudio);
    this.#resume();
  }

  /** A screen lock or a call leaves iOS "interrupted". If it will not resume yet, the next tap asks again. */
  #resume() {
    if (this.#audio?.context.state !== 'running') this.#audio?.context.resume().catch(() => {});
  }

  /** @param {Voice} voice */
  tone(voice) {
    this.#play(voice, ({ context }) => {
      const source = new OscillatorNode(context, { type: voice.wave ?? 'square' });
      return [source, source, source.frequency];
    });
  }

  /** @param {Voice} voice */
  noise(voice) {
    this.#play(voice, ({ context, hiss }) => {
      const source = new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
      const filter = new BiquadFilterNode(context, { type: 'lowpass' });
      source.connect(filter);
      return [source, filter, filter.frequency];
    });
  }

  /**
   * @param {Voice} voice
   * @param {(audio: {context: AudioContext, hiss: AudioBuffer}) => [AudioScheduledSourceNode, AudioNode, AudioParam]} build
   *   Makes the source, the node to listen to and the frequency to sweep.
   */
  #play({ from, to = from, seconds, gain = 0.3, pan = 0, delay = 0, alert = false }, build) {
    if (this.muted || (document.hidden && !alert) || gain < silence || this.#audio?.context.state !== 'running') return;
    const { context, out } = this.#audio;
    const [source, output, frequency] = build(this.#audio);
    const start = context.currentTime + delay;
    const end = start + seconds;
    const envelope = new GainNode(context);
    frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    envelope.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(silence, end);
    output.connect(envelope).connect(new StereoPannerNode(context, { pan })).connect(out);
    source.start(start);
    source.stop(end);
  }
}
