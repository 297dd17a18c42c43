// Keeps the saves in the browser, for one tab at a time.

// By folder, so that two copies on one host keep apart.
const PLACE = `tabletimer ${new URL(".", import.meta.url).pathname}`;
const OWNER = `${PLACE} owner`;
const THIS_TAB = String(Math.random());
const RELOAD_MS = 500; // the page before a reload has let go by then

let written = "";
let claimed = false;

/**
 * Resolves once this is the tab that plays.
 * @param {(takeOver: () => void) => void} onWaiting another tab has the game
 * @param {() => void} onLost another tab has taken it over
 */
export async function becomeOnlyTab(onWaiting, onLost) {
  // There are no locks without HTTPS. The newest tab then takes over, through OWNER.
  if (navigator.locks) {
    const waiting = new AbortController();
    let asking = 0;
    await new Promise((resolve) => {
      holdLock({ signal: waiting.signal }, resolve, onLost);
      const takeOver = () => {
        waiting.abort();
        holdLock({ steal: true }, resolve, onLost);
      };
      asking = window.setTimeout(() => onWaiting(takeOver), RELOAD_MS);
    });
    clearTimeout(asking);
  }
  addEventListener(
    "storage",
    ({ key, newValue }) => key === OWNER && newValue && newValue !== THIS_TAB && onLost(),
  );
  claimed = attempt(() => localStorage.setItem(OWNER, THIS_TAB));
}

/** @returns {[string, Uint8Array][]} */
export function loadSaves() {
  /** @type {[string, Uint8Array][]} */
  const saves = [];
  attempt(() => {
    for (const [name, text] of Object.entries(JSON.parse(localStorage.getItem(PLACE) ?? "{}"))) {
      // The firmware itself reports a save that is damaged.
      const bytes = Array.isArray(text) ? text : [];
      if (/^\w[\w.-]*$/.test(name)) saves.push([name, Uint8Array.from(bytes)]);
    }
  });
  return saves;
}

/**
 * @param {[string, Uint8Array][]} saves
 * @returns {boolean} whether they are kept
 */
export function keepSaves(saves) {
  const text = JSON.stringify(Object.fromEntries(saves.map(([name, data]) => [name, [...data]])));
  return attempt(() => {
    const owner = localStorage.getItem(OWNER);
    if (text === written || (claimed && owner && owner !== THIS_TAB)) return;
    localStorage.setItem(PLACE, text);
    written = text;
  });
}

/** @type {(options: LockOptions, onHeld: (value?: unknown) => void, onLost: () => void) => void} */
function holdLock(options, onHeld, onLost) {
  let held = false;
  const keepForEver = () => {
    held = true;
    onHeld();
    return new Promise(() => {});
  };
  navigator.locks.request(PLACE, options, keepForEver).catch((error) => {
    if (held) onLost();
    else if (error.name !== "AbortError") onHeld(); // storage is refused, and locks with it
  });
}

/** @param {() => void} action which throws if storage is refused or full */
function attempt(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
