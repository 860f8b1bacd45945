import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Pilot } from '../../../../../sim/tanks/view/pilot.js';
import { Pipe, Server, TICK, seeded } from './link.js';

const HALF_A_TANK = 1.5;
const still = { x: 0, y: 0 };

/** A pilot who plays against the fake server, with a mouse that never rests. */
class Session {
  now = 0;
  move = still;
  buttons = 0;
  mouse = true;
  sent = 0;
  server = new Server();
  corrections = [];
  frames = [];
  #nextTick = 7;

  constructor({ oneWay = 75, jitter = 0, frame = 16, everyState = 1 }) {
    this.random = seeded(11);
    this.up = new Pipe(() => oneWay + this.random() * jitter);
    this.down = new Pipe(this.up.delay);
    Object.assign(this, { frame, everyState });
    this.pilot = new Pilot((input) => {
      this.up.send({ ...input, seq: ++this.sent }, this.now);
      return this.sent;
    });
    this.run(1000);
  }

  get shown() {
    return this.pilot.predictor.at(this.now / TICK);
  }

  steer(move = this.move) {
    this.move = move;
    const target = this.mouse ? { x: Math.cos(this.now / 300), y: Math.sin(this.now / 300) } : null;
    this.pilot.steer({ move, aim: still, buttons: this.buttons }, target, this.now / TICK);
  }

  run(milliseconds) {
    for (const end = this.now + milliseconds; this.now < end; this.now++) {
      for (const input of this.up.arrivals(this.now)) this.server.input(input);
      if (this.now >= this.#nextTick) {
        this.#nextTick += TICK;
        const state = this.server.step();
        if (state.tick % this.everyState === 0) this.down.send(state, this.now);
      }
      for (const state of this.down.arrivals(this.now)) {
        this.pilot.receive(state, 1, this.now / TICK);
        this.corrections.push(this.pilot.predictor.correction);
      }
      if (this.now % this.frame !== 0) continue;
      this.steer();
      if (this.shown) this.frames.push(this.shown);
    }
  }

  wander(seconds) {
    const part = () => Math.floor(this.random() * 3) - 1;
    while (this.now < seconds * 1000) {
      this.steer({ x: part(), y: part() });
      this.run(Math.round(20 + this.random() * 600));
    }
  }

  assertSettles() {
    this.steer(still);
    this.run(3000);
    const { x, y } = this.server.body;
    assert.ok(Math.hypot(this.shown.x - x / 256, this.shown.y - y / 256) < 0.01);
  }
}

const links = {
  'no delay': { oneWay: 0 },
  '150 ms': {},
  '150 ms and up to 50 more each way': { jitter: 50 },
  '150 ms at 5 frames a second': { frame: 200, jitter: 20 },
  '150 ms with two states in three skipped': { everyState: 3, jitter: 20 },
  '400 ms': { oneWay: 200, jitter: 20 },
};

for (const [name, link] of Object.entries(links)) {
  test(`corrections stay under half a tank: ${name}`, (t) => {
    const session = new Session(link);
    session.wander(120);
    const worst = Math.max(...session.corrections);
    t.diagnostic(`largest correction ${worst.toFixed(2)} board pixels`);
    assert.ok(worst < HALF_A_TANK);
    session.assertSettles();
  });

  test(`a key shows in the next frame, at any moment of a tick: ${name}`, () => {
    for (let wait = 0; wait < TICK; wait += 3) {
      const session = new Session(link);
      session.run(wait);
      const before = session.shown.x;
      session.steer({ x: 1, y: 0 });
      assert.ok(session.shown.x - before > 0.03, `after ${wait} ms`);
    }
  });
}

for (const [name, link] of Object.entries(links)) {
  test(`a boost shows at once, and is not taken back: ${name}`, (t) => {
    const session = new Session(link);
    for (let boosts = 0; boosts < 10; boosts++) {
      session.steer({ x: boosts % 2 ? -1 : 1, y: 0 });
      session.run(3200 + boosts * 7);
      const before = Math.abs(session.shown.vx);
      session.buttons = 4;
      session.steer();
      assert.ok(Math.abs(session.shown.vx) > before);
      session.run(boosts % 2 ? 5 : 90);
      session.buttons = 0;
      session.steer();
    }
    session.assertSettles();
    const worst = Math.max(...session.corrections);
    t.diagnostic(`largest correction ${worst.toFixed(2)} board pixels`);
    // Jitter moves a boost by the same ticks as any key, and a boost is over twice as fast.
    assert.ok(worst < HALF_A_TANK * (link.jitter ? 2 : 1));
  });
}

test('a shove is smoothed over, and not jumped', () => {
  const session = new Session({});
  session.server.body.x += 3 * 256;
  session.assertSettles();
  const steps = session.frames.slice(1).map(({ x }, i) => x - session.frames[i].x);
  assert.ok(Math.max(...session.corrections) > 2.9);
  assert.ok(Math.max(...steps) < 0.5);
});

test('prediction recovers from a stalled link', () => {
  const session = new Session({});
  const usual = session.up.delay;
  session.up.delay = session.down.delay = () => 4000;
  session.wander(3);
  session.up.delay = session.down.delay = usual;
  session.wander(12);
  session.corrections = [];
  session.wander(20);
  assert.ok(Math.max(...session.corrections) < HALF_A_TANK);
  session.assertSettles();
});

test('a held key is sent again in a new round', () => {
  const session = new Session({});
  session.mouse = false;
  session.steer({ x: 1, y: 0 });
  session.run(1000);
  const sent = session.sent;
  session.server.nextRound();
  session.run(2000);
  assert.equal(session.sent, sent + 1);
  assert.ok(session.server.body.vx > 0);
});

test('a stick that never rests sends about once a tick', () => {
  const session = new Session({ frame: 4 });
  const sent = session.sent;
  for (let i = 0; i < 1000; i++) {
    session.steer({ x: Math.cos(i), y: Math.sin(i) });
    session.run(4);
  }
  assert.ok(session.sent - sent <= 4000 / TICK + 3);
});
