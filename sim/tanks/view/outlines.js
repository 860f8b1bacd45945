// A tank's shape from above, for both views. It faces along x, in board pixels.

/** @typedef {[number, number][]} Outline */

/**
 * Completes an outline from the half that has its second part above zero.
 * @type {(half: Outline) => Outline}
 */
export const mirrored = (half) => [...half, ...half.toReversed().map(([x, z]) => /** @type {[number, number]} */ ([x, -z]))];

export const HULL = mirrored([[1.55, 0.3], [0.6, 0.88], [-1.05, 0.88], [-1.35, 0.55]]);
export const TURRET = mirrored([[0.72, 0.26], [0.2, 0.58], [-0.5, 0.54], [-0.72, 0.3]]);

/** The drones' bodies, by variant. */
export const DRONES = {
  rammer: mirrored([[1.9, 0.05], [-0.9, 1.15], [-1.3, 0.4]]),
  gunner: mirrored([[1.25, 0.55], [0.55, 1.25], [-0.55, 1.25], [-1.25, 0.55]]),
  sniper: mirrored([[1.3, 0.1], [0.1, 1.35], [-0.2, 1.35], [-1.4, 0.1]]),
  heavy: mirrored([[1.8, 1.1], [1.3, 1.7], [-1.4, 1.7], [-1.8, 1.2]]),
};

/**
 * The barrels of a tank's weapon or of a drone, each as an angle off the aim and a share of the usual length.
 * @type {(variant: string) => number[][]}
 */
export function barrelsOf(variant) {
  if (variant === 'scatter' || variant === 'heavy') return [[-0.3, 0.9], [0, 1], [0.3, 0.9]];
  if (variant === 'beam' || variant === 'sniper') return [[0, 1.35]];
  return variant === 'rammer' ? [] : [[0, variant === 'mines' ? 0.6 : 1]];
}
