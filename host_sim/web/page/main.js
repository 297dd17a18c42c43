// Joins the firmware to the browser.

import { keepAwake } from "./awake.js";
import { listenToButtons } from "./buttons.js";
import { Timer } from "./clock.js";
import { loadDevice } from "./device.js";
import { show, tell } from "./screen.js";
import { allowSound, resumeSound, sound } from "./sound.js";
import { becomeOnlyTab, keepSaves, loadSaves } from "./storage.js";
import { takeUpdate, watchForUpdates } from "./updates.js";
import { words } from "./words.js";

const UPDATE_AFTER_MS = 3000; // on home, without a press

/** @type {Awaited<ReturnType<typeof loadDevice>> | undefined} while this tab plays */
let device;
/** @type {Status} */
let status = {};
let kept = true;
let pressedAt = 0;
const timer = new Timer(run);
const reload = () => location.reload();

function run() {
  if (!device) return;
  try {
    const view = device.run();
    status = view.status;
    sound(view.tone);
    show(view);
    if (view.worked || !kept) keep();
    keepAwake(status.clock === "running" || status.clock === "over");
    // Before the first press, loading again comes back to the very same screen.
    const idle = !pressedAt || (status.screen === "home" && Date.now() - pressedAt > UPDATE_AFTER_MS);
    if (idle && takeUpdate()) {
      device.saveNow();
      keep();
      device = undefined;
      reload();
    }
    timer.set(view.waitMs);
  } catch (error) {
    fail(error);
  }
}

function keep() {
  if (!device || kept === keepSaves(device.readSaves())) return;
  kept = !kept;
  tell(kept ? "" : words.unsaved);
}

function saveNow() {
  run();
  device?.saveNow();
  keep();
}

/** @type {(text: string, action: string) => void} */
function stop(text, action) {
  device = undefined;
  status = {};
  sound([0, 0]);
  keepAwake(false);
  tell(text, [action, reload]);
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  stop(words.failed, words.retry);
}

/** @type {(button: ButtonName, down: boolean, takenAway: boolean) => void} */
function onButton(button, down, takenAway) {
  pressedAt = Date.now();
  run(); // the time before the edge passes first
  try {
    if (takenAway) device?.forgetPress();
    device?.setButton(button, down);
    if (down && button === "go" && !status.screen) device?.boot(true);
  } catch (error) {
    fail(error);
  }
  run();
}

async function start() {
  const [loaded] = await Promise.all([
    loadDevice(),
    becomeOnlyTab(
      (takeOver) => tell(words.otherTab, [words.playHere, takeOver]),
      () => stop(words.otherTab, words.retry),
    ),
  ]);
  tell("");
  loaded.writeSaves(loadSaves());
  loaded.boot(false);
  device = loaded;
  run();
}

document.documentElement.lang = words.code;
window.tabletimer = {
  status() {
    run();
    return status;
  },
};
// Browsers differ in which of these counts as a gesture.
for (const gesture of ["pointerdown", "pointerup", "touchend", "keydown", "click"]) {
  addEventListener(gesture, allowSound, { capture: true });
}
listenToButtons(onButton);
addEventListener("pagehide", saveNow);
document.addEventListener("visibilitychange", () => {
  resumeSound();
  saveNow();
});
start().catch(fail).then(watchForUpdates);
