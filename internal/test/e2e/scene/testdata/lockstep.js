// Replaces a page's clock and its WebSocket, so that a test says when time passes and what arrives.
(() => {
  const FRAME = 1000 / 60;
  let now = 0;
  let lastID = 0;
  let socket = null;
  const sent = [];
  /** @type {Map<number, {due: number, run: () => void}>} */
  const timers = new Map();

  /** @type {(due: number, run: () => void, id?: number) => number} */
  const at = (due, run, id = ++lastID) => {
    timers.set(id, { due, run });
    return id;
  };
  /** @type {(run: () => void, period: number, id: number) => number} */
  const every = (run, period, id) => at(now + period, () => (every(run, period, id), run()), id);

  performance.now = () => now;
  globalThis.requestAnimationFrame = (draw) => at((Math.round(now / FRAME) + 1) * FRAME, () => draw(now));
  globalThis.setTimeout = (run, delay = 0) => at(now + delay, run);
  globalThis.setInterval = (run, period) => every(run, period, ++lastID);
  globalThis.cancelAnimationFrame = globalThis.clearTimeout = globalThis.clearInterval = (id) => void timers.delete(id);

  globalThis.WebSocket = class extends EventTarget {
    readyState = 1;

    constructor() {
      super();
      if (socket) throw new Error('the page opened a second socket');
      socket = this;
      at(now, () => this.onopen());
    }

    send(bytes) {
      sent.push({ at: now, data: btoa(String.fromCharCode(...bytes)) });
    }
  };

  /**
   * Runs the page up to a time.
   * @param {number} end in milliseconds
   * @param {{at: number, data: string}[]} arrivals packets in base64, and when each reaches the page
   * @returns {{at: number, data: string}[]} what the page has sent since the last call, and when
   */
  globalThis.runUntil = (end, arrivals) => {
    for (const arrival of arrivals) {
      const data = Uint8Array.from(atob(arrival.data), (char) => char.charCodeAt(0)).buffer;
      at(arrival.at, () => socket.dispatchEvent(new MessageEvent('message', { data })));
    }
    for (;;) {
      const [id, timer] = [...timers].sort(([, a], [, b]) => a.due - b.due)[0] ?? [];
      if (!timer || timer.due > end) break;
      timers.delete(id);
      now = timer.due;
      timer.run();
    }
    now = end;
    return sent.splice(0);
  };
})();
