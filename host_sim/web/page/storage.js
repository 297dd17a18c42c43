// The browser's storage, which may be refused or full, and the page's own few notes in it.

/** By folder, so that two copies on one host keep apart. */
export const PLACE = `tabletimer ${new URL(".", import.meta.url).pathname}`;
const NOTES = `${PLACE} notes`;

let askedToPersist = false;

/** @returns {Partial<Notes>} */
export const loadNotes = () => read(() => localStorage.getItem(NOTES));

/**
 * @type {(language: string, timerLeftMs: number | null) => boolean}
 * @returns whether they are kept
 */
export function keepNotes(language, timerLeftMs) {
  /** @type {Notes} */
  const notes = timerLeftMs === null ? { language } : { language, timerLeftMs, atMs: Date.now() };
  // A browser writes nothing to its disk for a value that has not changed.
  return attempt(() => localStorage.setItem(NOTES, JSON.stringify(notes)));
}

/**
 * @param {Map<string, string | null>} values by key; null removes one
 * @returns {boolean} false if they don't all fit, and then nothing has changed
 */
export function writeTogether(values) {
  /** @type {[string, string | null][]} */
  const undo = [];
  /** @type {(key: string, value: string | null) => void} */
  const put = (key, value) =>
    value === null ? localStorage.removeItem(key) : localStorage.setItem(key, value);
  // Removals come last, so that nothing is gone before all that replaces it is there.
  const inOrder = [...values].sort(([, one], [, other]) => Number(one === null) - Number(other === null));
  const written = attempt(() => {
    for (const [key, value] of inOrder) {
      const before = localStorage.getItem(key);
      put(key, value);
      undo.unshift([key, before]);
    }
  });
  if (!written) for (const [key, before] of undo) attempt(() => put(key, before));
  return written;
}

/** A storage that is only full still takes a shorter value. One that is broken takes none. */
export const takesWrites = () =>
  attempt(() => {
    const notes = localStorage.getItem(NOTES) ?? "{}";
    localStorage.setItem(NOTES, "");
    localStorage.setItem(NOTES, notes);
  });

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
