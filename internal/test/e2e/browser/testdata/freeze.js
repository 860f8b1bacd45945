// Lets a test stop the page at a passing moment, such as a countdown, by holding back its timers and messages.

{
  /** @type {(() => void)[] | null} */
  let held = null;
  /** @type {(() => void)[] | null} */
  let unread = null;
  let lastWord = '';
  for (const name of ['setTimeout', 'setInterval', ...(globalThis.keepDrawing ? [] : ['requestAnimationFrame'])]) {
    const plain = globalThis[name];
    globalThis[name] = (callback, delay) =>
      plain((time) => {
        if (!held) callback(time);
        else if (name !== 'setInterval') held.push(() => callback(time));
      }, delay);
  }
  globalThis.WebSocket = class extends WebSocket {
    constructor(...address) {
      super(...address);
      (globalThis.sockets ??= []).push(this);
      this.addEventListener('message', (event) => {
        const { data } = event;
        if (unread) {
          event.stopImmediatePropagation();
          unread.push(() => this.dispatchEvent(new MessageEvent('message', { data })));
        } else if (lastWord && (typeof data === 'string' ? data : new TextDecoder().decode(data)).includes(lastWord)) {
          [unread, lastWord] = [[], ''];
        }
      });
    }
  };
  // A slow page might otherwise skip a short phase between two frames.
  globalThis.readUntil = (word) => (lastWord = word);
  globalThis.freeze = () => {
    unread ??= [];
    held ??= [];
    for (const animation of document.getAnimations()) animation.pause();
    return true;
  };
  globalThis.thaw = () => {
    const waiting = [...unread, ...held];
    held = unread = null;
    for (const animation of document.getAnimations()) animation.play();
    for (const resume of waiting) resume();
  };
}
