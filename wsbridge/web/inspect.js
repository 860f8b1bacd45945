// What a browser's console and the tests can reach inside the bundle, with `await import('./main.js')`.

export { bindAlerts } from './alerts.js';
export { latest } from './match/match.js';
export { addressOf, placeAt } from './place.js';
export { Client, decode } from './protocol.js';
export { Sound } from './sound.js';
export { Stage } from './stage.js';
export { byId, fill, keyed, make } from './ui/dom.js';
