// Bytes as the board's JSON carries them.

/** @param {Uint8Array} bytes which may be a few KB */
export const toLatin1 = (bytes) => String.fromCharCode(...bytes);

/** @param {string} text */
export const fromLatin1 = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

/** @param {Uint8Array} bytes */
export async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes.slice()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
