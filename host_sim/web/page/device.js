// The firmware, on MicroPython. Its other end is board/web_device.py.

import { nowMs } from "./clock.js";
import { loadMicroPython } from "./micropython.js";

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
  for (const { name, data } of files) {
    FS.mkdirTree(`/${name.slice(0, name.lastIndexOf("/"))}`);
    FS.writeFile(`/${name}`, data);
  }
  FS.mkdirTree(SAVES);
  runPython("import sys; sys.path.insert(0, '/browser')");
  const python = pyimport("web_device");
  const wishes = navigator.languages.map((wish) => wish.toLowerCase().split("-")[0]);
  const language = wishes.find((wish) => contents.languages.includes(wish)) ?? "";
  const saveNames = () => FS.readdir(SAVES).filter((name) => !name.startsWith("."));

  return {
    /** @param {Save[]} saves in place of any that it had */
    boot(saves) {
      for (const name of saveNames()) FS.unlink(`${SAVES}/${name}`);
      for (const [name, data] of saves) FS.writeFile(`${SAVES}/${name}`, data);
      python.boot(nowMs(false), language, Math.floor(Math.random() * 2 ** 30));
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
    /** @returns {Save[]} */
    save() {
      python.save_now();
      return saveNames().map((name) => [name, FS.readFile(`${SAVES}/${name}`)]);
    },
  };
}
