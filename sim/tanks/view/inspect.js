// What a browser's console and the tests can reach inside the view's bundle.

export { GUN_HEIGHT } from './camera.js';
export { Effects } from './effects.js';
export { Quality } from './gl/quality.js';
export { Pilot } from './pilot.js';
export { Predictor } from './predictor.js';
export { Screen } from './screen.js';
