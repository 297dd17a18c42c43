// The files that `tabletimer build` would write, for any wiring: a box may have one that this page never saw.

import { crc32 } from "./backup.js";
import { fromLatin1 } from "./bytes.js";
import { Trouble } from "./trouble.js";

const PROGRAM = "tabletimer/program.bin";
const DISTRESS = "tabletimer/distress.mpy";
const WIRING_KEY = "/tabletimer/board.json";
const ENTRY_BYTES = 8;

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {string} path */
export async function fetchBytes(path) {
  try {
    const response = await fetch(path, { cache: "no-cache" });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    // It is the same to the visitor.
  }
  throw new Trouble("offline");
}

/**
 * @param {string} wiring
 * @param {string} language
 * @returns {Promise<[string, Uint8Array][]>} in the order in which to copy them
 */
export async function bundleFor(wiring, language) {
  /** @type {{ files: Record<string, string>, distress: Record<string, string> }} */
  const { files, distress } = JSON.parse(
    new TextDecoder().decode(await fetchBytes(`bundle-${language}.json`)),
  );
  const { pin, active_low } = JSON.parse(wiring).buzzer;
  files[DISTRESS] = distress[`${pin} ${active_low ? "low" : "high"}`];
  return Object.entries(files).map(([path, base64]) => {
    const data = fromLatin1(atob(base64));
    return [path, path === PROGRAM ? withEntry(data, WIRING_KEY, utf8(wiring)) : data];
  });
}

/**
 * The program is a table (see boards/build/table.py), whose first entry holds the checksums of the others.
 * @type {(program: Uint8Array, key: string, value: Uint8Array) => Uint8Array}
 */
function withEntry(program, key, value) {
  const old = new DataView(program.buffer);
  const startOf = (/** @type {number} */ entry) => old.getUint32(entry * ENTRY_BYTES + 4, true);
  const entries = [...Array(startOf(0) / ENTRY_BYTES).keys()];
  const keyCrc = crc32(utf8(key));
  const found = entries.findIndex((entry) => old.getUint32(entry * ENTRY_BYTES, true) === keyCrc);
  const [start, end] = [startOf(found), startOf(found + 1)];
  const growth = value.length - (end - start);

  const changed = new Uint8Array(program.length + growth);
  changed.set(program.subarray(0, start));
  changed.set(value, start);
  changed.set(program.subarray(end), end + growth);
  const view = new DataView(changed.buffer);
  for (const entry of entries.slice(found + 1))
    view.setUint32(entry * ENTRY_BYTES + 4, startOf(entry) + growth, true);
  view.setUint32(startOf(0) + 4 * (found - 1), crc32(value), true);
  return changed;
}
