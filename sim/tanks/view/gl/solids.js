/** @import { Camera } from '../camera.js' */
/** @import { Light } from '../effects.js' */
import { Batch } from './batch.js';
import { LAYOUT } from './mesh.js';
import { MODELS } from './models.js';
import { Program } from './program.js';

const LIGHTS = 8;

// Lights are worked out for each vertex, which costs little without a GPU.
const VERTEX = `
layout(location=0) in vec3 position;
layout(location=1) in vec3 normal;
layout(location=2) in vec4 edges;
layout(location=3) in vec3 finish;
layout(location=4) in vec4 place; // x, height, y, heading
layout(location=5) in vec4 pose;  // pitch, roll, width, height
layout(location=6) in vec4 tint;  // colour, white flash
uniform vec4 lights[${LIGHTS * 2}]; // place and reach, then colour
uniform int lit;
out vec4 edge;
out vec3 surface, outline;
vec2 turn(vec2 v, float angle) { return v * cos(angle) + vec2(-v.y, v.x) * sin(angle); }
vec3 orient(vec3 v) {
  v.zy = turn(v.zy, -pose.y);
  v.xy = turn(v.xy, pose.x);
  v.xz = turn(v.xz, place.w);
  return v;
}
void main() {
  vec3 point = place.xyz + orient(position * pose.zwz), n = orient(normal);
  vec3 albedo = vec3(.075, .095, .15) + tint.rgb * finish.x;
  vec3 moon = normalize(vec3(-.5, .75, .35)), toEye = normalize(eye - point);
  vec3 light = vec3(.3, .34, .48) + vec3(.7, .72, .75) * max(dot(n, moon), 0.);
  light *= clamp(.5 + point.y * .4, .1, 1.);
  vec3 nearby = vec3(0);
  for (int i = 0; i < lit * 2; i += 2) {
    vec3 to = lights[i].xyz - point;
    float fall = max(1. - length(to) / lights[i].w, 0.);
    nearby += lights[i + 1].rgb * fall * fall * max(dot(n, normalize(to)) * .7 + .3, 0.);
  }
  float gloss = pow(max(dot(n, normalize(moon + toEye)), 0.), 20.) * finish.x;
  surface = albedo * light + (albedo + .4) * nearby / (1. + length(nearby) * .6) + gloss * .2 + tint.rgb * finish.y;
  // Scaling down, instead of clipping, keeps a player's hue under bright light.
  surface = surface / max(1., max(surface.r, max(surface.g, surface.b)) * 1.1) + tint.a * .7;
  outline = tint.rgb * finish.z;
  edge = edges;
  gl_Position = project(point);
}`;

const FRAGMENT = `
in vec4 edge;
in vec3 surface, outline;
out vec4 pixel;
void main() {
  vec4 sharp = clamp((.035 - edge) / (fwidth(edge) * 1.3 + .001) + .85, 0., 1.);
  float line = max(max(sharp.x, sharp.y), max(sharp.z, sharp.w));
  float inside = min(min(edge.x, edge.y), min(edge.z, edge.w)), halo = max(1. - inside * 1.3, 0.);
  float groove = max(1. - abs(inside - .55) * 14., 0.);
  vec3 lined = mix(surface, outline + .12, line * min(length(outline), 1.));
  pixel = vec4(lined + outline * (halo * halo * halo * .24 + groove * .13), 1);
}`;

/**
 * Everything that has a shape. An instance is x, height, y, heading; pitch,
 * roll, width, height; red, green, blue, white flash.
 */
export class Solids {
  #gl;
  #program;
  #lights = new Float32Array(LIGHTS * 8);

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#program = new Program(gl, VERTEX, FRAGMENT);
    const batches = Object.entries(MODELS).map(([name, build]) => [name, new Batch(gl, LAYOUT, build().vertices, 600)]);
    /** @type {Record<keyof typeof MODELS | 'walls', Batch>} */
    this.models = { ...Object.fromEntries(batches), walls: new Batch(gl, LAYOUT, [], 1) };
  }

  /**
   * @param {Camera} camera
   * @param {Light[]} lights the most important first
   */
  draw(camera, lights) {
    const lit = lights.slice(0, LIGHTS);
    lit.forEach(({ x, y, reach, power, color }, i) => {
      this.#lights.set([x, 2.1, y, reach, ...color.rgb.map((part) => part * power)], i * 8);
    });
    this.#program.use(camera);
    this.#gl.uniform1i(this.#program.uniform('lit'), lit.length);
    this.#gl.uniform4fv(this.#program.uniform('lights'), this.#lights);
    for (const batch of Object.values(this.models)) batch.flush();
  }
}
