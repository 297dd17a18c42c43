// The firmware, on MicroPython. Its other end is board/web_device.py.

import { nowMs } from "./clock.js";
import { loadMicroPython } from "./micropython.js";
import { takesWrites } from "./storage.js";

/** @import { Saves } from "./backup.js" */
/** @typedef {(changes: Map<string, Uint8Array | null>) => boolean} Keep null removes a file; false refuses */

const SAVES = "/saves";

/**
 * A program that is old or cut short would take good saves for damaged ones, so it must match its hash.
 * @type {(name: string, integrity?: string) => Promise<Response>}
 */
async function fetched(name, integrity) {
  const response = await fetch(name, { cache: "reload", integrity });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function fetchFirmware() {
  /** @type {Contents} */
  const contents = await (await fetched("contents.json")).json();
  const files = Object.entries(contents.hashes).map(async ([name, hash]) => {
    const data = new Uint8Array(await (await fetched(name, hash)).arrayBuffer());
    return { name, data };
  });
  return { contents, files: await Promise.all(files) };
}

export async function loadDevice() {
  const [{ FS, runPython, pyimport }, { contents, files }] = await Promise.all([
    loadMicroPython({ url: new URL("micropython.wasm", import.meta.url).href }),
    fetchFirmware(),
  ]);
  /** @type {(path: string, data: Uint8Array) => void} */
  function write(path, data) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, data);
  }
  /** @type {(path: string) => boolean} */
  const isFolder = (path) => FS.isDir(FS.stat(path).mode);
  /** @type {(path: string) => string[]} all that it holds, deepest first, and then itself */
  function walk(path) {
    const names = isFolder(path) ? FS.readdir(path).filter((name) => name !== "." && name !== "..") : [];
    return [...names.flatMap((name) => walk(`${path}/${name}`)), path];
  }

  for (const { name, data } of files) write(`/${name}`, data);
  FS.mkdirTree(SAVES);
  runPython("import sys; sys.path.insert(0, '/browser')");
  const python = pyimport("web_device");
  const wishes = navigator.languages.map((wish) => wish.toLowerCase().split("-")[0]);
  wishes.unshift(document.documentElement.dataset.language ?? "");
  const language = wishes.find((wish) => contents.languages.includes(wish)) ?? "";
  /** @param {string} path as the firmware gives it, such as "saves/dice.sav" */
  const withinSaves = (path) => path.replace(/^\/?saves\//, "");

  return {
    /** @type {(saves: Saves, keep: Keep) => void} the saves take the place of any that it had */
    boot(saves, keep) {
      for (const path of walk(SAVES).slice(0, -1)) (isFolder(path) ? FS.rmdir : FS.unlink)(path);
      for (const [path, data] of saves) write(`${SAVES}/${path}`, data);
      python.boot(nowMs(false), language, Math.floor(Math.random() * 2 ** 30), {
        keepRename(from, to) {
          const changes = new Map();
          for (const path of walk(from).filter((path) => !isFolder(path))) {
            changes.set(withinSaves(path), null);
            changes.set(withinSaves(to + path.slice(from.length)), FS.readFile(path));
          }
          return keep(changes);
        },
        takesWrites,
        keepRemoval: (path) => keep(new Map([[withinSaves(path), null]])),
      });
    },
    /** @type {(ticking: boolean) => View} */
    run: (ticking) => JSON.parse(python.run(nowMs(ticking))),
    /** @type {(button: ButtonName, down: boolean) => void} */
    setButton: (button, down) => python.set_pin(contents.buttons[button], down),
    forgetPress: () => python.forget_press(),
    /** @param {number} leftMs below zero once it has rung */
    runTimerTo: (leftMs) => python.run_timer_to(leftMs),
    /** @param {string} name */
    selectOnHome: (name) => python.select_on_home(name),
    /** @returns {boolean} whether all is saved */
    save: () => python.save_now(),
    /** @param {string} name */
    titleOf: (name) => python.title_of(name),
  };
}
