// Fills the page in, and does so again whenever another board or language is chosen.

import { boardTitle, choices, chosen, remember, words } from "./choices.js";
import { listenToButtons, showOffers } from "./connection.js";
import { showGuide } from "./guide.js";
import { find } from "./panel.js";

const boardMenu = /** @type {HTMLSelectElement} */ (find("#board"));
const languageMenu = /** @type {HTMLSelectElement} */ (find("#language"));

function show() {
  const { board, language } = chosen;
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-words]")) {
    element.textContent = words(element.getAttribute("data-words") ?? "");
  }
  for (const [index, option] of [...boardMenu.options].entries())
    option.text = boardTitle(choices.boards[index]);
  [boardMenu.value, languageMenu.value] = [board.name, language];
  showGuide(board);
  showOffers();
  const { path, command } = board.images[language];
  find("#download").setAttribute("href", path);
  find("#download").textContent = path.replace(/.*\//, "");
  find("#command").textContent = command;
}

for (const board of choices.boards) boardMenu.add(new Option("", board.name));
for (const [code, name] of Object.entries(choices.languages)) languageMenu.add(new Option(name, code));
find("#choices").addEventListener("change", () => {
  chosen.board = choices.boards[boardMenu.selectedIndex];
  chosen.language = languageMenu.value;
  remember();
  show();
});
// Back may lead to an address from before the choice was made.
addEventListener("popstate", remember);

const canConnect = "serial" in navigator;
find("#with-serial").hidden = !canConnect;
find("#cannot").hidden = canConnect;
find("#cannot").setAttribute("data-words", isSecureContext ? "noSerial" : "notSecure");
find("#by-hand").toggleAttribute("open", !canConnect);
// That is where the playing page looks for us.
find("#timer").hidden = !/\/install\/(index\.html)?$/.test(location.pathname);
listenToButtons();
show();
find("#loading").hidden = true;
find("main").hidden = false;
