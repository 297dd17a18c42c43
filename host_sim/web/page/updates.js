// Installs the page for use offline, and takes a new version when that interrupts nothing.

const LOOK_EVERY_MS = 3600 * 1000;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let asked = false;
let tookOver = false;

export async function watchForUpdates() {
  try {
    registration = await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  } catch {
    return; // without HTTPS or storage, it plays all the same
  }
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    tookOver = asked;
  });
  // An installed page may stay open for weeks, and a browser looks only when one is opened.
  const look = () => document.hidden || registration?.update().catch(() => {});
  document.addEventListener("visibilitychange", look);
  setInterval(look, LOOK_EVERY_MS);
  look();
}

/** Call it only when nothing would be interrupted. Returns whether to load the page again. */
export function takeUpdate() {
  if (!asked && registration?.waiting && navigator.serviceWorker.controller) {
    asked = true;
    registration.waiting.postMessage("take over");
  }
  return tookOver;
}
