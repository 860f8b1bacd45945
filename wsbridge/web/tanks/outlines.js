// A tank's shape from above, for both views. It faces along x, in board pixels.

/** @typedef {[number, number][]} Outline */

/**
 * Completes an outline from the half that has its second part above zero.
 * @type {(half: Outline) => Outline}
 */
export const mirrored = (half) => [...half, ...half.toReversed().map(([x, z]) => /** @type {[number, number]} */ ([x, -z]))];

export const HULL = mirrored([[1.55, 0.3], [0.6, 0.88], [-1.05, 0.88], [-1.35, 0.55]]);
export const TURRET = mirrored([[0.72, 0.26], [0.2, 0.58], [-0.5, 0.54], [-0.72, 0.3]]);
