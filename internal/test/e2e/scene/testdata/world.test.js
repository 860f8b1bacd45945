import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { Camera, GUN_HEIGHT } from '../../../../../sim/tanks/view/camera.js';
import { tankOf } from '../../../../../sim/tanks/view/entities.js';
import { Pilot } from '../../../../../sim/tanks/view/pilot.js';
import { play } from '../../../../../sim/tanks/view/sounds.js';
import { Timeline } from '../../../../../sim/tanks/view/timeline.js';
import { World } from '../../../../../sim/tanks/view/world.js';
import { statesOf } from './recording.js';

const states = statesOf(await json(process.stdin));

/** Plays the match at two frames a tick, and returns all that was heard. */
function watch({ seat = 0, everyState = 1, calm = false }, onFrame = () => {}) {
  const heard = [];
  const world = new World(states[0].terrain, (happening) => heard.push(happening));
  const sources = { timeline: new Timeline(), pilot: new Pilot(() => 1), seat };
  world.effects.calm = calm;
  for (let clock = 0; clock < states.length + 10; clock += 0.5) {
    if (states[clock] && (clock % everyState === 0 || clock === states.length - 1)) {
      sources.timeline.push(states[clock], clock);
      sources.pilot.receive(states[clock], seat, clock);
    }
    world.update(sources, clock, 1 / 60);
    onFrame(world);
  }
  return heard;
}

for (const everyState of [1, 4]) {
  test(`every death is one explosion, with one state in ${everyState}`, () => {
    const deaths = states.at(-1).scores.reduce((sum, score) => sum + score.deaths, 0);
    assert.ok(deaths > 5);
    assert.equal(watch({ everyState }).filter(({ kind, tank }) => kind === 'explosion' && tank).length, deaths);
  });
}

test('everything that happens has a sound, which is softer from afar', () => {
  const byKind = new Map(watch({}).map((happening) => [happening.kind, happening]));
  assert.deepEqual([...byKind.keys()].sort(), ['beam', 'boost', 'bounce', 'charge', 'chip', 'crumble', 'explosion', 'hit', 'impact', 'mine', 'pickup', 'shot', 'spawn']);
  for (const happening of byKind.values()) {
    const loudness = (distance) => {
      let sum = 0;
      const add = ({ gain }) => (sum += gain);
      play({ tone: add, noise: add }, happening, { x: happening.x + distance, y: happening.y });
      return sum;
    };
    assert.ok(loudness(0) > 2 * loudness(30), happening.kind);
  }
});

for (const variant of ['', 'beam', 'scatter', 'mines']) {
  test(`the gun's guess at its reload is the server's: ${variant || 'plain'}`, () => {
    // A weapon's last shot leaves its reload on the plain gun, so the usual reload is the one to go by.
    const shots = states.slice(1).flatMap(({ entities }, i) => entities.filter(({ kind, id, timer }) => kind === 'tank' && timer > states[i].entities.find((e) => e.id === id)?.timer));
    const alike = shots.filter((tank) => tank.variant === variant && (tank.flags & 2) === 0).sort((a, b) => a.timer - b.timer);
    const usual = alike[alike.length >> 1];
    const { gun } = new Pilot(() => 1);
    gun.receive({ tank: { ...usual, timer: 0 }, step: 0 });
    gun.pull(true);
    assert.deepEqual(Array.from({ length: usual.timer + 1 }, (_, tick) => tick).filter((tick) => gun.fire(tick)), [0, usual.timer]);
  });
}

for (const [width, height] of [[1280, 720], [390, 720], [720, 330]]) {
  for (const framing of ['chase', 'top', 'flat']) {
    test(`your tank stays in view, and the mouse aims at what is under it: ${framing} at ${width} by ${height}`, () => {
      const camera = Object.assign(new Camera(), { width, height });
      let alive = 0;
      watch({ seat: 2 }, (world) => {
        camera.follow(world, framing, 1 / 60);
        alive = world.me ? alive + 1 : 0;
        if (alive < 30) return;
        const at = camera.project(world.me, GUN_HEIGHT);
        assert.ok(at.x > 0 && at.x < width && at.y > 0 && at.y < height, `at ${at.x}, ${at.y}`);
        const spot = camera.pick(at);
        assert.ok(Math.hypot(spot.x - world.me.x, spot.y - world.me.y) < 0.001);
      });
    });
  }
}

test('with reduced motion the camera neither shakes nor drifts', () => {
  for (const calm of [true, false]) {
    const camera = Object.assign(new Camera(), { width: 1280, height: 720 });
    const views = new Set();
    watch({ seat: 2, calm }, (world) => {
      camera.follow(world, 'top', 1 / 60);
      views.add(camera.eye.join());
    });
    assert.equal(views.size === 1, calm);
  }
});

test('your shot leaves the barrel at once, and is not shown again when the server confirms it', () => {
  const gun = (tick) => tankOf(states[tick], 2)?.timer;
  const fired = states.findIndex((_, tick) => tick > 10 && gun(tick) > gun(tick - 1) && gun(tick - 5) === 0);
  const heard = [];
  const world = new World(states[0].terrain, (happening) => heard.push(happening));
  const sources = { timeline: new Timeline(), pilot: new Pilot(() => 1), seat: 2 };
  const shots = () => heard.filter(({ kind, mine }) => kind === 'shot' && mine).length;
  for (let clock = fired - 4; clock < fired + 6; clock++) {
    sources.timeline.push(states[clock], clock);
    sources.pilot.receive(states[clock], 2, clock);
    sources.pilot.gun.pull(clock === fired - 3);
    world.update(sources, clock, 1 / 30);
    assert.equal(shots(), clock < fired - 3 ? 0 : 1);
    if (clock === fired - 3) assert.ok(world.shells.drawn.some(({ x, y }) => Math.hypot(x - world.me.x, y - world.me.y) < 2.2));
  }
});
