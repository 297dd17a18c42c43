// The backup file, for the installer and the playing page alike: a zip of saves/. See ../backup_module.py.

/// <reference path="../backup.d.ts" />

import { gzipSync, Inflate, zipSync } from "./fflate.js";
import { FORMAT_VERSION } from "./save-format.js";

/** @typedef {Map<string, Uint8Array>} Saves by their path within saves/, such as "chess.plays/3.sav" */
/** @typedef {"notBackup" | "cutShort" | "damaged" | "newer" | "tooBig" | "outside"} RefusalCode */
/** @typedef {{ path: string, method: number, locked: boolean, crc: number, size: number, packed: Uint8Array }} Entry */

const FOLDER = "saves/";
const MOST_BYTES = 4 * 1024 * 1024; // unpacked
const MOST_FILE_BYTES = 2 * MOST_BYTES; // with room for the zip's own headers
const MOST_ENTRIES = 4096;
const INFLATE_BYTES = 1024; // at a time, which can swell to about 1 MB
const LONGEST_BLOCK_BYTES = 65536; // of bytes that would not shrink, which come out all at once
const [STORED, DEFLATED] = [0, 8];
const [FILE_MARK, DIRECTORY_MARK, END_MARK] = [0x04034b50, 0x02014b50, 0x06054b50];
// What macOS and Windows add when somebody packs the folder again, and a write that a box did not finish.
const LITTER = /(^|\/)(__MACOSX\/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|new\.tmp)$/i;
const PLAIN_NAME = /^(?!\.\.?$)[^\p{Cc}:]{1,100}$/u;

/** Why a file can't be restored. Each page has its own words for the codes. */
export class Refusal extends Error {
  /**
   * @param {RefusalCode} code
   * @param {string} path in the zip, for "outside" and "newer". Anybody may have written it, so show it as text.
   */
  constructor(code, path = "") {
    super(`${code} ${path}`.trim());
    this.code = code;
    this.path = path;
  }
}

/** @param {Saves} saves */
export function writeBackup(saves) {
  const files = [...saves]
    .filter(([path]) => !LITTER.test(path))
    .map(([path, data]) => [FOLDER + path, data]);
  return new Blob([zipSync(Object.fromEntries(files))], { type: "application/zip" });
}

/**
 * @param {Blob} file
 * @returns {Promise<Saves>} all of them, checked; or it throws a Refusal
 */
export async function readBackup(file) {
  if ((await file.slice(0, 2).text()) !== "PK") throw new Refusal("notBackup");
  if (file.size > MOST_FILE_BYTES) throw new Refusal("tooBig");
  const entries = entriesOf(new Uint8Array(await file.arrayBuffer())).filter(
    ({ path }) => !path.endsWith("/") && !LITTER.test(path),
  );
  const folder = folderOf(entries.map(({ path }) => path));
  if (entries.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) throw new Refusal("tooBig");
  /** @type {Saves} */
  const saves = new Map();
  let roomBytes = MOST_BYTES;
  for (const entry of entries) {
    const data = unpack(entry, roomBytes);
    if (isNewer(entry.path, data, FORMAT_VERSION)) throw new Refusal("newer", entry.path);
    saves.set(entry.path.slice(folder.length), data);
    roomBytes -= data.length;
  }
  if (saves.size < entries.length || [...saves.keys()].some((path) => isUnderAFile(path, saves))) {
    throw new Refusal("damaged");
  }
  return saves;
}

/**
 * What saves/ holds after a restore. A game in the backup comes with its own earlier plays, and no others.
 * @type {(present: Saves, backup: Saves) => Saves}
 */
export function afterRestore(present, backup) {
  const games = gamesIn(backup);
  const tops = new Set([...backup.keys()].map((path) => path.split("/")[0]));
  const staying = [...present].filter(([path]) => {
    const [game, top] = [gameOf(path), path.split("/")[0]];
    return game ? !games.includes(game) && !backup.has(top) : !tops.has(top);
  });
  return new Map([...staying, ...backup]);
}

/**
 * The games of which a restore would change or remove a file.
 * @type {(present: Saves, backup: Saves) => string[]}
 */
export function gamesReplaced(present, backup) {
  const after = afterRestore(present, backup);
  return gamesIn(new Map([...present].filter(([path, data]) => String(data) !== String(after.get(path)))));
}

/**
 * By name, in order. "settings" and "home" are saved as games are, so they may be among them.
 * @param {Saves} saves
 */
export const gamesIn = (saves) => [...new Set([...saves.keys()].map(gameOf))].filter(Boolean).sort();

/**
 * A box that was stopped in the middle of its boot may still have a game's newest save in latest/.
 * @param {string} path which gives "" if it is no game's, like the crash report or a file set aside
 */
const gameOf = (path) => /^(?:latest\/)?([^/]+)\.(sav$|plays\/)/.exec(path)?.[1] ?? "";

/**
 * Whether a firmware with this format could not open one of them.
 * @type {(format: number, saves: Saves) => boolean}
 */
export const newerThan = (format, saves) => [...saves].some(([path, data]) => isNewer(path, data, format));

