// Time that goes on while a phone sleeps, and a timer that goes on while a page is hidden.

const SLEEP_MS = 1000; // a smaller difference between the two clocks is drift
const LONGEST_SLEEP_MS = 24 * 3600 * 1000; // the firmware's ticks wrap after some days

let lastSteady = performance.now();
let lastWall = Date.now();
let elapsed = 0;

/** performance.now() stops in sleep, and Date.now() can be set back, so this takes the best of each. */
export function nowMs() {
  const [steady, wall] = [performance.now(), Date.now()];
  const [bySteady, byWall] = [steady - lastSteady, wall - lastWall];
  elapsed += Math.min(byWall - bySteady > SLEEP_MS ? byWall : bySteady, LONGEST_SLEEP_MS);
  [lastSteady, lastWall] = [steady, wall];
  return Math.floor(elapsed) % 2 ** 30;
}

export class Timer {
  #pending = 0;
  /** @type {Worker | undefined} */
  #worker;

  /** @param {() => void} onDue */
  constructor(onDue) {
    this.onDue = onDue;
  }

  /** @param {number} waitMs in place of any wait before */
  set(waitMs) {
    clearTimeout(this.#pending);
    this.#pending = window.setTimeout(this.onDue, waitMs);
    // A hidden page's own timers fire once a second, or once a minute. A worker's are left alone.
    if (document.hidden) {
      this.#worker ??= new Worker("ticker.js");
      this.#worker.onmessage = this.onDue;
      this.#worker.postMessage(waitMs);
    }
  }
}
