// The board's files, through the functions of boards/flash/on_board/files.py.

import { afterRestore } from "./backup.js";
import { fromLatin1, sha256, toLatin1 } from "./bytes.js";
import { Trouble } from "./trouble.js";

/** @typedef {import("./repl.js").Repl} Repl */
/** @typedef {import("./backup.js").Saves} Saves */
/** @typedef {(fraction: number) => void} OnProgress */

const SAVES = "saves";
const CHUNK_BYTES = 3072;
const [STOCK_READ_BYTES, WIDEST_READ_BYTES] = [32, 256];
const SPARE_BLOCKS = 4; // for the file in transit, and for the box's next save

/**
 * Each file takes the old one's place in one step, and only once it is known to be whole.
 * @param {Repl} repl
 * @param {[string, Uint8Array][]} files
 * @param {OnProgress} onProgress
 * @param {Record<string, string>} keepOldAs
 */
export async function writeFiles(repl, files, onProgress, keepOldAs = {}) {
  const totalBytes = files.reduce((sum, [, data]) => sum + data.length, 0);
  let sentBytes = 0;
  for (const [path, data] of files) {
    await repl.call("begin_copy");
    for (let at = 0; at < data.length; at += CHUNK_BYTES) {
      const piece = data.subarray(at, at + CHUNK_BYTES);
      await repl.call("add_to_copy", btoa(toLatin1(piece)));
      sentBytes += piece.length;
      onProgress(sentBytes / totalBytes);
    }
    const isWhole = await repl.call("finish_copy", path, await sha256(data), keepOldAs[path] ?? null);
    if (!isWhole) throw new Trouble("arrivedDamaged", { path });
  }
}

/**
 * @param {Repl} repl
 * @returns {Promise<Saves>}
 */
export async function readSaves(repl) {
  await repl.call("remount", WIDEST_READ_BYTES);
  const files = await readTree(repl, SAVES);
  await repl.call("remount", STOCK_READ_BYTES);
  return new Map(files.map(([path, data]) => [path.slice(SAVES.length + 1), data]));
}

/** @typedef {{ going: string[], replaced: Saves, coming: Saves }} Restore */

/**
 * @param {Repl} repl
 * @param {Saves} present
 * @param {Saves} backup
 * @returns {Promise<Restore>} which is known to fit
 */
export async function planRestore(repl, present, backup) {
  const after = afterRestore(present, backup);
  const [replaced, coming] = [unlike(present, after), unlike(backup, present)];
  const [freeBlocks, blockBytes] = await repl.call("free_blocks");
  if (coming.size && blocks(coming, blockBytes) + SPARE_BLOCKS > freeBlocks + blocks(replaced, blockBytes)) {
    throw new Trouble("noRoom");
  }
  return { going: [...present.keys()].filter((path) => !after.has(path)), replaced, coming };
}

/** @type {(repl: Repl, plan: Restore, onProgress: OnProgress) => Promise<void>} */
export async function carryOutRestore(repl, { going, coming }, onProgress) {
  for (const path of going) await repl.call("remove", `${SAVES}/${path}`);
  await writeFiles(
    repl,
    [...coming].map(([path, data]) => [`${SAVES}/${path}`, data]),
    onProgress,
  );
}

/** @type {(saves: Saves, others: Saves) => Saves} */
const unlike = (saves, others) =>
  new Map([...saves].filter(([path, data]) => String(data) !== String(others.get(path))));

/**
 * At the most. Each folder takes two.
 * @type {(saves: Saves, blockBytes: number) => number}
 */
function blocks(saves, blockBytes) {
  const folders = new Set([...saves.keys()].map((path) => path.replace(/[^/]*$/, "")));
  const sizes = [...saves.values()].map((data) => Math.floor(data.length / (blockBytes - 8)) + 1);
  return sizes.reduce((sum, size) => sum + size, 2 * folders.size);
}

/** @type {(repl: Repl, folder: string) => Promise<[string, Uint8Array][]>} */
async function readTree(repl, folder) {
  /** @type {[string, Uint8Array][]} */
  const files = [];
  for (const [path, size, digest] of await repl.call("listing", folder)) {
    if (size === null) {
      files.push(...(await readTree(repl, path)));
      continue;
    }
    let text = "";
    for (let at = 0; at < size; at += CHUNK_BYTES)
      text += atob(await repl.call("contents", path, at, CHUNK_BYTES));
    const data = fromLatin1(text);
    if ((await sha256(data)) !== digest) throw new Trouble("arrivedDamaged", { path });
    files.push([path, data]);
  }
  return files;
}
