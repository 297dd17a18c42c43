// Where the page's own words appear: a notice in place of the display, a banner that shares its room, and a few labels.

import { element } from "./elements.js";
import { words } from "./words.js";

/** @import { Word } from "./words.js" */

/** @type {Word[]} the banner shows one at a time */
const BY_URGENCY = ["silent", "damagedStorage", "unsaved", "mayLock"];
/** @type {Set<Word>} what is wrong now */
const warnings = new Set();
/** @type {Set<Word>} */
const dismissed = new Set();
const shownWarning = () => BY_URGENCY.find((warning) => warnings.has(warning) && !dismissed.has(warning));

/**
 * Says why this tab is not playing, with a button that may help.
 * @type {(text: Word, action: Word, act: () => void) => void}
 */
export function showNotice(text, action, act) {
  element("notice").hidden = false;
  element("notice-text").textContent = words()[text];
  Object.assign(element("notice-action"), { hidden: false, textContent: words()[action], onclick: act });
}

export function hideNotice() {
  element("notice").hidden = true;
  element("notice-text").textContent = "";
  element("notice-action").blur(); // or Space would press it again
}

/** @type {(warning: Word, applies: boolean) => void} */
export function warn(warning, applies) {
  if (applies === warnings.has(warning)) return;
  if (applies) warnings.add(warning);
  else warnings.delete(warning);
  dismissed.delete(warning);
  drawBanner();
}

/** @param {string} language */
export function setLanguage(language) {
  document.documentElement.lang = language;
  element("dismiss").setAttribute("aria-label", words().dismiss);
  element("installer").textContent = words().installer;
  element("open-backups").textContent = words().backups;
  element("go-key").textContent = words().goKey;
  element("back-key").textContent = words().backKey;
  drawBanner();
}

function drawBanner() {
  const warning = shownWarning();
  element("banner").hidden = !warning;
  element("banner-text").textContent = warning ? words()[warning] : "";
}

element("dismiss").addEventListener("click", () => {
  const warning = shownWarning();
  if (warning) dismissed.add(warning);
  element("dismiss").blur();
  drawBanner();
});
