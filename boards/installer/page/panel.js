// What the page says while it works on a board, and what it asks.

import { words } from "./choices.js";

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const progress = /** @type {HTMLProgressElement} */ (find("progress"));
const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
let said = () => "";

/**
 * @param {string} key
 * @param {Record<string, string>} values
 */
export function say(key, values = {}, isTrouble = false) {
  said = () => words(key, values);
  find("#status").classList.toggle("trouble", isTrouble);
  progress.removeAttribute("value");
  sayAgain();
}

/** In the language that is chosen now. */
export function sayAgain() {
  find("#status").textContent = said();
}

/** @param {number} fraction */
export function showProgress(fraction) {
  progress.value = fraction;
}

/**
 * @param {string} key
 * @param {Record<string, string>} values
 * @param {string} yes the words for the button that agrees
 * @returns {Promise<boolean>}
 */
export function ask(key, values, yes) {
  find("#question").textContent = words(key, values);
  find("#yes").textContent = words(yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * Its link stays on the page, in case the browser did not save it.
 * @type {(file: Blob, name: string) => void}
 */
export function download(file, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.textContent = name;
  find("#downloads ul").appendChild(document.createElement("li")).append(link);
  find("#downloads").hidden = false;
  link.click();
}
