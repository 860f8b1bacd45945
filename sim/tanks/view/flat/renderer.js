/** @import { Camera } from '../camera.js' */
/** @import { Pen } from '../canvas.js' */
/** @import { Particle } from '../effects.js' */
/** @import { Tank } from '../tank.js' */
/** @import { World } from '../world.js' */
import { polygon } from '../canvas.js';
import { ahead } from '../math.js';
import { DRONES, HULL, TURRET, barrelsOf } from '../outlines.js';
import { CYAN, NIGHT, WHITE } from '../palette.js';
import { Brush } from './brush.js';
import { drawOverTanks, drawUnderTanks } from './props.js';
import { Terrain } from './terrain.js';

/** The 2D view, from straight above. It draws in board pixels. */
export class FlatRenderer {
  #pen;
  #terrain = new Terrain();
  #brush;

  /** @param {Pen} pen */
  constructor(pen) {
    this.#pen = pen;
    this.#brush = new Brush(pen);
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
    drawUnderTanks(this.#brush, world.things, world.sway);
    for (const tank of world.tanks.values()) this.#drawTank(tank);
    drawOverTanks(this.#brush, world.things);
    pen.globalCompositeOperation = 'lighter';
    for (const dot of world.sight) this.#brush.dot(dot, 0.1, WHITE, dot.strength * 0.7);
    for (const shell of world.shells.drawn) {
      this.#brush.glow(shell, 2.4, shell.color, 0.7);
      this.#brush.streak(shell, shell.tail, 0.3, shell.color, 0.6);
      this.#brush.dot(shell, 0.3, WHITE, 1);
    }
    for (const particle of world.effects.particles) this.#drawParticle(particle);
    pen.restore();
  }

  /** @param {Tank} tank */
  #drawTank(tank) {
    const pen = this.#pen;
    const { color } = tank;
    this.#brush.glow(tank, 3.6, color, 0.55);
    if (tank.mine) this.#brush.ring(tank, 2.5, WHITE, 0.7);
    for (const side of tank.drone ? [0] : [-1.08, 1.08]) {
      const nozzle = ahead(ahead(tank, tank.heading, -1.4), tank.heading + Math.PI / 2, side);
      this.#brush.streak(nozzle, ahead({ x: 0, y: 0 }, tank.heading, tank.boosting ? -4 : -tank.thrust * 1.2), 0.35, color, 0.5);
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
    for (const side of tank.drone ? [] : [-1, 1]) {
      plate([[1.1, 1.05], [0.5, 1.38], [-1.4, 1.38], [-1.4, 0.8], [0.5, 0.8]].map(([x, y]) => [x, y * side]), NIGHT.css);
      if (tank.finned) plate([[-0.2, side * 1.38], [-1.8, side * 2], [-1.3, side * 1.1]], color.css);
    }
    plate(tank.drone ? DRONES[tank.drone] : HULL, color.css);
    pen.rotate(tank.aim - tank.heading);
    pen.strokeStyle = NIGHT.css;
    const barrels = barrelsOf(tank.variant);
    for (const [turn, length] of barrels) {
      const { x, y } = ahead({ x: 0, y: 0 }, turn, 2.1 * length - tank.recoil * 0.45);
      plate([[0, -0.2], [x, y - 0.2], [x, y + 0.2], [0, 0.2]], (tank.gunColor ?? WHITE).css);
    }
    pen.strokeStyle = WHITE.css;
    if (barrels.length > 0) plate(TURRET, NIGHT.css);
    pen.restore();
    if (tank.charging) this.#brush.glow(ahead(tank, tank.aim, 2.9), 1.6, color, 1);
    if (tank.shield > 0) {
      this.#brush.dot(tank, 2.2, CYAN, tank.shield * 0.2);
      this.#brush.ring(tank, 2.2, CYAN, tank.shield);
    }
  }

  /** @param {Particle} scorch */
  #drawScorch(scorch) {
    this.#brush.glow(scorch, scorch.size * 1.3, scorch.color, Math.min(scorch.left * 2, 1));
  }

  /** @param {Particle} particle */
  #drawParticle(particle) {
    const { kind, size, color, left } = particle;
    if (kind === 'spark') this.#brush.streak(particle, { x: particle.vx / -20, y: particle.vy / -20 }, size, color, left);
    else if (kind === 'debris') this.#brush.dot(particle, size * 0.5, color, Math.min(left * 2, 0.8));
    else if (kind === 'ring') this.#brush.ring(particle, size * (1 - left * left), color, left);
    else if (color !== NIGHT) this.#brush.glow(particle, size * 1.7, color, left);
  }
}
