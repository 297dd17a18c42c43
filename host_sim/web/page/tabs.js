// Lets one tab play at a time, so that none overwrites the games of another.

import { attempt, handOn, PLACE, takeHandedOn } from "./storage.js";

// Names the tab that plays. There are no locks without HTTPS, so there the newest tab takes over through this.
const OWNER = `${PLACE} owner`;
const THIS_TAB = String(Math.random());
const ANSWER_MS = 500; // a lock that is free has been given by then
const RELOAD_MS = 2000; // a tab that is only reloading has come back by then

export class Tabs {
  /** Gives up this tab's lock, or its place in the queue for it. */
  #letGo = () => {};
  #playing = false;
  #named = false;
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

  /** When the page opens. A tab that was playing keeps the game over a reload. */
  enter() {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const wasPlaying = takeHandedOn("playing");
    this.#ask({ steal: Boolean(wasPlaying) && navigation?.type === "reload", waiting: false });
  }

  takeOver() {
    this.#ask({ steal: true, waiting: false });
  }

  /** When the page goes away. A browser may keep it in memory for its Back button, lock and all. */
  leave() {
    if (this.#playing) handOn("playing", "yes");
    this.#playing = false;
    this.#letGo();
  }

  /** A tab that was frozen may not have heard yet that it has lost the game. */
  mayWrite() {
    let owner = null;
    attempt(() => {
      owner = localStorage.getItem(OWNER);
    });
    return this.#playing && !(this.#named && owner && owner !== THIS_TAB);
  }

  #play() {
    this.#playing = true;
    this.#named = attempt(() => localStorage.setItem(OWNER, THIS_TAB));
    this.#onPlay();
  }

  #lose() {
    this.#playing = false;
    this.#onWait();
    if (navigator.locks) this.#ask({ steal: false, waiting: true });
  }

  /** @param {{ steal: boolean, waiting: boolean }} how `waiting` once another tab is known to have the game */
  #ask({ steal, waiting }) {
    this.#letGo();
    if (!navigator.locks) return this.#play();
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
      if (waiting && !steal) timer = window.setTimeout(() => this.#play(), RELOAD_MS);
      else this.#play();
      return new Promise((release) => signal.addEventListener("abort", release));
    };
    navigator.locks.request(PLACE, steal ? { steal } : { signal }, hold).catch(() => {
      if (signal.aborted) return;
      clearTimeout(timer);
      if (held) this.#lose();
      else this.#play(); // storage is refused, and locks with it
    });
  }
}
