import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { TUNING, advance } from '../../../../../sim/tanks/view/movement.js';

const { tuning, terrain, cases } = await json(process.stdin);
const bodyOf = ([x, y, vx, vy, heading, aim, cooldown]) => ({ x, y, vx, vy, heading, aim, cooldown });

test('the numbers are the same', () => {
  assert.deepEqual(TUNING, tuning);
  assert.ok(cases.length > 0);
});

for (const { name, carries, start, inputs, states } of cases) {
  test(name, () => {
    let body = bodyOf(start);
    inputs.forEach(([move_x, move_y, aim_x, aim_y, buttons], tick) => {
      body = advance(body, { move_x, move_y, aim_x, aim_y, buttons }, { ...terrain, tile_size: terrain.tileSize }, carries);
      assert.deepEqual(body, bodyOf(states[tick]), `tick ${tick}`);
    });
  });
}
