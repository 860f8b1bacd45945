import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { DeltaClient } from '../../../../../wsbridge/web/net/deltas.js';
import { decode } from '../../../../../wsbridge/web/protocol.js';

for (const [name, cases] of Object.entries(await json(process.stdin))) {
  test(`${name}: each delta leads to the whole state`, () => {
    const client = new DeltaClient(new EventTarget());
    let [state, keys] = [null, 0];
    client.on('State', (next) => (state = next));
    for (const { Delta, Whole } of cases) {
      const [packet, last] = [decode(Buffer.from(Delta, 'base64')), state];
      keys += packet.message.key;
      client.receive(packet);
      assert.deepEqual(state, decode(Buffer.from(Whole, 'base64')).message);
      if (last?.terrain && last.terrain.tiles === state.terrain.tiles) assert.equal(state.terrain, last.terrain);
    }
    assert.ok(keys > 1 && keys < cases.length / 4, `${keys} keys in ${cases.length} deltas`);
  });
}
