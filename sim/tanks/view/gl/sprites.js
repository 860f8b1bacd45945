/** @import { Camera } from '../camera.js' */
/** @import { Point } from '../math.js' */
/** @import { Color } from '../palette.js' */
import { Batch } from './batch.js';
import { Program } from './program.js';

/** Shapes up to RING lie on the floor, and the rest face the camera. A GLOW is a HAZE with a white core. */
export const Shape = { SHADOW: 0, POOL: 1, RING: 2, GLOW: 3, HAZE: 4, SMOKE: 5, BUBBLE: 6 };

export const QUAD = [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1];

const VERTEX = `
layout(location=0) in vec2 corner;
layout(location=1) in vec4 place; // x, height, y, radius
layout(location=2) in vec4 tail;  // how far it is drawn out, and its shape
layout(location=3) in vec4 tint;
out vec2 spot;
flat out vec4 paint, profile;
void main() {
  int shape = int(tail.w);
  vec3 point = place.xyz;
  if (shape <= ${Shape.RING}) point.xz += vec2(corner.x, -corner.y) * place.w;
  else {
    vec2 along = vec2(dot(tail.xyz, right), dot(tail.xyz, up));
    along = length(along) > .001 ? normalize(along) : vec2(1, 0);
    vec2 offset = (along * corner.x + vec2(-along.y, along.x) * corner.y) * place.w;
    point += tail.xyz * max(corner.x, 0.) + right * offset.x + up * offset.y;
    // Nearer the eye, so that the floor does not cut a glow in half.
    point += normalize(eye - point) * min(place.w, 1.5);
  }
  bool dark = shape == ${Shape.SHADOW} || shape == ${Shape.SMOKE};
  spot = corner;
  paint = vec4(tint.rgb, dark) * tint.a;
  // Weights of a soft disc, a white core, a thin ring and a bubble's rim.
  profile = shape == ${Shape.RING} ? vec4(0, 0, 1, .12) : shape == ${Shape.BUBBLE} ? vec4(0, 0, .15, .5)
    : vec4(1, shape == ${Shape.GLOW} ? tint.a : 0., 0, 0);
  gl_Position = project(point);
}`;

const FRAGMENT = `
in vec2 spot;
flat in vec4 paint, profile;
out vec4 pixel;
void main() {
  float r = dot(spot, spot), disc = max(1. - r, 0.), soft = disc * disc;
  float core = soft * soft * soft;
  float ring = max(1. - abs(r - .86) * 9., 0.), rim = (r * r + .12) * min(disc * 14., 1.);
  pixel = paint * dot(profile.xzw, vec3(soft, ring, rim)) + vec4(vec3(core * core * profile.y), 0);
}`;

/** Light, shadow and smoke: soft shapes that are blended over the solids. */
export class Sprites {
  #program;
  #floor;
  #air;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#program = new Program(gl, VERTEX, FRAGMENT);
    this.#floor = new Batch(gl, [2], QUAD, 400);
    this.#air = new Batch(gl, [2], QUAD, 1200);
  }

  /**
   * @param {number} shape
   * @param {Point} place
   * @param {number} height
   * @param {number} radius
   * @param {Color} color
   * @param {number} strength
   */
  add(shape, { x, y }, height, radius, { rgb }, strength, tailX = 0, tailHeight = 0, tailY = 0) {
    const batch = shape <= Shape.RING ? this.#floor : this.#air;
    batch.add(x, height, y, radius, tailX, tailHeight, tailY, shape, rgb[0], rgb[1], rgb[2], strength);
  }

  /** @param {Camera} camera */
  draw(camera) {
    this.#program.use(camera);
    this.#floor.flush();
    this.#air.flush();
  }
}
