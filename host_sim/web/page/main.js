// Joins the firmware to the browser.

import { keepAwake, renewWakeLock } from "./awake.js";
import { closeBackups, offerBackups, showsBackups } from "./backups.js";
import { listenToButtons } from "./buttons.js";
import { LONGEST_SLEEP_MS, Timer } from "./clock.js";
import { loadDevice } from "./device.js";
import { lookForInstaller } from "./installer.js";
import { hideNotice, showNotice, warn } from "./messages.js";
import { StoredSaves } from "./saves.js";
import { offerInstaller, show, showNothing } from "./screen.js";
import { allowSound, isSoundBlocked, mute, resumeSound, sound, vibrate } from "./sound.js";
import { askToPersist, handOn, keepNotes, loadNotes, takeHandedOn } from "./storage.js";
import { Tabs } from "./tabs.js";
import { isOutdated, look, takeUpdate, watchForUpdates } from "./updates.js";

const UPDATE_AFTER_MS = 3000; // on home, without a press
const UPDATE_AFTER_FAULT_MS = 500;

/** @typedef {Awaited<ReturnType<typeof loadDevice>>} Device */

/** @type {Device | undefined} once it has loaded */
let loaded;
/** @type {Device | undefined} while this tab plays */
let device;
/** @type {StoredSaves | undefined} while this tab plays */
let stored;
/** @type {View | undefined} the device's latest */
let view;
/** @type {number | undefined} */
let pressedAtMs;
let touched = false;
let failed = false;
const timer = new Timer(run);
const tabs = new Tabs(play, waitForOtherTab);

function play() {
  if (!loaded || failed || !tabs.mayWrite()) return;
  // An older version might not understand what a newer one has saved in another tab.
  if (isOutdated()) return location.reload();
  try {
    const saves = new StoredSaves();
    stored = saves;
    warn("damagedStorage", saves.foundDamage);
    // A tab that has lost the game writes nothing, and starts from the storage when it gets the game back.
    loaded.boot(saves.files, (changes) => !tabs.mayWrite() || saves.change(changes));
    loaded.selectOnHome(takeHandedOn("selection"));
    const { timerLeftMs, atMs } = loadNotes();
    if (typeof timerLeftMs === "number" && typeof atMs === "number") {
      loaded.runTimerTo(
        Math.round(Math.max(timerLeftMs - Math.max(0, Date.now() - atMs), -LONGEST_SLEEP_MS)),
      );
    }
  } catch (error) {
    return fail(error);
  }
  device = loaded;
  hideNotice();
  run();
  if (view?.ticking || view?.reminding) allowSound(); // some browsers allow it without a touch
}

function run() {
  if (!device) return;
  try {
    view = device.run(Boolean(view?.ticking));
    mute(view.settings.volume === "off");
    sound(view.tone);
    vibrate(view.ringing);
    show(view);
    const willRing = view.ticking || view.reminding;
    warn("silent", willRing && !touched && isSoundBlocked());
    keepAwake(willRing);
    if (view.worked) save();
    timer.set(view.waitMs);
    if (isIdle(view)) update(view.status.screen === "home" ? view.status.choice : "");
  } catch (error) {
    fail(error);
  }
}

function save() {
  if (!device || !view || !tabs.mayWrite()) return;
  const saved = device.save();
  const kept = keepNotes(view.settings.language, view.timerLeftMs) && saved;
  warn("unsaved", !kept);
  if (kept && stored?.files.size && touched) askToPersist();
}

/** The page may be about to be closed, or to lose the game to another window. */
function catchUpAndSave() {
  run();
  save();
}

/** @param {View} view */
function isIdle({ status, ticking, reminding }) {
  if (showsBackups()) return false;
  // Before the first press, loading again comes back to the very same screen.
  if (pressedAtMs === undefined) return !ticking && !reminding;
  return status.screen === "home" && performance.now() - pressedAtMs > UPDATE_AFTER_MS;
}

/** @param {string} selection on home */
function update(selection) {
  takeUpdate();
  if (!isOutdated()) return;
  save();
  handOn("selection", selection);
  device = undefined;
  location.reload();
}

function stop() {
  device = stored = view = undefined;
  closeBackups();
  sound([0, 0]);
  vibrate(false);
  keepAwake(false);
  warn("silent", false);
  warn("mayLock", false);
  showNothing();
}

function waitForOtherTab() {
  stop();
  if (!failed) showNotice("otherTab", "playHere", () => tabs.takeOver());
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  failed = true;
  stop();
  showNotice("failed", "retry", () => location.reload());
  // A newer version may be the cure.
  const mending = setInterval(() => {
    takeUpdate();
    if (!isOutdated()) return;
    clearInterval(mending);
    location.reload();
  }, UPDATE_AFTER_FAULT_MS);
}

/** @type {(button: ButtonName, down: boolean, takenAway: boolean) => void} */
function onButton(button, down, takenAway) {
  pressedAtMs = performance.now();
  tabs.claim();
  run(); // the time before the edge passes first
  try {
    if (takenAway) device?.forgetPress();
    device?.setButton(button, down);
  } catch (error) {
    fail(error);
  }
  run();
}

window.tabletimer = {
  status() {
    run();
    return view?.status ?? {};
  },
};

listenToButtons(onButton, () => view);
offerBackups({
  stored() {
    catchUpAndSave();
    return tabs.mayWrite() ? stored : undefined;
  },
  titleOf: (name) => device?.titleOf(name) ?? name,
  restart: play,
});
// Browsers differ in which of these counts as a gesture.
for (const gesture of ["pointerdown", "pointerup", "touchend", "keydown", "click"]) {
  addEventListener(gesture, allowSound, { capture: true });
}
for (const end of ["pointerup", "touchend", "keyup", "click"]) {
  addEventListener(end, () => {
    touched = true;
    renewWakeLock();
    run();
  });
}
addEventListener("blur", catchUpAndSave);
document.addEventListener("visibilitychange", () => {
  resumeSound();
  catchUpAndSave();
});
addEventListener("pagehide", () => {
  catchUpAndSave();
  stop();
  tabs.leave();
});
addEventListener("pageshow", ({ persisted }) => persisted && tabs.enter());

watchForUpdates();
tabs.enter();
loadDevice()
  .then((ready) => {
    loaded = ready;
    play();
  }, fail)
  .then(() => {
    look();
    lookForInstaller(offerInstaller);
  });
