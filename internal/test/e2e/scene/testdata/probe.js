// Watches the page's tank view from inside, and changes nothing in it.
(async () => {
  const { latest } = await import('./main.js');
  const { Screen, Predictor, GUN_HEIGHT } = await import(document.querySelector('link[rel=modulepreload]').href);
  const own = () => latest().state.scores.find(({ seat }) => seat === latest().seat);
  const probe = { latest, own, frames: 0, corrections: [], response: null };

  const after = (prototype, name, watch) => {
    const method = prototype[name];
    prototype[name] = function (...args) {
      method.apply(this, args);
      watch(this, ...args);
    };
  };
  let pressed = null;
  addEventListener('keydown', () => (pressed = probe.world?.me && { x: probe.world.me.x, ack: own().ack }), true);
  after(Predictor.prototype, 'receive', ({ correction }) => probe.corrections.push(correction));
  after(Screen.prototype, 'draw', ({ camera }, world) => {
    Object.assign(probe, { camera, world, frames: probe.frames + 1 });
    if (pressed && world.me) probe.response = { moved: world.me.x - pressed.x, answered: own().ack !== pressed.ack };
    pressed = null;
  });

  probe.enemy = () => [...probe.world.tanks.values()].find(({ mine }) => !mine);
  probe.onScreen = (tank) => probe.camera.project(tank, GUN_HEIGHT);
  globalThis.probe = probe;
})();
