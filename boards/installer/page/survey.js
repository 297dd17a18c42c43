// Finds out what is on a board. Nothing here changes it.

import { lookAtChip } from "./bootloader.js";
import { Repl } from "./repl.js";
import { Trouble } from "./trouble.js";

/**
 * @typedef {object} Found
 * @property {"box" | "micropython" | "tooOld" | "damaged" | "silent" | "otherProgram" | "blank"} kind
 * @property {string} chip as esptool names it, such as "ESP32-C3"
 * @property {SerialPort} port
 * @property {Repl} [repl] while MicroPython waits for us
 * @property {Installed} [box]
 * @property {string} [interpreter] its name and version
 */

/**
 * @param {SerialPort} port
 * @param {Choices} choices
 * @param {() => void} onSilence
 * @returns {Promise<Found>}
 */
export async function survey(port, choices, onSilence) {
  const reach = () => Repl.reach(port, choices.onBoard, onSilence);
  let repl = await reach();
  if (!repl) {
    // A sleeping box is as silent as a blank board. If this fails, somebody may still have pressed GO.
    const chip = await lookAtChip(port).catch((/** @type {Trouble} */ trouble) => trouble);
    if ("isBlank" in chip && chip.isBlank) return { kind: "blank", chip: chip.chip, port };
    repl = await reach();
    if (!repl) {
      if (chip instanceof Trouble) throw chip;
      return { kind: chip.hasFiles ? "silent" : "otherProgram", chip: chip.chip, port };
    }
  }
  try {
    return { ...(await askMicroPython(repl, choices)), port, repl };
  } catch (error) {
    await repl.leave();
    throw error;
  }
}

/** @type {(one: number[], other: number[]) => boolean} */
export const isOlder = (one, other) =>
  (other.map((number, at) => (one[at] ?? 0) - number).find(Boolean) ?? 0) < 0;

/** @type {(repl: Repl, choices: Choices) => Promise<Omit<Found, "port">>} */
async function askMicroPython(repl, choices) {
  /** @type {[string, string, number[]]} */
  const [name, machine, version] = await repl.call("identity");
  // Such as "Generic ESP32S3 module with ESP32-S3". A package may follow, as in "ESP32-C3FH4".
  const family = /^esp32([cshp]\d+)?/.exec(machine.replace(/.* with |-/g, "").toLowerCase())?.[0] ?? "";
  const chip = choices.chips[family]?.title;
  if (!chip) throw new Trouble("unknownChip", { machine });
  if (!(await repl.call("has_file_system"))) return { kind: "damaged", chip };

  /** @type {Installed | undefined} */
  const box = (await repl.call("installed")) ?? undefined;
  if (box?.wiring) {
    /** @type {Wiring} */
    const wiring = JSON.parse(box.wiring);
    if (wiring.buzzer.active_low) await repl.call("drive_high", wiring.buzzer.pin);
    if (!("hold_go_asleep" in wiring)) {
      // As on some boxes of release 1.0.
      box.wiring = JSON.stringify({ ...wiring, hold_go_asleep: choices.chips[family].dropsPullUpsAsleep });
    }
  }
  const isUsable = name === "micropython" && !isOlder(version, choices.oldestMicroPython);
  const interpreter = `${name.replace("micropython", "MicroPython")} ${version.join(".")}`;
  return { kind: isUsable ? (box ? "box" : "micropython") : "tooOld", chip, box, interpreter };
}
