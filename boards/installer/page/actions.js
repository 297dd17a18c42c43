// What the buttons do to a board. Each action asks before anything is lost, and returns false for a no.

import { gamesIn, gamesReplaced, newerThan, readBackup, writeBackup } from "./backup.js";
import { eraseAndInstall } from "./bootloader.js";
import { bundleFor, fetchBytes } from "./bundle.js";
import { sha256 } from "./bytes.js";
import { boardTitle, choices, chosen, gameTitles, wiringTitle } from "./choices.js";
import { carryOutRestore, planRestore, readSaves, writeFiles } from "./files.js";
import { ask, download, say, showProgress } from "./panel.js";
import { isOlder } from "./survey.js";
import { Trouble } from "./trouble.js";

/** @typedef {import("./survey.js").Found} Found */
/** @typedef {Found & { repl: import("./repl.js").Repl }} Reached */
/** @typedef {import("./backup.js").Saves} Saves */

/**
 * With the box's own wiring and language.
 * @param {Reached} found
 */
export async function update(found) {
  const wiring = found.box?.wiring;
  if (wiring) return copyProgram(found, wiring, "updated");
  checkChip(found);
  const agreed = await ask("askUnknownWiring", { board: boardTitle(chosen.board) }, "useIt");
  return agreed && copyProgram(found, chosen.board.wiring, "rewired");
}

/** @param {Reached} found */
export async function rewire(found) {
  checkChip(found);
  const titles = { old: wiringTitle(found.box?.wiring ?? ""), board: boardTitle(chosen.board) };
  return (await ask("askRewire", titles, "useIt")) && copyProgram(found, chosen.board.wiring, "rewired");
}

/**
 * On a board that has a MicroPython that will do, so that nothing need be erased.
 * @param {Reached} found
 */
export function addProgram(found) {
  checkChip(found);
  return copyProgram(found, chosen.board.wiring, "installed");
}

/** @param {Found} found */
export async function erase(found) {
  checkChip(found);
  const { board, language } = chosen;
  const { path, md5 } = board.images[language];
  // A file that can't be read must not stand in the way of the erase that mends it.
  const saves =
    found.repl && found.kind !== "damaged" ? await savesOf(found.repl).catch(nullIfUnreadable) : null;
  const mayHaveSaves = !saves && found.kind !== "blank" && found.kind !== "otherProgram";
  const question = saves?.size ? "askEraseSaves" : mayHaveSaves ? "askEraseUnread" : "askErase";
  if (found.kind !== "blank" && !(await ask(question, { board: boardTitle(board) }, "eraseIt"))) return false;
  say("erasing");
  const data = await fetchBytes(path);
  if (saves?.size) offerBackup(saves, "before-erase");
  await found.repl?.leave();
  found.repl = undefined;
  await eraseAndInstall(found.port, { chip: board.chip, data, md5 }, showProgress);
  say(saves?.size ? "installedOverSaves" : "installed");
  return true;
}

/** @param {Reached} found */
export async function backUp({ repl }) {
  const saves = await savesOf(repl);
  const games = gamesIn(saves);
  if (games.length) offerBackup(saves, "backup");
  say(games.length ? "backedUp" : "noSaves", { games: gameTitles(games) });
  return true;
}

/**
 * @param {Reached} found
 * @param {File} file
 */
export async function restore({ repl, box }, file) {
  const backup = await readBackup(file);
  if (!box?.save_format || newerThan(box.save_format, backup)) throw new Trouble("updateFirst");
  const present = await savesOf(repl);
  const plan = await planRestore(repl, present, backup);
  const games = { games: gameTitles(gamesIn(backup)), replaced: gameTitles(gamesReplaced(present, backup)) };
  if (!(await ask(games.replaced ? "askReplace" : "askRestore", games, "restoreIt"))) return false;
  if (plan.replaced.size) offerBackup(present, "before-restore");
  say("restoring");
  await carryOutRestore(repl, plan, showProgress);
  say("restored");
  return true;
}

/** @param {Found} found */
function checkChip({ chip }) {
  if (chip !== chosen.board.chip) throw new Trouble("wrongChip", { found: chip, wanted: chosen.board.chip });
}

/** @param {Trouble} trouble */
function nullIfUnreadable(trouble) {
  if (trouble.key !== "refused") throw trouble;
  return null;
}

/** @param {Reached["repl"]} repl */
function savesOf(repl) {
  say("reading");
  return readSaves(repl);
}

/** @type {(saves: Saves, occasion: string) => void} */
function offerBackup(saves, occasion) {
  download(writeBackup(saves), `tabletimer-${occasion}-${new Date().toLocaleDateString("sv")}.zip`);
}

/**
 * As boards/flash/deploy.py does it.
 * @param {Reached} found
 * @param {string} wiring
 * @param {string} done the words for the end
 */
async function copyProgram({ repl, box }, wiring, done) {
  await checkPins(repl, JSON.parse(wiring));
  if (box && !(await agreesToLosses(box))) return false;
  const boot = repl.bootFails && (await repl.call("has_code", "boot.py"));
  const bootAs = boot ? await repl.call("free_backup_name", "boot.py") : "";
  if (bootAs && !(await ask("askBoot", { name: bootAs }, "goOn"))) return false;
  const foreign = await repl.call("has_foreign_main", choices.mainMark);
  const mainAs = foreign ? await repl.call("free_backup_name", "main.py") : "";
  if (mainAs && !(await ask("askMain", { name: mainAs }, "goOn"))) return false;

  say("copying");
  const language = box?.language && box.language in choices.languages ? box.language : chosen.language;
  const bundle = await bundleFor(wiring, language);
  const digests = await Promise.all(bundle.map(async ([path, data]) => [path, await sha256(data)]));
  /** @type {string[]} */
  const outdated = await repl.call("outdated", Object.fromEntries(digests));
  if (bootAs) await repl.call("os.rename", "boot.py", bootAs);
  const changed = bundle.filter(([path]) => outdated.includes(path));
  await writeFiles(repl, changed, showProgress, { "main.py": mainAs });
  await repl.call("remove_older_files", Object.keys(Object.fromEntries(bundle)));
  say(done);
  return true;
}

/** @type {(repl: Reached["repl"], wiring: Wiring) => Promise<void>} */
async function checkPins(repl, { display, buttons, buzzer }) {
  const pins = [...Object.values({ ...display, ...buttons }), buzzer.pin].filter(Number.isInteger);
  const missing = await repl.call("missing_pins", pins);
  if (missing.length) throw new Trouble("missingPins", { pins: missing.join(", ") });
  if (buzzer.active_low) await repl.call("drive_high", buzzer.pin);
}

/** @param {Installed} box whose owner's game is not kept by a shipped game of the same name */
async function agreesToLosses({ games = [], own_games = [], version = "" }) {
  const isOwners = (/** @type {string} */ name) =>
    own_games.includes(name) || !choices.shippedGames.includes(name);
  const lost = games.filter((name) => isOwners(name) && !choices.ownGames.includes(name));
  if (lost.length && !(await ask("askOwnGames", { games: lost.join(", ") }, "removeThem"))) return false;
  const [ours, theirs] = [choices.version, version].map((text) => text.split(".").map(Number));
  return !isOlder(ours, theirs) || ask("askOlder", { theirs: version }, "goOn");
}
