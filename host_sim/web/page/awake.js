// Keeps the screen from locking while a clock runs, or says that it can't.

import { isPressing } from "./buttons.js";
import { warn } from "./messages.js";

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  // Hiding the page ends the lock, so it is asked for again on return.
  if (wanted && !document.hidden) {
    lock ??= requestLock();
  } else {
    lock?.then((held) => {
      held?.removeEventListener("release", onTakenAway);
      held?.release();
    });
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

function onTakenAway() {
  if (!document.hidden) warn("mayLock", true);
}

async function requestLock() {
  const midTouch = isPressing();
  const held = await navigator.wakeLock?.request("screen").catch(() => undefined); // as when the battery is low
  // The warning stays between turns, which is when somebody can change the phone's settings.
  if (held || !(midTouch || document.hidden)) warn("mayLock", !held || lockHasNoEffect());
  held?.addEventListener("release", onTakenAway);
  return held;
}

/** Before iOS 18.4, an installed page has the lock's functions, but its screen locks anyway (WebKit bug 254545). */
function lockHasNoEffect() {
  const [, major, minor] = /(?:\bOS |Version\/)(\d+)[._](\d+)/.exec(navigator.userAgent) ?? [];
  const isInstalledOnIos = Boolean(navigator.standalone) && navigator.maxTouchPoints > 0;
  return isInstalledOnIos && Number(major) * 100 + Number(minor) < 1804;
}
