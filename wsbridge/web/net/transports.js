// The two ways to reach the server. Each resolves once it is open.

/** @typedef {{name: string, channel: WebSocket | RTCDataChannel, close(): void}} Transport */

const socketPatience = 10_000;
const rtcPatience = 15_000;

let socketFailed = false;

/**
 * Firefox holds back each new socket for longer after every failed one, up to a minute (RFC 6455,
 * 7.2.3). So after one failure, none is opened until the server has answered a plain request.
 * @returns {Promise<Transport>}
 */
export async function openWebSocket() {
  if (socketFailed) {
    const { ok } = await fetch('./', { method: 'HEAD', cache: 'no-store', signal: AbortSignal.timeout(socketPatience) });
    if (!ok) throw new Error('the server is not answering');
  }
  const url = new URL('ws?deltas=1', document.baseURI);
  url.protocol = url.protocol.replace('http', 'ws');
  const channel = new WebSocket(url);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => channel.close(), socketPatience);
    channel.onclose = () => {
      socketFailed = true;
      reject(new Error('the socket closed'));
    };
    channel.onopen = () => {
      socketFailed = false;
      channel.onclose = null;
      clearTimeout(timer);
      resolve({ name: 'WebSocket', channel, close: () => channel.close() });
    };
  });
}

/** @returns {Promise<Transport>} */
export async function openWebRTC() {
  const peer = new RTCPeerConnection();
  try {
    /** @type {RTCDataChannel} */
    const channel = await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error('no channel opened in time')), rtcPatience);
      peer.ondatachannel = (event) => resolve(event.channel);
      signal(peer).catch(reject);
    });
    return { name: 'WebRTC', channel, close: () => peer.close() };
  } catch (error) {
    peer.close();
    throw error;
  }
}

/**
 * The offer needs no candidates: the server learns our address from our connectivity checks.
 * @param {RTCPeerConnection} peer
 */
async function signal(peer) {
  // The server opens the real channel. This one only puts data channels into the offer.
  peer.createDataChannel('offer', { negotiated: true, id: 1000 });
  await peer.setLocalDescription();
  const response = await fetch('rtc', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(peer.localDescription),
  });
  if (!response.ok) throw new Error(response.statusText);
  await peer.setRemoteDescription(await response.json());
}
