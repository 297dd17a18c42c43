// The display, the layout of the buttons around it, and what a screen reader is told of it.

import { element } from "./elements.js";
import { setLanguage } from "./messages.js";
import { words } from "./words.js";

const [WIDTH, HEIGHT] = [128, 64];
const BEZEL_PX = 6;
const LIT = { high: [190, 232, 255], low: [110, 138, 156] }; // by the setting for brightness
const DARK = [0, 0, 0];
const BUTTON_SYMBOLS = { "Ⓖ": "GO", "±": "MINUS PLUS", "⊕": "PLUS", "⊖": "MINUS", "↶": "BACK", "⏸": "" };
// These change every second, and would drown everything else if they were announced.
const RESTLESS = ["seconds", "times", "used", "rang", "sound", "flashing"];

const canvas = /** @type {HTMLCanvasElement} */ (element("display"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
let announced = "";
let language = "";

// Each of the panel's pixels is a whole number of the screen's, so that none is blurred or fatter.
new ResizeObserver(([{ contentRect }]) => {
  const room = Math.min((contentRect.width - BEZEL_PX) / WIDTH, (contentRect.height - BEZEL_PX) / HEIGHT);
  const zoom = Math.max(1, Math.floor(room * devicePixelRatio)) / devicePixelRatio;
  canvas.style.width = `${WIDTH * zoom}px`;
  canvas.style.height = `${HEIGHT * zoom}px`;
}).observe(element("window"));

/** @param {View} view */
export function show({ picture, status, settings }) {
  element("speaker").classList.toggle("sounding", status.sound === "on");
  if (!picture) return;
  if (settings.language !== language) setLanguage(settings.language);
  language = settings.language;
  // The style sheet lays the buttons out by these.
  Object.assign(document.body.dataset, {
    screen: status.screen,
    side: status.side ?? "",
    flip: settings.flip,
  });
  element("minus-key").textContent = settings.flip === "on" ? "→" : "←";
  element("plus-key").textContent = settings.flip === "on" ? "←" : "→";
  paint(picture, LIT[settings.brightness]);
  const text = describe(picture);
  canvas.setAttribute("aria-label", text);
  const steady = Object.entries(status).filter(([key]) => !RESTLESS.includes(key));
  const state = JSON.stringify(status.clock === "running" || status.rang ? steady : [steady, text]);
  if (state !== announced) element("spoken").textContent = text;
  announced = state;
}

export function showNothing() {
  context.clearRect(0, 0, WIDTH, HEIGHT);
  canvas.setAttribute("aria-label", document.title);
  element("speaker").classList.remove("sounding");
  document.body.dataset.screen = "";
}

export function offerInstaller() {
  element("installer").hidden = false;
}

/** @type {(picture: Picture, colour: number[]) => void} */
function paint({ hex, inverted, upright }, colour) {
  const image = context.createImageData(WIDTH, HEIGHT);
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    const [x, y] = [at % WIDTH, Math.floor(at / WIDTH)];
    const start = 2 * ((y >> 3) * WIDTH + x);
    const lit = Boolean((Number.parseInt(hex.slice(start, start + 2), 16) >> (y & 7)) & 1) !== inverted;
    image.data.set([...(lit ? colour : DARK), 255], 4 * (upright ? at : WIDTH * HEIGHT - 1 - at));
  }
  context.putImageData(image, 0, 0);
}

/** @param {Picture} picture */
function describe({ texts }) {
  // The header's own bar is light too, when a clock is paused.
  const paused = texts.some(([text]) => text.includes("⏸"));
  let said = texts
    .map(([text, light]) => (light && !paused ? `${text} (${words().selected})` : text))
    .join(". ");
  for (const [symbol, name] of Object.entries(BUTTON_SYMBOLS)) said = said.replaceAll(symbol, ` ${name} `);
  return said.replace(/\s+/g, " ").trim();
}
