/** @import { Camera } from '../camera.js' */

const PREAMBLE = `#version 300 es
precision highp float;
uniform vec3 eye, right, up, forward;
uniform vec2 focal;
vec4 project(vec3 point) {
  vec3 d = point - eye;
  float depth = dot(d, forward);
  return vec4(vec2(dot(d, right), dot(d, up)) * focal, depth * 1.005 - 2.005, depth);
}
`;

/** A pair of shaders that see the world through a camera. */
export class Program {
  #gl;
  #program;
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertex
   * @param {string} fragment
   */
  constructor(gl, vertex, fragment) {
    this.#gl = gl;
    this.#program = gl.createProgram();
    const logs = [this.#attach(gl.VERTEX_SHADER, vertex), this.#attach(gl.FRAGMENT_SHADER, fragment)];
    gl.linkProgram(this.#program);
    if (!gl.getProgramParameter(this.#program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`shader: ${logs.join('')}${gl.getProgramInfoLog(this.#program)}`);
    }
  }

  /**
   * @param {number} type
   * @param {string} source
   */
  #attach(type, source) {
    const gl = this.#gl;
    const shader = gl.createShader(type);
    if (!shader) return '';
    gl.shaderSource(shader, PREAMBLE + source);
    gl.compileShader(shader);
    gl.attachShader(this.#program, shader);
    return gl.getShaderInfoLog(shader);
  }

  /** @param {string} name */
  uniform(name) {
    if (!this.#uniforms.has(name)) this.#uniforms.set(name, this.#gl.getUniformLocation(this.#program, name));
    return this.#uniforms.get(name) ?? null;
  }

  /** @param {Camera} camera */
  use(camera) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    gl.uniform3fv(this.uniform('eye'), camera.eye);
    gl.uniform3fv(this.uniform('right'), camera.right);
    gl.uniform3fv(this.uniform('up'), camera.up);
    gl.uniform3fv(this.uniform('forward'), camera.forward);
    gl.uniform2fv(this.uniform('focal'), camera.focal);
  }
}
