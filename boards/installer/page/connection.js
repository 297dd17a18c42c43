// Connect, and the buttons that it then offers for what is on the board.

import * as actions from "./actions.js";
import { Refusal } from "./backup.js";
import { boardTitle, choices, chosen, wiringTitle, words } from "./choices.js";
import { find, say, sayAgain } from "./panel.js";
import { survey } from "./survey.js";
import { Trouble } from "./trouble.js";

/** @typedef {import("./actions.js").Reached} Reached */

// Erasing is the first offer only where no saved game can be lost. Anywhere else, it is under "Other choices".
const OFFERS = {
  box: ["update", "back-up", "restore", "rewire", "erase"],
  micropython: ["add-program", "erase"],
  tooOld: ["back-up", "erase"],
  damaged: ["erase"],
  silent: ["connect", "erase"],
  otherProgram: ["install"],
  blank: ["install"],
};
// After these, MicroPython still waits for us, and nothing was changed.
const HARMLESS = ["wrongChip", "offline", "noRoom", "updateFirst", "missingPins"];

const fileInput = /** @type {HTMLInputElement} */ (find("#file"));
/** @type {import("./survey.js").Found | null} */
let found = null;
let isWorking = false;

export function showOffers() {
  const offers = found ? [...OFFERS[found.kind], ...(found.repl ? ["disconnect"] : [])] : ["connect"];
  const wiring = found?.box?.wiring;
  const canRewire = wiring && wiring !== chosen.board.wiring && found?.chip === chosen.board.chip;
  const values = { board: boardTitle(chosen.board), language: choices.languages[chosen.language] };
  for (const button of find("#offers").querySelectorAll("button")) {
    button.hidden = !offers.includes(button.id) || (button.id === "rewire" && !canRewire);
    button.textContent = words(`button.${button.id}`, values);
  }
  find("#other-choices").hidden = !offers.includes("erase");
  for (const fieldset of document.querySelectorAll("fieldset")) fieldset.disabled = isWorking;
  find("progress").hidden = !isWorking;
  find("#stopped").hidden = !found?.repl;
  sayAgain();
}

export function listenToButtons() {
  find("#connect").onclick = () => work(connect);
  find("#update").onclick = () => act(actions.update);
  find("#rewire").onclick = () => act(actions.rewire);
  find("#add-program").onclick = () => act(actions.addProgram);
  find("#install").onclick = find("#erase").onclick = () => act(actions.erase);
  find("#back-up").onclick = () => work(() => actions.backUp(/** @type {Reached} */ (found)));
  find("#restore").onclick = () => fileInput.click();
  fileInput.onchange = () => {
    const [file] = fileInput.files ?? [];
    fileInput.value = ""; // or the same file could not be chosen again
    if (file && found) act((reached) => actions.restore(reached, file));
  };
  find("#disconnect").onclick = () => work(() => disconnect().then(() => say("disconnected")));
  // Closing the page would leave the box stopped, or half installed.
  addEventListener("beforeunload", (event) => (isWorking || found?.repl) && event.preventDefault());
}

async function connect() {
  found = null;
  const port = await navigator.serial.requestPort().catch(() => {
    throw new Trouble("noPort");
  });
  say("looking");
  found = await survey(port, choices, () => say("pressGo"));
  find("#other-choices").removeAttribute("open");
  sayWhatWasFound();
  if (found.repl)
    found.repl.line.onLost = () => isWorking || work(() => Promise.reject(new Trouble("unplugged")));
}

function sayWhatWasFound() {
  if (!found) return;
  const { kind, chip, box, interpreter = "" } = found;
  const isReadable = box?.wiring && box.version;
  say(kind === "box" && !isReadable ? "found.brokenBox" : `found.${kind}`, {
    chip,
    interpreter,
    oldest: choices.oldestMicroPython.join("."),
    theirs: box?.version ?? "",
    board: box?.wiring ? wiringTitle(box.wiring) : "",
  });
}

async function disconnect() {
  const repl = found?.repl;
  found = null;
  await repl?.leave();
}

/** @param {(found: Reached) => Promise<boolean>} action which restarts the board once it is done */
function act(action) {
  return work(async () => {
    if (await action(/** @type {Reached} */ (found))) await disconnect();
    else sayWhatWasFound();
  });
}

/** @param {() => Promise<unknown>} job */
async function work(job) {
  isWorking = true;
  showOffers();
  try {
    await job();
  } catch (error) {
    if (error instanceof Refusal) {
      say(`refusal.${error.code}`, { path: error.path }, true);
    } else {
      const trouble = error instanceof Trouble ? error : new Trouble("unexpected", { cause: String(error) });
      if (!HARMLESS.includes(trouble.key)) await disconnect();
      say(trouble.key, trouble.values, true);
    }
  }
  isWorking = false;
  showOffers();
}
