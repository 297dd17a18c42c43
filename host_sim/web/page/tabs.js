// Lets one tab play at a time, so that none overwrites the games of another.

import { attempt, handOn, PLACE, takeHandedOn } from "./storage.js";

// Names the tab that plays. There are no locks without HTTPS, so there the newest tab takes over through this.
const OWNER = `${PLACE} owner`;
// Names the tab that the player chose last. A tab that only inherited the game must not take it from that one.
const CHOSEN = `${PLACE} chosen`;
const THIS_TAB = String(Math.random());
const ANSWER_MS = 500; // a lock that is free has been given by then
const RELOAD_MS = 2000; // a tab that is only reloading has come back by then

/** @param {string} key */
function stored(key) {
  /** @type {string | null} */
  let value = null;
  attempt(() => {
    value = localStorage.getItem(key);
  });
  return value;
}

export class Tabs {
  /** Gives up this tab's lock, or its place in the queue for it. */
  #letGo = () => {};
  #playing = false;
  #named = false;
  /** What CHOSEN is if it means this tab. It lasts over a reload. */
  #claim = THIS_TAB;
  #onPlay;
  #onWait;

  /**
   * @param {() => void} onPlay this tab has the game
   * @param {() => void} onWait another tab has it
   */
  constructor(onPlay, onWait) {
    this.#onPlay = onPlay;
    this.#onWait = onWait;
    addEventListener("storage", () => this.#playing && !this.mayWrite() && this.#lose());
  }

  /** When the page opens. A tab that was playing keeps the game over a reload, unless another was chosen. */
  enter() {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const claim = takeHandedOn("playing");
    const reloaded = navigation?.type === "reload";
    if (claim && reloaded) this.#claim = claim;
    const steal = Boolean(claim) && reloaded && (stored(CHOSEN) ?? claim) === claim;
    this.#ask({ steal, waiting: false, chosen: !reloaded });
  }

  takeOver() {
    this.#ask({ steal: true, waiting: false, chosen: true });
  }

  /** The player is using this tab. */
  claim() {
    if (this.mayWrite()) attempt(() => localStorage.setItem(CHOSEN, this.#claim));
  }

  /** When the page goes away. A browser may keep it in memory for its Back button, lock and all. */
  leave() {
    if (this.#playing) handOn("playing", this.#claim);
    this.#playing = false;
    this.#letGo();
  }

  /** A tab that was frozen may not have heard yet that it has lost the game. */
  mayWrite() {
    const owner = stored(OWNER);
    return this.#playing && !(this.#named && owner && owner !== THIS_TAB);
  }

  /** @param {boolean} chosen by the player, and not left to it by a tab that went away */
  #play(chosen) {
    this.#playing = true;
    this.#named = attempt(() => localStorage.setItem(OWNER, THIS_TAB));
    if (chosen) this.claim();
    this.#onPlay();
  }

  #lose() {
    this.#playing = false;
    this.#onWait();
    if (navigator.locks) this.#ask({ steal: false, waiting: true, chosen: false });
  }

  /**
   * @param {{ steal: boolean, waiting: boolean, chosen: boolean }} how
   * `waiting` once another tab is known to have the game
   */
  #ask({ steal, waiting, chosen }) {
    this.#letGo();
    if (!navigator.locks) return this.#play(chosen);
    const request = new AbortController();
    const { signal } = request;
    let held = false;
    let timer = window.setTimeout(() => {
      waiting = true;
      if (!steal) this.#onWait();
    }, ANSWER_MS);
    this.#letGo = () => {
      clearTimeout(timer);
      request.abort();
    };
    const hold = () => {
      if (signal.aborted) return;
      held = true;
      clearTimeout(timer);
      if (waiting && !steal) timer = window.setTimeout(() => this.#play(false), RELOAD_MS);
      else this.#play(chosen);
      return new Promise((release) => signal.addEventListener("abort", release));
    };
    navigator.locks.request(PLACE, steal ? { steal } : { signal }, hold).catch(() => {
      if (signal.aborted) return;
      clearTimeout(timer);
      if (held) this.#lose();
      else this.#play(chosen); // storage is refused, and locks with it
    });
  }
}
