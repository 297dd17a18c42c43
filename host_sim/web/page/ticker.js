// A worker that answers after the time asked for. See clock.js.

let pending = 0;

self.onmessage = (/** @type {MessageEvent<number>} */ { data: waitMs }) => {
  clearTimeout(pending);
  pending = self.setTimeout(() => self.postMessage(null), waitMs);
};
