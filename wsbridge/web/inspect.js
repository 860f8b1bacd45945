// What a browser's console and the tests can reach inside the bundle, with `await import('./main.js')`.

export { bindAlerts } from './alerts.js';
export { latest } from './match/match.js';
export { addressOf, placeAt } from './place.js';
export { Client, decode } from './protocol.js';
export { Sound } from './sound.js';
export { Stage } from './stage.js';
export { GUN_HEIGHT } from './tanks/camera.js';
export { Effects } from './tanks/effects.js';
export { Quality } from './tanks/gl/quality.js';
export { Pilot } from './tanks/pilot.js';
export { Predictor } from './tanks/predictor.js';
export { Screen } from './tanks/screen.js';
export { byId, fill, keyed, make } from './ui/dom.js';
