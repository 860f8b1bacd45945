/** Floats an instance: every kind of instance is three vec4. */
const STRIDE = 12;

/** Copies of one shape, gathered during a frame and drawn with one call. */
export class Batch {
  #gl;
  #array;
  #shape;
  #instances;
  #data;
  #vertexSize;
  #vertices = 0;
  #count = 0;

  /**
   * A vertex's attributes take the first locations, and an instance's follow.
   * @param {WebGL2RenderingContext} gl
   * @param {number[]} layout the floats in each attribute of a vertex
   * @param {number[]} vertices triangles
   * @param {number} capacity further copies in a frame are left out
   */
  constructor(gl, layout, vertices, capacity) {
    this.#gl = gl;
    this.#data = new Float32Array(capacity * STRIDE);
    this.#vertexSize = layout.reduce((sum, size) => sum + size);
    this.#array = gl.createVertexArray();
    gl.bindVertexArray(this.#array);
    this.#shape = this.#bind(0, layout, this.#vertexSize, 0);
    this.#instances = this.#bind(layout.length, [4, 4, 4], STRIDE, 1);
    this.reshape(vertices);
  }

  /**
   * @param {number} location
   * @param {number[]} layout
   * @param {number} stride
   * @param {number} divisor
   */
  #bind(location, layout, stride, divisor) {
    const gl = this.#gl;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    let offset = 0;
    for (const size of layout) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride * 4, offset * 4);
      gl.vertexAttribDivisor(location++, divisor);
      offset += size;
    }
    return buffer;
  }

  /** @param {number[]} vertices */
  reshape(vertices) {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#shape);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
    this.#vertices = vertices.length / this.#vertexSize;
  }

  /** @param {...number} values of one instance */
  add(...values) {
    if (this.#count * STRIDE < this.#data.length) this.#data.set(values, STRIDE * this.#count++);
  }

  /** Draws what was added, and forgets it. */
  flush() {
    if (this.#count === 0) return;
    const gl = this.#gl;
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#instances);
    gl.bufferData(gl.ARRAY_BUFFER, this.#data, gl.STREAM_DRAW, 0, this.#count * STRIDE);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, this.#vertices, this.#count);
    this.#count = 0;
  }
}
