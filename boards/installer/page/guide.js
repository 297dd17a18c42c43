// The parts to buy and the wires to join, for the chosen board.

import { words } from "./choices.js";
import { find } from "./panel.js";

const DISPLAY_PINS = { sda: "SDA", scl: "SCL", reset: "RES" };

/** @param {Board} board */
export function showGuide(board) {
  /** @type {Wiring} */
  const wiring = JSON.parse(board.wiring);
  find("#parts").replaceChildren(
    ...partsOf(board, wiring).map((textContent) =>
      Object.assign(document.createElement("li"), { textContent }),
    ),
  );
  for (const name of ["breadboard", "wiring"]) {
    const path = board.pictures[name];
    if (path) {
      find(`#${name}`).setAttribute("href", path);
      find(`#${name} img`).setAttribute("src", path);
    }
    find(`#${name} img`).setAttribute("alt", words(`picture.${name}`));
  }
  find("#display-warning").hidden = board.displayBuiltIn;
  find("#battery").hidden = !wiring.battery;
  find("#on-a-breadboard").hidden = !board.breadboard;
  fill("#pins", pinRows(board, wiring));
  if (board.breadboard) {
    fill("#legs", legRows(board.breadboard));
    fill("#wires", wireRows(board.breadboard));
  }
}

/** @type {(board: Board, wiring: Wiring) => string[]} */
function partsOf({ name, displayBuiltIn, breadboard }, { display, battery }) {
  const toPins = breadboard?.wires.filter(({ start }) => typeof start === "string").length ?? 0;
  return [
    words(`part.${name.replace(/(devkit).*/, "$1")}`),
    words("part.cable"),
    ...(displayBuiltIn ? [] : [words(`part.${display.driver}`)]),
    words("part.buttons"),
    words("part.buzzer"),
    words("part.resistor"),
    breadboard
      ? words("part.breadboard", { toPins, others: breadboard.wires.length - toPins })
      : words("part.wires"),
    ...(battery ? [words("part.cell")] : []),
  ];
}

/**
 * The battery is not among them, since nobody wires it.
 * @type {(board: Board, wiring: Wiring) => string[][]}
 */
function pinRows({ displayBuiltIn }, { display, buttons, buzzer }) {
  const signals = Object.entries(display).filter(([key]) => key in DISPLAY_PINS);
  const displayRows = [
    ["OLED VCC", "3V3"],
    ["OLED GND", "GND"],
    ...signals.map(([key, pin]) => [`OLED ${DISPLAY_PINS[/** @type {"sda"} */ (key)]}`, `GPIO ${pin}`]),
  ];
  return [
    ...(displayBuiltIn ? [] : displayRows),
    ...Object.entries(buttons).map(([name, pin]) => [
      buttonName(name),
      words("pinAnd", { pin, other: "GND" }),
    ]),
    [
      words("Buzzer, through the resistor"),
      words("pinAnd", { pin: buzzer.pin, other: buzzer.active_low ? "3V3" : "GND" }),
    ],
  ];
}

/** @param {Breadboard} breadboard */
function legRows({ oled, buttons, resistor, buzzer }) {
  const labelled = Object.entries(oled).map(([label, hole]) =>
    words("legIn", { label, hole: holeName(hole) }),
  );
  return [
    ["OLED", labelled.join(", ")],
    ...Object.entries(buttons).map(([name, legs]) => [buttonName(name), legs.map(holeName).join(", ")]),
    [words("resistor"), resistor.map(holeName).join(", ")],
    ["Buzzer", words("buzzerLegs", { plus: holeName(buzzer[0]), other: holeName(buzzer[1]) })],
  ];
}

/** @param {Breadboard} breadboard */
const wireRows = ({ wires }) =>
  wires.map(({ colour, start, end, purpose }, index) => [
    String(index + 1),
    words(colour),
    typeof start === "string" ? words("boardPin", { pin: start }) : holeName(start),
    holeName(end),
    words(purpose),
  ]);

/** @param {string} name */
const buttonName = (name) => words(`${name.toUpperCase()} button`);

/** @param {Hole} hole */
const holeName = ({ row, column }) => (row === "rail" ? words("rail", { column }) : `${row}${column}`);

/** @type {(selector: string, rows: string[][]) => void} */
function fill(selector, rows) {
  const table = /** @type {HTMLTableSectionElement} */ (find(selector));
  table.replaceChildren();
  for (const cells of rows) {
    const row = table.insertRow();
    for (const text of cells) row.insertCell().textContent = text;
  }
}
