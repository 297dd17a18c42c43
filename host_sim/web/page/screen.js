// The display, what a screen reader is told of it, and the page's messages.

import { words } from "./words.js";

const [WIDTH, HEIGHT] = [128, 64];
const BEZEL_PX = 6;
const COLOURS = { on: [190, 232, 255], dim: [80, 102, 118], off: [0, 0, 0] };
const BUTTON_SYMBOLS = { "Ⓖ": "GO", "±": "MINUS PLUS", "⊕": "PLUS", "⊖": "MINUS", "↶": "BACK", "⏸": "" };
// These change every second, and would drown everything else if they were announced.
const RESTLESS = ["seconds", "times", "used", "rang", "sound", "flashing"];

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const canvas = /** @type {HTMLCanvasElement} */ (element("display"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
let announced = "";

// Each of the panel's pixels is a whole number of the screen's, so that none is blurred or fatter.
new ResizeObserver(([{ contentRect }]) => {
  const room = Math.min((contentRect.width - BEZEL_PX) / WIDTH, (contentRect.height - BEZEL_PX) / HEIGHT);
  const zoom = Math.max(1, Math.floor(room * devicePixelRatio)) / devicePixelRatio;
  canvas.style.width = `${WIDTH * zoom}px`;
  canvas.style.height = `${HEIGHT * zoom}px`;
}).observe(element("window"));

/** @param {View} view */
export function show({ picture, status }) {
  element("speaker").classList.toggle("sounding", status.sound === "on");
  if (!picture) return;
  paint(picture, COLOURS[/** @type {keyof typeof COLOURS} */ (status.display)]);
  const text = status.screen ? describe(picture) : words.asleep;
  canvas.setAttribute("aria-label", text);
  const steady = Object.entries(status).filter(([key]) => !RESTLESS.includes(key));
  const state = JSON.stringify(status.clock === "running" || status.rang ? steady : [steady, text]);
  if (state !== announced) element("spoken").textContent = text;
  announced = state;
}

/**
 * @param {string} text none hides the message
 * @param {[label: string, act: () => void]} [action]
 */
export function tell(text, action) {
  element("message").hidden = !text;
  element("message-text").textContent = text;
  const button = element("message-action");
  button.hidden = !action;
  [button.textContent, button.onclick] = action ?? ["", null];
}

/** @type {(picture: Picture, colour: number[]) => void} */
function paint({ hex, inverted, upright }, colour) {
  const image = context.createImageData(WIDTH, HEIGHT);
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    const [x, y] = [at % WIDTH, Math.floor(at / WIDTH)];
    const start = 2 * ((y >> 3) * WIDTH + x);
    const lit = Boolean((Number.parseInt(hex.slice(start, start + 2), 16) >> (y & 7)) & 1) !== inverted;
    image.data.set([...(lit ? colour : COLOURS.off), 255], 4 * (upright ? at : WIDTH * HEIGHT - 1 - at));
  }
  context.putImageData(image, 0, 0);
}

/** @param {Picture} picture */
function describe({ texts }) {
  // The header's own bar is light too, when a clock is paused.
  const paused = texts.some(([text]) => text.includes("⏸"));
  let said = texts
    .map(([text, light]) => (light && !paused ? `${text} (${words.selected})` : text))
    .join(". ");
  for (const [symbol, name] of Object.entries(BUTTON_SYMBOLS)) said = said.replaceAll(symbol, ` ${name} `);
  return said.replace(/\s+/g, " ").trim();
}
