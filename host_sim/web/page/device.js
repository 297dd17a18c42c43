// The firmware, on MicroPython. Its other end is board/web_device.py.

import { nowMs } from "./clock.js";
import { loadMicroPython } from "./micropython.js";

const SAVES = "/saves";

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

export async function loadDevice() {
  const loading = loadMicroPython({ url: new URL("micropython.wasm", import.meta.url).href });
  /** @type {Contents} */
  const contents = await (await fetched("contents.json")).json();
  const files = await Promise.all(contents.files.map(async (name) => (await fetched(name)).arrayBuffer()));
  const { FS, runPython, pyimport } = await loading;
  for (const [index, name] of contents.files.entries()) {
    FS.mkdirTree(`/${name.slice(0, name.lastIndexOf("/"))}`);
    FS.writeFile(`/${name}`, new Uint8Array(files[index]));
  }
  FS.mkdirTree(SAVES);
  runPython("import sys; sys.path.insert(0, '/browser')");
  const python = pyimport("web_device");
  const wishes = navigator.languages.map((wish) => wish.toLowerCase().split("-")[0]);
  const language = wishes.find((wish) => contents.languages.includes(wish)) ?? "";

  return {
    /** @param {boolean} woken from sleep, by GO */
    boot: (woken) => python.boot(nowMs(), language, woken),
    /** @type {() => View} */
    run: () => JSON.parse(python.run(nowMs())),
    /** @type {(button: ButtonName, down: boolean) => void} */
    setButton: (button, down) => python.set_pin(nowMs(), contents.buttons[button], down),
    forgetPress: () => python.forget_press(),
    saveNow: () => python.save_now(),
    /** @type {() => [string, Uint8Array][]} */
    readSaves: () =>
      FS.readdir(SAVES)
        .filter((name) => !name.startsWith("."))
        .map((name) => [name, FS.readFile(`${SAVES}/${name}`)]),
    /** @param {[string, Uint8Array][]} saves */
    writeSaves(saves) {
      for (const [name, data] of saves) FS.writeFile(`${SAVES}/${name}`, data);
    },
  };
}
