// Stands in for what older phones lack, or a privacy setting takes away, as far as the page uses it.

// Safari has these two from 17.4, which the iPhone 8 and X never got.
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  [...items].forEach((item, index) => {
    const key = keyOf(item, index);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  });
  return groups;
};
Element.prototype.checkVisibility ??= /** @this {Element} */ function () {
  return this.getClientRects().length > 0;
};

AbortSignal.timeout ??= (milliseconds) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new DOMException('timed out', 'TimeoutError')), milliseconds);
  return controller.signal;
};

/** Reports on its element twice a second, whether or not anything has changed. */
class PollingObserver {
  #callback;
  #timer = 0;

  /** @param {(changes: {isIntersecting: boolean}[]) => void} callback */
  constructor(callback) {
    this.#callback = callback;
  }

  /** @param {Element} element */
  observe(element) {
    this.#timer = setInterval(() => this.#callback([{ isIntersecting: element.checkVisibility() }]), 500);
  }

  disconnect() {
    clearInterval(this.#timer);
  }
}

for (const name of ['ResizeObserver', 'IntersectionObserver']) {
  if (!Reflect.get(globalThis, name)) Reflect.set(globalThis, name, PollingObserver);
}
