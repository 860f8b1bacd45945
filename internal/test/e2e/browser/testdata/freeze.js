// Lets a test stop the page at a passing moment, such as a countdown, by holding back its timers and messages.

{
  /** @type {(() => void)[] | null} */
  let held = null;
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
      this.addEventListener('message', (event) => {
        if (!held) return;
        event.stopImmediatePropagation();
        held.push(() => this.dispatchEvent(new MessageEvent('message', { data: event.data })));
      });
    }
  };
  globalThis.freeze = () => {
    held ??= [];
    for (const animation of document.getAnimations()) animation.pause();
    return true;
  };
  globalThis.thaw = () => {
    const waiting = held;
    held = null;
    for (const animation of document.getAnimations()) animation.play();
    for (const resume of waiting) resume();
  };
}
