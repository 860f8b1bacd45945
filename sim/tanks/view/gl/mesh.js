/** @import { Vec3 } from '../math.js' */
import { cross, dot, minus, unit } from '../math.js';

/**
 * How much of the instance's colour is in a face's paint, in the light that it
 * gives off, and in its outline.
 * @typedef {[paint: number, glow: number, outline: number]} Finish
 */

/** Position, normal, distance to four edges, and finish. */
export const LAYOUT = [3, 3, 4, 3];

const NO_EDGE = 9;

/**
 * Builds flat-shaded triangles. A vertex carries its distance to its face's
 * edges, from which the shader draws smooth glowing outlines.
 */
export class Mesh {
  /** @type {number[]} */
  vertices = [];

  /**
   * @param {Vec3[]} corners three or four, anticlockwise as seen from outside
   * @param {Finish} finish
   * @param {number} outlined a bit for each edge; edge i leaves corner i
   */
  face(corners, finish, outlined = 15) {
    const normal = unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
    for (const index of corners.length === 4 ? [0, 1, 2, 0, 2, 3] : [0, 1, 2]) {
      const distances = [0, 1, 2, 3].map((edge) => {
        if (edge >= corners.length || !(outlined & (1 << edge))) return NO_EDGE;
        const along = unit(minus(corners[(edge + 1) % corners.length], corners[edge]));
        return dot(cross(normal, along), minus(corners[index], corners[edge]));
      });
      this.vertices.push(...corners[index], ...normal, ...distances, ...finish);
    }
    return this;
  }

  /**
   * Skins a stack of convex rings, and closes its ends.
   * @param {Vec3[][]} rings with equal numbers of corners
   * @param {Finish[]} finishes one for each band, and the last for the ends
   * @param {number} outlined which edges of a band's faces; 4 is the far one
   */
  loft(rings, finishes, outlined = 4) {
    const [first, last] = [rings[0], rings[rings.length - 1]];
    const winding = cross(minus(first[1], first[0]), minus(first[2], first[0]));
    if (dot(winding, minus(centre(last), centre(first))) < 0) rings = rings.map((ring) => ring.toReversed());
    for (let band = 0; band + 1 < rings.length; band++) {
      const [near, far] = [rings[band], rings[band + 1]];
      near.forEach((corner, i) => {
        const next = (i + 1) % near.length;
        this.face([corner, near[next], far[next], far[i]], finishes[Math.min(band, finishes.length - 1)], outlined);
      });
    }
    for (const end of [rings[0].toReversed(), rings[rings.length - 1]]) this.#close(end, finishes[finishes.length - 1]);
    return this;
  }

  /**
   * @param {Vec3[]} ring
   * @param {Finish} finish
   */
  #close(ring, finish) {
    if (ring.length <= 4) this.face(ring, finish);
    else ring.forEach((corner, i) => this.face([corner, ring[(i + 1) % ring.length], centre(ring)], finish, 1));
  }
}

/**
 * @param {Vec3[]} ring
 * @returns {Vec3}
 */
function centre(ring) {
  const mean = (/** @type {number} */ axis) => ring.reduce((sum, corner) => sum + corner[axis], 0) / ring.length;
  return [mean(0), mean(1), mean(2)];
}
