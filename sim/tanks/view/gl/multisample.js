/** Antialiasing that can be switched off between frames, which a canvas's own cannot. */
export class Multisample {
  #gl;
  #framebuffer;
  #parts;
  #size = '';

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#framebuffer = gl.createFramebuffer();
    this.#parts = [
      { buffer: gl.createRenderbuffer(), format: gl.RGBA8, attachment: gl.COLOR_ATTACHMENT0 },
      { buffer: gl.createRenderbuffer(), format: gl.DEPTH_COMPONENT24, attachment: gl.DEPTH_ATTACHMENT },
    ];
  }

  /** @param {() => void} draw */
  around(draw) {
    const gl = this.#gl;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    if (this.#size !== `${width} ${height}`) {
      this.#size = `${width} ${height}`;
      for (const { buffer, format, attachment } of this.#parts) {
        gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
        gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, format, width, height);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
      }
    }
    draw();
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }
}
