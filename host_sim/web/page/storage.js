// Keeps the saves in the browser, with a few notes of the page's own.

/** By folder, so that two copies on one host keep apart. */
export const PLACE = `tabletimer ${new URL(".", import.meta.url).pathname}`;
const NOTES = `${PLACE} notes`;

let askedToPersist = false;

/** @returns {Save[]} */
export function loadSaves() {
  return Object.entries(read(() => localStorage.getItem(PLACE)))
    .filter(([name]) => /^\w[\w.-]*$/.test(name))
    .map(([name, bytes]) => [name, Uint8Array.from(Array.isArray(bytes) ? bytes : [])]); // the firmware reports damage
}

/** @returns {Partial<Notes>} */
export const loadNotes = () => read(() => localStorage.getItem(NOTES));

/**
 * @type {(saves: Save[], language: string, timerLeftMs: number | null) => boolean}
 * @returns whether they are kept
 */
export function keep(saves, language, timerLeftMs) {
  const bytesByName = Object.fromEntries(saves.map(([name, data]) => [name, [...data]]));
  /** @type {Notes} */
  const notes = timerLeftMs === null ? { language } : { language, timerLeftMs, atMs: Date.now() };
  // A browser writes nothing to its disk for a value that has not changed.
  return attempt(() => {
    localStorage.setItem(PLACE, JSON.stringify(bytesByName));
    localStorage.setItem(NOTES, JSON.stringify(notes));
  });
}

/** Asks the browser not to clear the saves when it needs room. Firefox puts that question to the player. */
export function askToPersist() {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

/**
 * Leaves a value for the next page that this tab loads.
 * @type {(name: string, value: string) => void}
 */
export function handOn(name, value) {
  attempt(() => sessionStorage.setItem(`${PLACE} ${name}`, value));
}

/** @param {string} name of what the last page handed on, which can be taken only once */
export function takeHandedOn(name) {
  let value = "";
  attempt(() => {
    value = sessionStorage.getItem(`${PLACE} ${name}`) ?? "";
    sessionStorage.removeItem(`${PLACE} ${name}`);
  });
  return value;
}

/** @param {() => void} action which throws if storage is refused or full */
export function attempt(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/** @param {() => string | null} getJson */
function read(getJson) {
  let found = {};
  attempt(() => {
    found = { ...JSON.parse(getJson() ?? "{}") };
  });
  return found;
}