/**
 * A save starts with "TT" and its version, whose top bit means "erased".
 * @type {(path: string, save: Uint8Array, format: number) => boolean}
 */
const isNewer = (path, save, format) =>
  path.endsWith(".sav") && save[0] === 0x54 && save[1] === 0x54 && (save[2] & 0x7f) > format;

/** @type {(path: string, saves: Saves) => boolean} */
const isUnderAFile = (path, saves) =>
  [...path.matchAll(/\//g)].some(({ index }) => saves.has(path.slice(0, index)));

/**
 * The folder that holds them all. Windows unpacks saves/ into a folder named after the zip, and people pack that.
 * @param {string[]} paths
 */
function folderOf(paths) {
  const wrapper = paths.some((path) => path.startsWith(FOLDER)) ? "" : `${paths[0]?.split("/")[0]}/`;
  const folder = wrapper + FOLDER;
  if (!paths.some((path) => path.startsWith(folder))) throw new Refusal("notBackup");
  const isInside = (/** @type {string} */ path) =>
    path.startsWith(folder) && path.length < 256 && path.split("/").every((name) => PLAIN_NAME.test(name));
  const stray = paths.find((path) => !isInside(path));
  if (stray !== undefined) throw new Refusal("outside", stray);
  return folder;
}

/**
 * From the zip's directory. fflate's own reader believes the sizes there, and never looks at the checksums.
 * @param {Uint8Array} zip
 */
function entriesOf(zip) {
  const view = new DataView(zip.buffer);
  const u16 = (/** @type {number} */ at) => view.getUint16(at, true);
  const u32 = (/** @type {number} */ at) => view.getUint32(at, true);
  let end = zip.length - 22;
  while (end >= 0 && u32(end) !== END_MARK) end--;
  if (end < 0) throw new Refusal("cutShort");
  if (u16(end + 10) > MOST_ENTRIES) throw new Refusal("tooBig");
  /** @type {Entry[]} */
  const entries = [];
  let at = u32(end + 16);
  while (entries.length < u16(end + 10)) {
    if (at + 46 > end || u32(at) !== DIRECTORY_MARK) throw new Refusal("damaged");
    const [header, name] = [u32(at + 42), zip.subarray(at + 46, at + 46 + u16(at + 28))];
    if (header + 30 > end || u32(header) !== FILE_MARK) throw new Refusal("damaged");
    // No checksum covers a name, but the zip has it twice.
    if (String(name) !== String(zip.subarray(header + 30, header + 30 + u16(header + 26))))
      throw new Refusal("damaged");
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    entries.push({
      path: new TextDecoder().decode(name).replaceAll("\\", "/").replace(/^\.\//, "") || "./",
      locked: Boolean(u16(at + 8) & 1),
      method: u16(at + 10),
      crc: u32(at + 16),
      packed: zip.subarray(start, start + u32(at + 20)),
      size: u32(at + 24),
    });
    at += 46 + name.length + u16(at + 30) + u16(at + 32);
  }
  if (at > end || u32(at) === DIRECTORY_MARK) throw new Refusal("damaged"); // the count is wrong
  // Entries that share their bytes could make a small file take minutes.
  if (entries.reduce((sum, { packed }) => sum + packed.length, 0) > zip.length) throw new Refusal("damaged");
  return entries;
}

/** @type {(entry: Entry, roomBytes: number) => Uint8Array} */
function unpack({ method, locked, crc, size, packed }, roomBytes) {
  if (locked || (method !== STORED && method !== DEFLATED)) throw new Refusal("notBackup");
  const data = method === STORED ? packed.slice() : inflate(packed, roomBytes);
  if (data.length !== size || crc32(data) !== crc) throw new Refusal("damaged");
  return data;
}

/**
 * A little at a time, so that it stops soon whatever size the zip claims.
 * @type {(packed: Uint8Array, roomBytes: number) => Uint8Array}
 */
function inflate(packed, roomBytes) {
  /** @type {Uint8Array[]} */
  const pieces = [];
  let size = 0;
  let fruitfulAt = 0;
  const stream = new Inflate((piece) => {
    pieces.push(piece);
    size += piece.length;
  });
  for (let at = 0; at < packed.length; at += INFLATE_BYTES) {
    try {
      stream.push(packed.subarray(at, at + INFLATE_BYTES), at + INFLATE_BYTES >= packed.length);
    } catch {
      throw new Refusal("damaged");
    }
    if (size > roomBytes) throw new Refusal("tooBig");
    if (pieces.at(-1)?.length) fruitfulAt = at;
    // Bytes after the stream's end would pile up in fflate, ever more slowly.
    if (at - fruitfulAt > 2 * LONGEST_BLOCK_BYTES) throw new Refusal("damaged");
  }
  const data = new Uint8Array(size);
  let filled = 0;
  for (const piece of pieces) {
    data.set(piece, filled);
    filled += piece.length;
  }
  return data;
}

/** @param {Uint8Array} data fflate does not export its CRC-32, but a gzip file ends in one, and a length */
export const crc32 = (data) => new DataView(gzipSync(data, { level: 0 }).slice(-8).buffer).getUint32(0, true);
