// Keeps the folder saves/ in the browser's storage.
//
// The files at its top share one key, as JSON lists of bytes. Each file in a sub-folder, or with an odd name,
// has a key of its own, in base64. So hundreds of earlier plays fit, and make no save slower.

import { attempt, PLACE, writeTogether } from "./storage.js";

/** @import { Saves } from "./backup.js" */
/** @typedef {{ atMs: number, files: Record<string, string> }} Replaced by a restore; the files are in base64 */

const FILE = `${PLACE} file `;
const DAMAGED = `${PLACE} damaged `;
const REPLACED = `${PLACE} replaced`;
const MOST_REPLACED = 5;
const MOST_REPLACED_CHARACTERS = 1_000_000; // a fifth of what browsers allow
const TOP_FILE = /"(\w[\w.-]*)": ?\[([\d, ]*)\]/g;

/** @param {Uint8Array} data */
const toBase64 = (data) => btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
/** @param {string} path */
const hasOwnKey = (path) => !/^\w[\w.-]*$/.test(path);

/** @param {Saves} saves */
function topFilesAsJson(saves) {
  const files = [...saves].filter(([path]) => !hasOwnKey(path));
  return JSON.stringify(Object.fromEntries(files.map(([path, data]) => [path, [...data]])));
}

/** Make a new one each time that this tab gets the game, since another may have played meanwhile. */
export class StoredSaves {
  /** @type {Saves} */
  files = new Map();
  /** Whether the browser has a storage for this page. Without one, the games last until it closes. */
  lasting = attempt(() => localStorage.getItem(PLACE));
  foundDamage = false;
  /** @type {Map<string, string | null>} what sets damaged values aside. Nothing else is written without it. */
  #asides = new Map();

  constructor() {
    if (!this.lasting) return;
    const unreadable = Object.keys(localStorage).filter((key) => !this.#read(key));
    for (const [index, key] of unreadable.entries()) {
      this.#asides.set(`${DAMAGED}${Date.now()} ${index}`, localStorage.getItem(key));
      this.#asides.set(key, null);
    }
    this.foundDamage = unreadable.length > 0;
    if (this.foundDamage) this.change(new Map());
  }

  /**
   * All or nothing.
   * @param {Map<string, Uint8Array | null>} changes null removes a file
   * @param {[key: string, value: string][]} others to write with them
   * @returns {boolean} false if the storage is full
   */
  change(changes, others = []) {
    const files = new Map(this.files);
    const values = new Map([...this.#asides, ...others]);
    // The firmware's temporary file was never stored.
    const real = [...changes].filter(([path, data]) => data || files.has(path));
    for (const [path, data] of real) {
      if (data) files.set(path, data);
      else files.delete(path);
      if (hasOwnKey(path)) values.set(FILE + path, data && toBase64(data));
    }
    if (this.#asides.size || real.some(([path]) => !hasOwnKey(path)))
      values.set(PLACE, topFilesAsJson(files));
    if (this.lasting && !writeTogether(values)) return false;
    this.files = files;
    this.#asides.clear();
    return true;
  }

  /**
   * @param {Saves} files in place of all that it has
   * @param {Saves} replaced to keep, so that they can be brought back
   * @returns {boolean} false if there is no room for both, and then nothing has changed
   */
  restore(files, replaced) {
    const removals = [...this.files.keys()].map((path) => /** @type {const} */ ([path, null]));
    const kept = readReplaced();
    if (replaced.size) {
      const encoded = [...replaced].map(([path, data]) => [path, toBase64(data)]);
      kept.unshift({ atMs: Date.now(), files: Object.fromEntries(encoded) });
    }
    kept.splice(MOST_REPLACED);
    while (kept.length > 1 && JSON.stringify(kept).length > MOST_REPLACED_CHARACTERS) kept.pop();
    const changes = new Map(/** @type {[string, Uint8Array | null][]} */ ([...removals, ...files]));
    return this.lasting && this.change(changes, [[REPLACED, JSON.stringify(kept)]]);
  }

  /** What the last few restores replaced, newest first. */
  replaced() {
    return readReplaced().map(({ atMs, files }) => ({ atMs, saves: decoded(files) }));
  }

  /**
   * @param {string} key
   * @returns {boolean} false if it is damaged. Damage within one file is for the firmware to report.
   */
  #read(key) {
    if (key.startsWith(FILE)) {
      const text = localStorage.getItem(key) ?? "";
      return attempt(() => this.files.set(key.slice(FILE.length), fromBase64(text)));
    }
    if (key !== PLACE) return true;
    // Not as JSON, so that damage in one place leaves the other games readable.
    const text = localStorage.getItem(key) ?? "";
    for (const [, path, bytes] of text.matchAll(TOP_FILE)) {
      this.files.set(path, Uint8Array.from(bytes.match(/\d+/g) ?? [], Number));
    }
    let again = "";
    attempt(() => {
      again = JSON.stringify(JSON.parse(text));
    });
    return again === topFilesAsJson(this.files);
  }
}

/** @type {(files: Replaced["files"]) => Saves} */
const decoded = (files) => new Map(Object.entries(files).map(([path, text]) => [path, fromBase64(text)]));

/** @returns {Replaced[]} */
function readReplaced() {
  /** @type {Replaced[]} */
  let kept = [];
  attempt(() => {
    /** @type {Replaced[]} */
    const found = JSON.parse(localStorage.getItem(REPLACED) ?? "[]");
    kept = found.filter((each) => attempt(() => decoded(each.files)));
  });
  return kept;
}
