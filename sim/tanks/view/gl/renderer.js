/** @import { Arena } from '../arena.js' */
/** @import { Camera } from '../camera.js' */
/** @import { World } from '../world.js' */
import { bakeFloor } from '../lighting.js';
import { NIGHT } from '../palette.js';
import { Ground } from './ground.js';
import { Multisample } from './multisample.js';
import { Quality } from './quality.js';
import { Sky } from './sky.js';
import { Solids } from './solids.js';
import { Sprites } from './sprites.js';
import { stage } from './stage.js';
import { buildWalls } from './walls.js';

/** The 3D view. */
export class Renderer {
  #gl;
  #multisample;
  #sky;
  #ground;
  #solids;
  #sprites;
  /** @type {Arena | null} */
  #arena = null;
  quality = new Quality();

  /**
   * @param {HTMLCanvasElement} canvas
   * @throws {Error} if the browser has no WebGL2, or cannot build the shaders
   */
  constructor(canvas) {
    const gl = canvas.getContext('webgl2', { antialias: false, powerPreference: 'high-performance' });
    if (!gl) throw new Error('this browser has no WebGL2');
    this.#gl = gl;
    this.#multisample = new Multisample(gl);
    this.#sky = new Sky(gl);
    this.#ground = new Ground(gl);
    this.#solids = new Solids(gl);
    this.#sprites = new Sprites(gl);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.clearColor(...NIGHT.rgb, 1);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * @param {World} world
   * @param {Camera} camera
   */
  draw(world, camera) {
    this.#build(world.arena);
    if (this.quality.step.smooth) this.#multisample.around(() => this.#render(world, camera));
    else this.#render(world, camera);
  }

  /**
   * @param {World} world
   * @param {Camera} camera
   */
  #render(world, camera) {
    const gl = this.#gl;
    const lights = stage(world, this.#solids.models, this.#sprites);

    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    // From near to far, so that few pixels are shaded twice.
    this.#solids.draw(camera, lights);
    this.#ground.draw(camera, world.arena);
    gl.depthMask(false);
    this.#sky.draw(camera);
    gl.enable(gl.BLEND);
    this.#sprites.draw(camera);
  }

  /** @param {Arena} arena */
  #build(arena) {
    if (arena.walls !== this.#arena?.walls) this.#solids.models.walls.reshape(buildWalls(arena));
    if (arena.solids !== this.#arena?.solids) this.#ground.light(bakeFloor(arena));
    this.#arena = arena;
  }

  /** Gives the context back at once, since a page may have only a few. */
  destroy() {
    this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
