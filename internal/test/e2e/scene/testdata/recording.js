import { decode } from '../../../../../wsbridge/web/protocol.js';

/** Decodes recorded states. As on a connection, the terrain is the same object until it changes. */
export function statesOf(packets) {
  let terrain;
  return packets.map((packet) => {
    const state = decode(packet).message;
    if (state.terrain.tiles !== terrain?.tiles) terrain = state.terrain;
    return { ...state, terrain };
  });
}
