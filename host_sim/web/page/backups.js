// The dialog that downloads a backup, restores one, and brings back what a restore replaced.

import { afterRestore, gamesIn, gamesReplaced, Refusal, readBackup, writeBackup } from "./backup.js";
import { element } from "./elements.js";
import { words } from "./words.js";

/** @import { Saves } from "./backup.js" */
/** @import { StoredSaves } from "./saves.js" */
/** @import { Word } from "./words.js" */

/**
 * @typedef {object} Games
 * @property {() => StoredSaves | undefined} stored up to date; or nothing, if this tab does not have the game
 * @property {(name: string) => string} titleOf
 * @property {() => void} restart
 */

const DOWNLOAD_MS = 60_000; // a browser may ask where to put the file before it reads it

const dialog = /** @type {HTMLDialogElement} */ (element("backups"));
const picker = /** @type {HTMLInputElement} */ (element("backup-file"));

export const showsBackups = () => dialog.open;
export const closeBackups = () => dialog.close();

/** @param {Games} games */
export function offerBackups(games) {
  /** @type {(word: Word, detail?: string) => string} */
  const say = (word, detail = "") => words()[word].split("{}").join(detail);

  /** @param {string[]} names */
  function titles(names) {
    // Home saves only its selection, which nobody would miss.
    const found = names.filter((name) => name !== "home").map(games.titleOf);
    return new Intl.ListFormat(document.documentElement.lang).format(found);
  }

  /** @param {string} news */
  function showMenu(news) {
    const stored = games.stored();
    if (!stored) return;
    /** @type {Action[]} */
    const actions = [
      [say("download"), download],
      [say("chooseFile"), () => picker.click()],
    ];
    for (const { atMs, saves } of stored.replaced()) {
      const { lang } = document.documentElement;
      const when = new Date(atMs).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
      actions.push([say("bringBack", when), () => ask(saves)]);
    }
    show([news], [...actions, [say("close"), closeBackups]]);
  }

  function download() {
    const files = games.stored()?.files;
    if (!files?.size) return showMenu(say("nothingSaved"));
    const day = new Date().toLocaleDateString("sv"); // which writes it as 2025-12-31
    const link = document.createElement("a");
    link.href = URL.createObjectURL(writeBackup(files));
    link.download = `tabletimer-${day}.zip`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
    showMenu(say("downloading", link.download));
  }

  /** @param {Saves} backup */
  function ask(backup) {
    const stored = games.stored();
    if (!stored) return;
    const held = titles(gamesIn(backup));
    const replaced = titles(gamesReplaced(stored.files, backup));
    show(
      [say("holds", held || say("noGames")), replaced ? say("replaces", replaced) : say("replacesNothing")],
      [
        [say("cancel"), () => showMenu(say("aboutBackups"))],
        [say("restore"), () => restore(backup)],
      ],
    );
  }

  /** @param {Saves} backup */
  function restore(backup) {
    const stored = games.stored();
    if (!stored) return;
    const names = gamesReplaced(stored.files, backup).filter((name) => name !== "home");
    const replaced = [...stored.files].filter((file) => names.includes(gamesIn(new Map([file]))[0]));
    if (!stored.restore(afterRestore(stored.files, backup), new Map(replaced)))
      return showMenu(say("noRoom"));
    games.restart();
    showMenu(say("restored"));
  }

  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    try {
      if (file) ask(await readBackup(file));
    } catch (error) {
      const cause = error instanceof Refusal ? say(error.code, error.path) : say("unreadable");
      showMenu(`${cause} ${say("unchanged")}`);
    }
    picker.value = ""; // or the same file could not be chosen again
  });
  element("open-backups").addEventListener("click", () => {
    dialog.showModal();
    showMenu(say("aboutBackups"));
  });
  dialog.addEventListener("close", () => element("open-backups").blur()); // so that Space means GO again
}

/** @typedef {[label: string, act: () => void]} Action */

/** @type {(paragraphs: string[], actions: Action[]) => void} */
function show(paragraphs, actions) {
  element("backups-title").textContent = words().backups;
  element("backups-text").replaceChildren(
    ...paragraphs.map((textContent) => Object.assign(document.createElement("p"), { textContent })),
  );
  const buttons = actions.map(([textContent, onclick]) =>
    Object.assign(document.createElement("button"), { type: "button", textContent, onclick }),
  );
  element("backups-actions").replaceChildren(...buttons);
  buttons[0].focus();
}
