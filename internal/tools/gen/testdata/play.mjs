// Joins, chats and moves, once in each encoding.
const [module, url] = process.argv.slice(2);
const { Client } = await import(module);

for (const encoding of ['plain', 'json', 'protobuf']) {
  const client = new Client(new WebSocket(url), { encoding });
  const { name, seat } = await client.join({ name: `js-${encoding}`, room: encoding, seats: 2, bots: 'easy' });
  client.sendSay({ text: 'héllo' });
  const said = await client.next('Said');

  let start;
  for (let moved = false; !moved; ) {
    const state = await client.next('State');
    const me = state.scores.find((score) => score.seat === seat);
    if (!me?.alive || state.phase !== 'playing') continue;
    start ??= me;
    client.sendInput({ move_x: start.x < state.width / 2 ? 1 : -1, move_y: start.y < state.height / 2 ? 1 : -1 });
    moved = me.ack > 0 && me.deaths === start.deaths && (me.x !== start.x || me.y !== start.y) && state.terrain.tiles !== '';
    if (me.deaths !== start.deaths) start = me;
  }
  console.log(`${name} joined; ${said.from} said ${said.text}; moved`);
  client.close();
}
