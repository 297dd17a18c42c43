// MicroPython's raw REPL. It is reached by the same steps as in boards/flash/repl.py, and sent the same code.

import { fromLatin1, toLatin1 } from "./bytes.js";
import { Line, pause } from "./line.js";
import { Trouble } from "./trouble.js";

const BANNER = "raw REPL; CTRL-B to exit\r\n";
const ATTEMPTS = 3; // a board that is just booting misses the first Ctrl-C
const ATTEMPT_MS = 1500;
const BOOT_MS = 15_000; // a boot.py that takes longer is taken never to end
const ANSWER_MS = 30_000;
const SETTLE_MS = 50;
const LISTEN_MS = 300;
const [MORE_ROOM, END] = ["\x01", "\x04"];

export class Repl {
  bootFails = false; // boot.py would keep main.py from starting

  /** @param {Line} line */
  constructor(line) {
    this.line = line;
  }

  /**
   * Stops the board's program, and loads our helpers.
   * @param {SerialPort} port
   * @param {Choices["onBoard"]} code
   * @param {() => void} onSilence
   * @returns {Promise<Repl | null>} null if no MicroPython answers
   */
  static async reach(port, code, onSilence) {
    const repl = new Repl(await Line.open(port));
    try {
      if (await repl.#interrupt(onSilence)) {
        await repl.#calm(code);
        for (const helper of code.helpers) await repl.#run(helper);
        return repl;
      }
    } catch (error) {
      await repl.leave();
      throw error;
    }
    await repl.line.close();
    return null;
  }

  /**
   * @param {string} name of a function in boards/flash/on_board
   * @param {unknown[]} values
   */
  async call(name, ...values) {
    // JSON's way to write a text is also Python's.
    const printed = await this.#run(`reply(${name},${JSON.stringify(JSON.stringify(values))})`);
    try {
      return JSON.parse(/<reply>(.*)<\/reply>/s.exec(printed)?.[1] ?? "");
    } catch {
      throw new Trouble("garbled");
    }
  }

  /** Restarts the board, wherever a command has stopped, so that it is never left behind a frozen picture. */
  async leave() {
    try {
      await this.line.write("\r\x03\r\x01");
      await this.line.takeUntil(BANNER, ATTEMPT_MS);
      await this.line.write(`import machine, time; time.sleep_ms(100); machine.reset()${END}`);
      await this.line.takeUntil("OK", ATTEMPT_MS);
    } catch {
      // It is unplugged.
    }
    await this.line.close();
  }

  async #interrupt(onSilence = () => {}) {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      await this.line.write("\r\x03\x03");
      await pause(SETTLE_MS);
      await this.line.write("\r\x01");
      if ((await this.line.takeUntil(BANNER, ATTEMPT_MS)) !== null) return true;
      onSilence();
    }
    return false;
  }

  /**
   * The soft reset frees the memory that the program took. It runs boot.py again, but not main.py.
   * @param {Choices["onBoard"]} code
   */
  async #calm({ delayWatchdog, hush }) {
    await this.#runShort(delayWatchdog);
    await this.line.write(END);
    const printed = await this.line.takeUntil(BANNER, BOOT_MS);
    if (printed === null && !(await this.#interrupt())) throw new Trouble("garbled");
    this.bootFails = printed === null || printed.includes("Traceback");
    await this.#runShort(delayWatchdog); // again, as boot.py may have set it
    await this.#runShort(hush);
    if (await this.line.discard(LISTEN_MS)) throw new Trouble("garbled");
  }

  /** @param {string} code of a line or two. This does not mind what else the board prints. */
  async #runShort(code) {
    await this.line.write(`${code}\nimport sys;sys.stdout.write('<'+'done>')${END}`);
    await this.line.takeUntil("<done>", ATTEMPT_MS);
    await this.line.takeUntil(">", ATTEMPT_MS);
    await this.line.discard(SETTLE_MS);
  }

  /** @param {string} code */
  async #run(code) {
    await this.#paste(toLatin1(new TextEncoder().encode(code)));
    const printed = answered(await this.line.takeUntil(END, ANSWER_MS));
    const error = answered(await this.line.takeUntil(`${END}>`, ANSWER_MS));
    const cause = error.trim().split("\n").at(-1);
    if (cause) throw new Trouble(/ENOSPC| 28$/.test(cause) ? "full" : "refused", { cause });
    return new TextDecoder().decode(fromLatin1(printed));
  }

  /**
   * In "raw paste" mode, the board says each time that its small buffer has room for one more window.
   * @param {string} code
   */
  async #paste(code) {
    await this.line.write("\x05A\x01");
    if (answered(await this.line.take(2, ANSWER_MS)) !== "R\x01") throw new Trouble("garbled");
    const size = answered(await this.line.take(2, ANSWER_MS));
    const windowBytes = size.charCodeAt(0) + 256 * size.charCodeAt(1);
    for (let at = 0; at < code.length; at += windowBytes) {
      if (at && answered(await this.line.take(1, ANSWER_MS)) !== MORE_ROOM) break; // it has found an error
      await this.line.write(code.slice(at, at + windowBytes));
      if (at + windowBytes >= code.length) {
        await this.line.write(END);
        answered(await this.line.takeUntil(END, ANSWER_MS));
        return;
      }
    }
    await this.line.write(END);
  }
}

/** @param {string | null} text */
function answered(text) {
  if (text === null) throw new Trouble("lost");
  return text;
}
