// What `tabletimer installer` built, what the visitor has chosen from it, and the words in their language.

import { WORDS } from "./words.js";

const KEPT_AS = "tabletimer.installer";

/** @type {Choices} */
export const choices = await (await fetch("choices.json", { cache: "no-cache" })).json();

const remembered = new URLSearchParams(location.search || stored());
const spoken = [remembered.get("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];

export const chosen = {
  board: choices.boards.find(({ name }) => name === remembered.get("board")) ?? choices.boards[0],
  language: spoken.find((code) => code && Object.hasOwn(choices.languages, code)) ?? "en",
};

/** In the address for a reload and for Back, and in the browser's storage for a later visit. */
export function remember() {
  const search = `?${new URLSearchParams({ board: chosen.board.name, language: chosen.language })}`;
  history.replaceState(null, "", search + location.hash);
  try {
    localStorage.setItem(KEPT_AS, search);
  } catch {
    // The address still has them.
  }
}

/** @type {(key: string, values?: Record<string, string | number>) => string} */
export function words(key, values = {}) {
  const text = WORDS[chosen.language]?.[key] ?? WORDS.en[key] ?? key;
  return text.replace(/\{(\w+)\}/g, (_, name) => String(name === "version" ? choices.version : values[name]));
}

/** @param {Board} board */
export const boardTitle = (board) => words(board.title);

/** @param {string} wiring which may be from a profile of the owner's, even one with a name of ours */
export function wiringTitle(wiring) {
  const board = choices.boards.find((board) => board.wiring === wiring);
  return board ? boardTitle(board) : JSON.parse(wiring).name;
}

/** @param {string[]} names of which "home" only says which game was open */
export const gameTitles = (names) =>
  names
    .filter((name) => name !== "home")
    .map((name) => new Map(Object.entries(choices.titles[chosen.language])).get(name) ?? name)
    .join(", ");

function stored() {
  try {
    return localStorage.getItem(KEPT_AS) ?? "";
  } catch {
    return ""; // storage is turned off
  }
}
