import assert from 'node:assert/strict';
import test from 'node:test';

const { Client, encode, decode } = await import(process.argv[2]);

/** A data channel whose other end is the test. */
class Channel extends EventTarget {
  ordered = false;
  readyState = 'open';
  sent = [];
  send = (data) => this.sent.push(data);
  close = () => this.emit('close', 'closed');
  deliver = (action, message) => this.dispatchEvent(new MessageEvent('message', { data: JSON.stringify({ action, ...message }) }));
  emit(event, state) {
    this.readyState = state;
    this.dispatchEvent(new Event(event));
  }
}

function connect(action, options) {
  const channel = new Channel();
  const client = new Client(channel, options);
  const seen = [];
  client.on(action, (message) => seen.push(message));
  return { channel, client, seen };
}

const hex = (bytes) => Buffer.from(bytes).toString('hex');

test('packets have the fixed bytes', () => {
  assert.equal(hex(encode('protobuf', 'Pong')), '7e0a410002000000');
  assert.equal(hex(encode('protobuf', 'Join', { name: '123', watch: false })), '7e0a8100010000050a03313233');
  assert.equal(hex(encode('json', 'Join', { name: 'ada', room: '' })), `7e0981000100000e${hex('{"name":"ada"}')}`);
  assert.equal(encode('plain', 'Join', { room: 'duel', name: 'ada' }), '{"action":"Join","name":"ada","room":"duel"}');
});

test('zero values are filled in, and unknown fields skipped', () => {
  const message = { code: 'a', message: '', ssh_command: '', request_id: 0 };
  assert.deepEqual(decode('{"action":"Error","code":"a","new":1}'), { action: 'Error', message });
  assert.deepEqual(decode(Buffer.from('7e0a81000500000d700175000000007a01000a0161', 'hex')), { action: 'Error', message });
});

test('malformed packets and wrong calls throw', () => {
  for (const bytes of ['7e12410002000000', '7e0a410002000001', '7e0a4100020000020a05', '7e0a41']) {
    assert.throws(() => decode(Buffer.from(bytes, 'hex')), RangeError);
  }
  assert.throws(() => encode('xml', 'Join'), /unknown encoding/);
  assert.throws(() => encode('json', 'Fly'), /unknown action/);
  assert.throws(() => connect('State').client.sendInput({}), /join a room/);
});

test('a stale state is dropped, but its terrain is kept', () => {
  const { channel, seen } = connect('State');
  channel.deliver('Joined', { game: 'tanks', room: 'a' });
  channel.deliver('TanksState', { tick: 12 });
  channel.deliver('TanksState', { tick: 11, terrain: { tiles: 'new' } });
  channel.deliver('TanksState', { tick: 10, terrain: { tiles: 'old' } });
  channel.deliver('TanksState', { tick: 13 });
  channel.deliver('Joined', { game: 'tanks', room: 'b' });
  channel.deliver('TanksState', { tick: 1, terrain: { tiles: 'other' } });
  assert.deepEqual(seen.map(({ tick, terrain }) => [tick, terrain?.tiles]), [[12, undefined], [13, 'new'], [1, 'other']]);
});

test('chat is put in order', () => {
  const { channel, seen } = connect('Said');
  for (const seq of [2, 3, 1, 5, 4]) channel.deliver('Said', { seq });
  assert.deepEqual(seen.map(({ seq }) => seq), [1, 2, 3, 4, 5]);
});

test('an outside game is played on the component that Joined names', () => {
  for (const [encoding, want] of [['plain', hex('{"action":"CyclesInput","seq":1}')], ['protobuf', '7e0a8500010000020801']]) {
    const { channel, client } = connect('State', { encoding });
    channel.deliver('Joined', { game: 'cycles', component: 5 });
    assert.equal(client.sendInput({}), 1);
    assert.equal(hex(channel.sent[0]), want);
  }
  assert.equal(decode(Buffer.from('7e0a8500020000020807', 'hex')).message.tick, 7);
});

test('sends wait for the socket to open, and waits end when it closes', async () => {
  const channel = Object.assign(new Channel(), { readyState: 'connecting' });
  const client = new Client(channel);
  const refused = client.join({ name: 'ada' });
  assert.equal(channel.sent.length, 0);
  channel.emit('open', 'open');
  assert.equal(decode(channel.sent[0]).message.name, 'ada');
  channel.deliver('Error', { code: 'name_taken', message: 'taken' });
  await assert.rejects(refused, { code: 'name_taken', message: 'taken' });
  const waiting = client.next('Said');
  client.close();
  await assert.rejects(waiting, /closed before Said/);
  await assert.rejects(client.next('Said'), /closed before Said/);
});

test('a direction may have fractions, and other whole numbers say that they may not', () => {
  for (const encoding of ['plain', 'json', 'protobuf']) {
    const { channel, client } = connect('State', { encoding });
    channel.deliver('Joined', { game: 'tanks', room: 'a', component: 2 });
    client.sendInput({ move_x: Math.cos(1), move_y: -Math.sin(1), aim_y: 3 });
    const { move_x, move_y, aim_x, aim_y } = decode(channel.sent.at(-1)).message;
    assert.deepEqual([move_x, move_y, aim_x, aim_y], [658, -1024, 0, 3]);
    assert.throws(() => client.sendInput({ move_x: NaN }), /Input.move_x takes a whole number, not NaN/);
    assert.throws(() => encode(encoding, 'Join', { seats: 2.5 }), /Join.seats takes a whole number, not 2.5/);
  }
});
