/** @import { Arena } from '../arena.js' */
/** @import { Camera } from '../camera.js' */
import { Batch } from './batch.js';
import { Program } from './program.js';
import { QUAD } from './sprites.js';
import { loadTexture } from './texture.js';

const VERTEX = `
layout(location=0) in vec2 corner;
layout(location=1) in vec4 arena; // width, height, tile size
out vec2 uv, cell;
void main() {
  uv = vec2(corner.x, -corner.y) * .5 + .5;
  vec2 place = uv * arena.xy;
  cell = place / arena.z;
  gl_Position = project(vec3(place.x, 0, place.y));
}`;

const FRAGMENT = `
uniform sampler2D lighting;
in vec2 uv, cell;
out vec4 pixel;
void main() {
  vec3 baked = textureLod(lighting, uv, 0.).rgb;
  vec2 gap = .5 - abs(fract(cell) - .5), width = fwidth(cell);
  vec2 line = max(1. - gap / (width + .012), 0.) * min(.035 / width, 1.);
  float grid = max(line.x, line.y), node = max(1. - max(gap.x, gap.y) * 7., 0.);
  pixel = vec4(baked * (1. + grid * 1.1) + vec3(.1, .5, .62) * grid * (.1 + node * .8), 1);
}`;

/** The arena's floor: a glowing grid over light and shadow that are baked once. */
export class Ground {
  #gl;
  #program;
  #batch;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#program = new Program(gl, VERTEX, FRAGMENT);
    this.#batch = new Batch(gl, [2], QUAD, 1);
  }

  /** @param {ImageData} lighting */
  light(lighting) {
    loadTexture(this.#gl, 0, lighting);
  }

  /**
   * @param {Camera} camera
   * @param {Arena} arena
   */
  draw(camera, arena) {
    this.#program.use(camera);
    this.#batch.add(arena.width, arena.height, arena.tileSize);
    this.#batch.flush();
  }
}
