// The two ways to reach the server. Each resolves once it is open.

/** @typedef {{name: string, channel: WebSocket | RTCDataChannel, close(): void}} Transport */

const socketPatience = 10_000;
const rtcPatience = 15_000;
const probePatience = 200;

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
      peer.ondatachannel = (event) => probe(event.channel, () => resolve(event.channel));
      signal(peer).catch(reject);
    });
    return { name: 'WebRTC', channel, close: () => peer.close() };
  } catch (error) {
    peer.close();
    throw error;
  }
}

/**
 * About one new channel in 200 loses its first message in Chromium. So a request that the server
 * can only refuse is sent, ever less often, until the latest is answered.
 * @param {RTCDataChannel} channel
 * @param {() => void} works
 */
function probe(channel, works) {
  let sent = 0;
  let timer = 0;
  const send = () => {
    if (channel.readyState === 'open') channel.send(JSON.stringify({ action: 'Leave', request_id: ++sent }));
    if (channel.readyState !== 'closed') timer = setTimeout(send, probePatience * 2 ** sent);
  };
  channel.onmessage = ({ data }) => {
    if (JSON.parse(data).request_id !== sent) return;
    clearTimeout(timer);
    channel.onmessage = null;
    works();
  };
  send();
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
