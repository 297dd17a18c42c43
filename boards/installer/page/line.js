// A serial port, as text that can be waited for. Each letter is one byte.

import { fromLatin1, toLatin1 } from "./bytes.js";
import { Trouble } from "./trouble.js";

const STUCK_MS = 10_000; // for one write
const MOST_HEARD_BYTES = 1 << 20;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Line {
  heard = "";
  onLost = () => {};
  #port;
  #isOpen = true;
  #wake = () => {};
  #listening;
  /** @type {ReadableStreamDefaultReader<Uint8Array> | undefined} */
  #reader;

  /** @param {SerialPort} port */
  static async open(port) {
    await port.open({ baudRate: 115200, bufferSize: 8192 }).catch(() => {
      throw new Trouble("busy");
    });
    return new Line(port);
  }

  /** @param {SerialPort} port which is open */
  constructor(port) {
    this.#port = port;
    this.#listening = this.#listen();
  }

  /** @param {string} text */
  async write(text) {
    const writer = this.#isOpen && this.#port.writable?.getWriter();
    if (!writer) throw new Trouble("lost");
    let timer = 0;
    const stuck = new Promise((_, reject) => {
      timer = setTimeout(reject, STUCK_MS);
    });
    try {
      await Promise.race([writer.write(fromLatin1(text)), stuck]);
    } catch {
      throw new Trouble("lost");
    } finally {
      clearTimeout(timer);
      writer.releaseLock();
    }
  }

  /**
   * @param {string} mark
   * @param {number} ms
   * @returns {Promise<string | null>} what came before the mark, or null if it did not come in time
   */
  async takeUntil(mark, ms) {
    if (!(await this.#waitUntil(() => this.heard.includes(mark), ms))) return null;
    return this.#cut(this.heard.indexOf(mark) + mark.length).slice(0, -mark.length);
  }

  /** @type {(count: number, ms: number) => Promise<string | null>} */
  take = async (count, ms) =>
    (await this.#waitUntil(() => this.heard.length >= count, ms)) ? this.#cut(count) : null;

  /** @param {number} ms */
  async discard(ms) {
    await pause(ms);
    return this.#cut(this.heard.length);
  }

  async close() {
    this.#isOpen = false;
    await this.#reader?.cancel().catch(() => {});
    await this.#listening;
    // In the other order, which Windows would use, these two reset the chip. They fail if it is unplugged.
    for (const signals of [{ requestToSend: false }, { dataTerminalReady: false }]) {
      await this.#port.setSignals(signals).catch(() => {});
    }
    await this.#port.close().catch(() => {});
  }

  /** @param {number} count */
  #cut(count) {
    const taken = this.heard.slice(0, count);
    this.heard = this.heard.slice(count);
    return taken;
  }

  /**
   * @param {() => boolean} isThere
   * @param {number} ms
   */
  async #waitUntil(isThere, ms) {
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      this.#wake();
    }, ms);
    while (!isThere() && this.#isOpen && !isLate) {
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
      });
    }
    clearTimeout(timer);
    if (!isThere() && !this.#isOpen) throw new Trouble("lost");
    return isThere();
  }

  async #listen() {
    while (this.#isOpen && this.#port.readable) {
      this.#reader = this.#port.readable.getReader();
      try {
        for (let piece = await this.#reader.read(); !piece.done; piece = await this.#reader.read()) {
          this.heard = (this.heard + toLatin1(piece.value)).slice(-MOST_HEARD_BYTES);
          this.#wake();
        }
        break;
      } catch {
        // After noise on the line, the port has a new stream. After a pulled cable, it has none.
      } finally {
        this.#reader.releaseLock();
      }
    }
    const wasLost = this.#isOpen;
    this.#isOpen = false;
    this.#wake();
    if (wasLost) this.onLost();
  }
}
