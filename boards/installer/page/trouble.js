/** Something that the visitor is told in their language. */
export class Trouble extends Error {
  /**
   * @param {string} key in words.js
   * @param {Record<string, string>} values for the braces in those words
   */
  constructor(key, values = {}) {
    super(key);
    this.key = key;
    this.values = values;
  }
}
