// The page's words, by language. A key with no English words is its own: those come from the board's profile.

import { ENGLISH } from "./words-en.js";
import { FRENCH } from "./words-fr.js";

/** @type {Record<string, Record<string, string>>} */
export const WORDS = { en: ENGLISH, fr: FRENCH };
