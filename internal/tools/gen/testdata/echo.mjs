// Returns the server's Sample as an Echo, once in each encoding.
const [module, url] = process.argv.slice(2);
const { Client } = await import(module);

for (const encoding of ['plain', 'json', 'protobuf']) {
  const client = new Client(new WebSocket(url), { encoding });
  client.sendHello();
  client.sendEchoBack(await client.next('Sample'));
  await client.closed;
}
