/** @import { Point } from './math.js' */
/** @import { World } from './world.js' */
import { Camera } from './camera.js';
import { FlatRenderer } from './flat/renderer.js';
import { Renderer } from './gl/renderer.js';
import { Minimap } from './minimap.js';
import { drawOverlay } from './overlay.js';

/** Denser screens gain little, and their phones have the weakest GPUs. */
const DENSEST = 2;

/**
 * The canvases. The lower one has the 3D view, if there is one. The upper one
 * has the tags and the minimap, and without 3D the whole picture.
 */
export class Screen {
  camera = new Camera();
  #upper = layer();
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#upper.getContext('2d'));
  #flat = new FlatRenderer(this.#pen);
  #minimap = new Minimap();
  /** @type {{canvas: HTMLCanvasElement, renderer: Renderer} | null} */
  #lower = null;
  #onNotice;
  #sizes = new ResizeObserver(() => this.#measure());

  /**
   * @param {HTMLElement} host
   * @param {(text: string) => void} onNotice
   */
  constructor(host, onNotice) {
    this.#onNotice = onNotice;
    host.append(this.#upper);
    this.#sizes.observe(this.#upper);
    this.#measure();
  }

  /** The 3D renderer, while it is in use. */
  get renderer() {
    return this.#lower?.renderer;
  }

  /** @param {'3d' | '2d'} view */
  show(view) {
    this.#close3D();
    if (view === '3d') this.#open3D();
    this.#upper.dataset.view = this.#lower ? '3d' : '2d';
    this.camera.cut();
  }

  #open3D() {
    const canvas = layer();
    try {
      this.#lower = { canvas, renderer: new Renderer(canvas) };
    } catch (error) {
      this.#onNotice(`Showing the 2D view: ${/** @type {Error} */ (error).message}.`);
      return;
    }
    canvas.addEventListener('webglcontextlost', () => {
      if (canvas !== this.#lower?.canvas) return;
      this.#lower = null;
      canvas.remove();
      this.show('2d');
      this.#onNotice('Showing the 2D view: the browser took away the WebGL2 context.');
    });
    this.#upper.before(canvas);
  }

  #close3D() {
    this.#lower?.renderer.destroy();
    this.#lower?.canvas.remove();
    this.#lower = null;
  }

  #measure() {
    this.camera.width = Math.max(this.#upper.clientWidth, 1);
    this.camera.height = Math.max(this.#upper.clientHeight, 1);
  }

  /**
   * @param {World} world
   * @param {{pointer: Point | null, minimap: boolean}} extras
   */
  draw(world, { pointer, minimap }) {
    const { camera } = this;
    const density = Math.min(devicePixelRatio, DENSEST);
    this.#fit(this.#upper, density);
    this.#pen.setTransform(density, 0, 0, density, 0, 0);
    if (this.#lower) {
      this.#fit(this.#lower.canvas, density * this.#lower.renderer.quality.step.scale);
      this.#lower.renderer.draw(world, camera);
      this.#pen.clearRect(0, 0, camera.width + 1, camera.height + 1);
    } else {
      this.#flat.draw(world, camera);
    }
    if (minimap) this.#minimap.draw(this.#pen, world, camera);
    drawOverlay(this.#pen, world, camera, pointer);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} density
   */
  #fit(canvas, density) {
    const [width, height] = [Math.ceil(this.camera.width * density), Math.ceil(this.camera.height * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  destroy() {
    this.#close3D();
    this.#sizes.disconnect();
    this.#upper.remove();
  }
}

function layer() {
  const canvas = document.createElement('canvas');
  canvas.ariaHidden = 'true';
  Object.assign(canvas.style, { position: 'absolute', inset: '0', width: '100%', height: '100%' });
  return canvas;
}
