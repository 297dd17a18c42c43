// Fingers, the mouse, keys and screen readers, as four buttons that go down and up.

import { element } from "./elements.js";

/** @type {Record<ButtonName, string[]>} */
const KEYS = {
  go: [" ", "Enter"],
  plus: ["+", "="],
  minus: ["-"],
  back: ["Backspace", "Escape"],
};
const NAMES = /** @type {ButtonName[]} */ (Object.keys(KEYS));
const CLICK_MS = 60;
const DOUBLE_TAP_MS = 400;
const SLAP_MS = 150; // the fingers of one hand all land within this
const OPEN_MS = 35; // the firmware takes a contact that opens for less than 30 ms as chatter

/** @type {Map<string | number, ButtonName>} what each finger or key holds down */
const held = new Map();

export const isPressing = () => held.size > 0;
/** @param {ButtonName} button */
const holdersOf = (button) => [...held.keys()].filter((source) => held.get(source) === button);

/**
 * @param {(button: ButtonName, down: boolean, takenAway: boolean) => void} onChange
 * @param {() => View | undefined} view
 */
export function listenToButtons(onChange, view) {
  /** @type {Map<ButtonName, number>} */
  const pressedAtMs = new Map();
  /** @type {Set<ButtonName>} let go for a moment, so that they can be pressed again */
  const opening = new Set();
  /** @type {{ atMs: number, box: DOMRect } | undefined} when GO was last touched, and where it was then */
  let goTouch;

  /** @type {(source: string | number, button: ButtonName) => void} */
  function press(source, button) {
    const counts = button === "plus" || button === "minus";
    const wasSlapped = performance.now() - (pressedAtMs.get(button) ?? 0) < SLAP_MS;
    if (counts && holdersOf(button).length && !wasSlapped) pressAgain(button);
    const wasDown = holdersOf(button).length > 0;
    held.set(source, button);
    element(button).classList.add("down");
    if (wasDown) return;
    pressedAtMs.set(button, performance.now());
    if (!opening.has(button)) onChange(button, true, false);
  }

  /**
   * A finger that rests on a button, as on a half in chess, must not hide the tap of another.
   * @param {ButtonName} button
   */
  function pressAgain(button) {
    for (const resting of holdersOf(button)) release(resting, true);
    opening.add(button);
    setTimeout(() => {
      opening.delete(button);
      onChange(button, true, false);
      if (!holdersOf(button).length) onChange(button, false, false);
    }, OPEN_MS);
  }

  /** @type {(source: string | number, takenAway: boolean) => void} */
  function release(source, takenAway) {
    const button = held.get(source);
    held.delete(source);
    if (!button || holdersOf(button).length) return;
    element(button).classList.remove("down");
    if (!opening.has(button)) onChange(button, false, takenAway);
  }

  function releaseAll() {
    for (const source of [...held.keys()]) release(source, true);
  }

  /** @type {(key: string) => ButtonName | undefined} */
  function buttonFor(key) {
    // The arrows follow the screen, also upside down. PLUS raises a number, but it moves down a list.
    const flipped = view()?.settings.flip === "on";
    if (key === "ArrowLeft" || key === "ArrowRight")
      return (key === "ArrowLeft") === flipped ? "plus" : "minus";
    if (key === "ArrowUp" || key === "ArrowDown") {
      const plusMovesDown = Boolean(view()?.showsList) && !flipped;
      return (key === "ArrowDown") === plusMovesDown ? "plus" : "minus";
    }
    const button = NAMES.find((name) => KEYS[name].includes(key));
    // After Tab, Space and Enter press what has the focus.
    const focused = document.activeElement;
    return button === "go" && focused?.matches("button, a")
      ? NAMES.find((name) => name === focused.id)
      : button;
  }

  /**
   * GO can change the layout, as it does into chess. A double tap must not hit the button that took its place.
   * @param {PointerEvent} touch
   */
  function repeatsGo({ timeStamp, clientX, clientY }) {
    if (!goTouch || timeStamp - goTouch.atMs > DOUBLE_TAP_MS) return false;
    const { left, right, top, bottom } = goTouch.box;
    return left < clientX && clientX < right && top < clientY && clientY < bottom;
  }

  for (const name of NAMES) {
    const button = element(name);
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      event.preventDefault();
      // Whoever used Tab has gone back to pointing, so Space means GO again.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      if (name === "go") goTouch = { atMs: event.timeStamp, box: button.getBoundingClientRect() };
      else if (repeatsGo(event)) return;
      press(event.pointerId, name);
    });
    // Safari zooms on a double tap, and shows a magnifier on a long press, whatever the style sheet says.
    button.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    button.addEventListener("mousedown", (event) => event.preventDefault()); // or Space would then mean this button
    // A screen reader sends only a click.
    button.addEventListener("click", (event) => {
      if (event.detail !== 0) return;
      press(name, name);
      setTimeout(() => release(name, false), CLICK_MS);
    });
  }
  // On the window, since a finger may have slid off its button.
  addEventListener("pointerup", (event) => release(event.pointerId, false));
  addEventListener("pointercancel", (event) => release(event.pointerId, true));
  addEventListener("contextmenu", (event) => event.preventDefault());

  addEventListener("keydown", (event) => {
    document.body.classList.add("has-keyboard");
    const button = buttonFor(event.key);
    if (document.querySelector("dialog[open]")) return;
    if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // By its place on the keyboard, because + may go up as = once Shift has been let go.
    if (!event.repeat) press(event.code, button);
  });
  addEventListener("keyup", (event) => {
    if (held.has(event.code)) event.preventDefault();
    release(event.code, false);
  });
  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", () => document.hidden && releaseAll());
}
