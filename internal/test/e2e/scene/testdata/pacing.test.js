import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Quality } from '../../../../../sim/tanks/view/gl/quality.js';
import { Timeline } from '../../../../../sim/tanks/view/timeline.js';
import { Pipe, TICK, seeded } from './link.js';

/** Returns, for each 16 ms frame after the first few seconds, the tick shown and how far it trails. */
function playBack({ jitter, everyState }) {
  const random = seeded(3);
  const pipe = new Pipe(() => random() * jitter);
  const timeline = new Timeline();
  timeline.push({ tick: 0 }, 0);
  const frames = [];
  for (let now = 0, tick = everyState; now < 30000; now++) {
    if (now >= tick * TICK) {
      pipe.send({ tick }, now);
      tick += everyState;
    }
    for (const state of pipe.arrivals(now)) timeline.push(state, now / TICK);
    if (now % 16 !== 0) continue;
    const { from, to, ticks } = timeline.advance(now / TICK, () => {});
    if (now > 3000) frames.push({ shown: from.tick + ticks, trails: now / TICK - from.tick - ticks, guessed: !to });
  }
  return frames;
}

for (const link of [
  { jitter: 0, everyState: 1, trails: 2 },
  { jitter: 80, everyState: 1, trails: 4.5 },
  { jitter: 20, everyState: 4, trails: 6 },
]) {
  test(`others move evenly: ${JSON.stringify(link)}`, () => {
    const frames = playBack(link);
    const paces = frames.slice(1).map(({ shown }, i) => ((shown - frames[i].shown) * TICK) / 16);
    assert.ok(Math.min(...paces) > 0.8 && Math.max(...paces) < 1.2, `${Math.min(...paces)} to ${Math.max(...paces)}`);
    assert.ok(frames.every(({ trails }) => trails < link.trails));
    assert.ok(frames.filter(({ guessed }) => guessed).length < frames.length / 20);
  });
}

test('after a minute in a hidden tab the picture is the present one', () => {
  const timeline = new Timeline();
  for (let tick = 0; tick <= 1800; tick++) timeline.push({ tick }, tick);
  assert.ok(timeline.advance(1800, () => {}).from.tick >= 1798);
});

test('quality falls while frames are slow, and comes back', () => {
  const quality = new Quality();
  const after = (frames, milliseconds) => {
    for (let i = 0; i < frames; i++) quality.record(milliseconds);
    return [quality.step.scale, quality.step.smooth];
  };
  quality.record(60000);
  assert.deepEqual(after(200, 16.7), [1, true], 'one pause');
  assert.deepEqual(after(200, 33.3), [1, false], 'a 30 Hz display');
  assert.deepEqual(after(30, 200), [0.5, false]);
  assert.deepEqual(after(3000, 16.7), [1, true]);
});
