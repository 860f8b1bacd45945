/** @import { Camera } from '../camera.js' */
import { Batch } from './batch.js';
import { Program } from './program.js';
import { HEIGHT, HORIZON, WIDTH, paintSkyline } from './skyline.js';
import { QUAD } from './sprites.js';
import { loadTexture } from './texture.js';

const UNIT = 1;
/** The skyline's pixels to half the screen's height. */
const DETAIL = 360;
/**
 * The horizon lies this many radians below level, as if the arena stood high
 * up. That shows it to a camera that looks down steeply enough to play by.
 */
const DIP = 0.29;

const VERTEX = `
layout(location=0) in vec2 corner;
layout(location=1) in vec4 band; // middle and half height on the screen, then in the picture's width
out vec2 uv;
void main() {
  uv = vec2(band.z + corner.x * band.w, .5 - corner.y * .5);
  gl_Position = vec4(corner.x, band.x + corner.y * band.y, .99999, 1);
}`;

const FRAGMENT = `
uniform sampler2D skyline;
in vec2 uv;
out vec4 pixel;
void main() { pixel = textureLod(skyline, uv, 0.); }`;

/** The horizon: a painted band behind everything, which costs far less than a shaded sky. */
export class Sky {
  #gl;
  #program;
  #batch;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#program = new Program(gl, VERTEX, FRAGMENT);
    this.#batch = new Batch(gl, [2], QUAD, 1);
    loadTexture(gl, UNIT, paintSkyline());
  }

  /** @param {Camera} camera */
  draw(camera) {
    const { forward, right, focal } = camera;
    const horizon = Math.tan(Math.acos(forward[1]) - Math.PI / 2 - DIP) * focal[1];
    const pan = Math.asin(right[2]) * focal[1];
    this.#program.use(camera);
    this.#gl.uniform1i(this.#program.uniform('skyline'), UNIT);
    this.#batch.add(
      horizon + (HORIZON - HEIGHT / 2) / DETAIL,
      HEIGHT / 2 / DETAIL,
      0.5 + (pan * DETAIL) / WIDTH,
      ((camera.width / camera.height) * DETAIL) / WIDTH,
    );
    this.#batch.flush();
  }
}
