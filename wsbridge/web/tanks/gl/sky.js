/** @import { Camera } from '../camera.js' */
import { Batch } from './batch.js';
import { Program } from './program.js';
import { QUAD } from './sprites.js';

// The arena stands so high that the horizon dips, which brings it into the
// view of a camera that looks down steeply enough to play by.
const VERTEX = `
layout(location=0) in vec2 corner;
out vec3 ray;
void main() {
  vec2 lens = corner / focal;
  ray = forward + right * lens.x + up * lens.y;
  vec3 ahead = cross(vec3(0, 1, 0), right);
  ray.y += .3 * dot(ray, ahead);
  gl_Position = vec4(corner, .99999, 1);
}`;

const FRAGMENT = `
in vec3 ray;
out vec4 pixel;
float hash(vec2 p) { p = fract(p * vec2(.3183, .3679)) * 17.; return fract(p.x * p.y * (p.x + p.y)); }
void main() {
  float bearing = ray.x / max(-ray.z, .05), rise = ray.y / max(-ray.z, .05);
  vec2 cell = (eye.xz * .5 + ray.xz * 26. / max(-ray.y, .001)) / 9., width = fwidth(cell);
  float haze = 1. / (1. + abs(rise) * 16.);
  vec3 color = vec3(.02, .03, .065) + mix(vec3(.04, .2, .34), vec3(.5, .24, .2), 1. / (1. + bearing * bearing * 7.)) * haze * haze;
  if (rise < 0.) {
    vec2 line = max(1. - (.5 - abs(fract(cell) - .5)) / (width * 1.2), 0.) * max(1. - width * 3., 0.);
    color += vec3(.03, .1, .17) * max(line.x, line.y);
  } else {
    float sun = length(vec2(bearing, rise - .03));
    float bands = smoothstep(-.15, .15, sin(rise * 380. + time) + rise * 13. - .25);
    color += vec3(.3, .12, .06) * max(1. - sun * 2.6, 0.) * .5;
    color = mix(color, mix(vec3(1, .36, .25), vec3(1, .8, .35), rise * 7.), (1. - smoothstep(.128, .131, sun)) * bands);
    float block = floor(bearing * 26.), tall = hash(vec2(block, 7)) * min(.012 + bearing * bearing * .5, .11);
    vec2 window = vec2(bearing * 156., rise * 190.);
    float lit = hash(floor(window) + 91.), pane = step(.45, fract(window.x)) * step(.5, fract(window.y));
    if (rise < tall) color = vec3(.02, .035, .075) + color * haze * .45 + step(.8, lit) * pane * (lit > .94 ? vec3(.7, .45, .18) : vec3(.1, .36, .46));
  }
  pixel = vec4(color, 1);
}`;

/** What lies beyond the arena: a plain, a skyline and a low sun. */
export class Sky {
  #program;
  #batch;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#program = new Program(gl, VERTEX, FRAGMENT);
    this.#batch = new Batch(gl, [2], QUAD, 1);
  }

  /**
   * @param {Camera} camera
   * @param {number} time
   */
  draw(camera, time) {
    this.#program.use(camera, time);
    this.#batch.add();
    this.#batch.flush();
  }
}
