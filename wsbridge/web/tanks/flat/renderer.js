/** @import { Camera } from '../camera.js' */
/** @import { Pen } from '../canvas.js' */
/** @import { Particle } from '../effects.js' */
/** @import { Point } from '../math.js' */
/** @import { Color } from '../palette.js' */
/** @import { Tank } from '../tank.js' */
/** @import { Pickup, World } from '../world.js' */
import { circle, polygon, prepare } from '../canvas.js';
import { ahead } from '../math.js';
import { HULL, TURRET } from '../outlines.js';
import { CYAN, NIGHT, VIOLET, WHITE } from '../palette.js';
import { Terrain } from './terrain.js';

/** The 2D view, from straight above. It draws in board pixels. */
export class FlatRenderer {
  #pen;
  #terrain = new Terrain();
  /** @type {Map<Color, OffscreenCanvas>} */
  #glows = new Map();

  /** @param {Pen} pen */
  constructor(pen) {
    this.#pen = pen;
  }

  /**
   * @param {World} world
   * @param {Camera} camera
   */
  draw(world, camera) {
    const pen = this.#pen;
    const origin = camera.project({ x: 0, y: 0 }, 0);
    pen.save();
    pen.fillStyle = NIGHT.css;
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.transform(origin.scale, 0, 0, origin.scale, origin.x, origin.y);
    pen.lineCap = pen.lineJoin = 'round';
    this.#terrain.draw(pen, world.arena, pen.getTransform().a);
    for (const particle of world.effects.particles) if (particle.kind === 'scorch') this.#drawScorch(particle);
    for (const pickup of world.pickups) this.#drawPickup(pickup, world.sway);
    for (const tank of world.tanks.values()) this.#drawTank(tank);
    pen.globalCompositeOperation = 'lighter';
    for (const dot of world.sight) this.#dot(dot, 0.1, WHITE, dot.strength * 0.7);
    for (const shell of world.shells.drawn) {
      this.#glow(shell, 2.4, shell.color, 0.7);
      this.#streak(shell, shell.tail, 0.3, shell.color, 0.6);
      this.#dot(shell, 0.3, WHITE, 1);
    }
    for (const particle of world.effects.particles) this.#drawParticle(particle);
    pen.restore();
  }

  /** @param {Tank} tank */
  #drawTank(tank) {
    const pen = this.#pen;
    const { color } = tank;
    this.#glow(tank, 3.6, color, 0.55);
    if (tank.mine) this.#ring(tank, 2.5, WHITE, 0.7);
    for (const side of [-1.08, 1.08]) {
      const nozzle = ahead(ahead(tank, tank.heading, -1.4), tank.heading + Math.PI / 2, side);
      this.#streak(nozzle, ahead({ x: 0, y: 0 }, tank.heading, -tank.thrust * 1.2), 0.35, color, 0.5);
    }
    pen.save();
    Object.assign(pen, { globalAlpha: 1, lineWidth: 0.11, strokeStyle: color.css });
    /** @type {(corners: number[][], fill: string) => void} */
    const plate = (corners, fill) => {
      polygon(pen, corners);
      pen.fillStyle = tank.flash > 0.3 ? WHITE.css : fill;
      pen.fill();
      pen.stroke();
    };
    pen.translate(tank.x, tank.y);
    pen.rotate(tank.heading);
    for (const side of [-1, 1]) {
      plate([[1.1, 1.05], [0.5, 1.38], [-1.4, 1.38], [-1.4, 0.8], [0.5, 0.8]].map(([x, y]) => [x, y * side]), NIGHT.css);
      if (tank.finned) plate([[-0.2, side * 1.38], [-1.8, side * 2], [-1.3, side * 1.1]], color.css);
    }
    plate(HULL, color.css);
    pen.rotate(tank.aim - tank.heading);
    const muzzle = 2.1 - tank.recoil * 0.45;
    pen.strokeStyle = NIGHT.css;
    plate([[0, -0.2], [muzzle, -0.2], [muzzle, 0.2], [0, 0.2]], (tank.rapid ? VIOLET : WHITE).css);
    pen.strokeStyle = WHITE.css;
    plate(TURRET, NIGHT.css);
    pen.restore();
    if (tank.shield > 0) {
      this.#dot(tank, 2.2, CYAN, tank.shield * 0.2);
      this.#ring(tank, 2.2, CYAN, tank.shield);
    }
  }

  /**
   * @param {Pickup} pickup
   * @param {number} sway
   */
  #drawPickup(pickup, sway) {
    const { x, y, color } = pickup;
    this.#glow(pickup, 2.8, color, 0.6);
    this.#ring(pickup, 1.2 + Math.sin(sway * 4) * 0.1, color, 1);
    const bars = pickup.kind === 'repair'
      ? [[-0.7, -0.2, 1.4, 0.4], [-0.2, -0.7, 0.4, 1.4]]
      : [-0.6, -0.14, 0.32].map((left) => [left, -0.55, 0.28, 1.1]);
    this.#pen.fillStyle = color.css;
    for (const [left, top, width, height] of bars) this.#pen.fillRect(x + left, y + top, width, height);
  }

  /** @param {Particle} scorch */
  #drawScorch(scorch) {
    this.#glow(scorch, scorch.size * 1.3, scorch.color, Math.min(scorch.left * 2, 1));
  }

  /** @param {Particle} particle */
  #drawParticle(particle) {
    const { kind, size, color, left } = particle;
    if (kind === 'spark') this.#streak(particle, { x: particle.vx / -20, y: particle.vy / -20 }, size, color, left);
    else if (kind === 'debris') this.#dot(particle, size * 0.5, color, Math.min(left * 2, 0.8));
    else if (kind === 'ring') this.#ring(particle, size * (1 - left * left), color, left);
    else if (color !== NIGHT) this.#glow(particle, size * 1.7, color, left);
  }

  /** @type {(at: Point, radius: number, color: Color, alpha: number) => void} */
  #glow = ({ x, y }, radius, color, alpha) => {
    const picture = this.#glows.get(color) ?? prepareGlow(color);
    this.#glows.set(color, picture);
    this.#pen.globalAlpha = alpha;
    this.#pen.drawImage(picture, x - radius, y - radius, radius * 2, radius * 2);
  };

  /** @type {(at: Point, radius: number, color: Color, alpha: number) => void} */
  #dot = (at, radius, color, alpha) => {
    circle(this.#pen, at, radius);
    Object.assign(this.#pen, { globalAlpha: alpha, fillStyle: color.css }).fill();
  };

  /** @type {(at: Point, radius: number, color: Color, alpha: number) => void} */
  #ring = (at, radius, color, alpha) => {
    circle(this.#pen, at, radius);
    Object.assign(this.#pen, { globalAlpha: alpha, strokeStyle: color.css, lineWidth: 0.12 }).stroke();
  };

  /** @type {(at: Point, tail: Point, width: number, color: Color, alpha: number) => void} */
  #streak = ({ x, y }, tail, width, color, alpha) => {
    this.#pen.beginPath();
    this.#pen.moveTo(x, y);
    this.#pen.lineTo(x + tail.x, y + tail.y);
    Object.assign(this.#pen, { globalAlpha: alpha, strokeStyle: color.css, lineWidth: width }).stroke();
  };
}

/** @param {Color} color */
function prepareGlow({ css }) {
  return prepare(64, 64, (pen) => {
    const fade = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
    ['ff', '90', '3c', '10', '00'].forEach((alpha, i) => fade.addColorStop(i / 4, css + alpha));
    pen.fillStyle = fade;
    pen.fillRect(0, 0, 64, 64);
  });
}
