// Keeps the screen from locking while a clock runs.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  // Hiding the page ends the lock, so it is asked for again on return.
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => undefined); // as when the battery is low
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

/** Asks again for a lock that was refused or taken away. WebKit gives one only at the end of a touch. */
export async function renewWakeLock() {
  const asked = lock;
  const held = await asked;
  if (!asked || asked !== lock || (held && !held.released)) return;
  lock = undefined;
  keepAwake(true);
}
