// Talks to the chip's bootloader with esptool-js: to see what a silent board holds, and to erase and install.

import { toLatin1 } from "./bytes.js";
import { pause } from "./line.js";
import { Trouble } from "./trouble.js";

/** @typedef {import("./esptool.js").ESPLoader} Loader */

const [LOOKING_BAUD, WRITING_BAUD] = [115200, 460800];
const TABLE_AT = 0x8000;
const FILES_AT = 0x200000; // unless the table has an entry for them
const BLOCK_BYTES = 4096;
const PARTITION_BYTES = 32;
const PARTITION_MARK = "\xaa\x50";
const DIGEST_MS = 3000;
const RESET_MS = 100;

/**
 * A board that has a program is restarted afterwards, which wakes a sleeping box.
 * @param {SerialPort} port
 * @returns {Promise<{ chip: string, isBlank: boolean, hasFiles: boolean }>}
 */
export function lookAtChip(port) {
  return inBootloader(port, LOOKING_BAUD, async (loader) => {
    const table = await readBlock(loader, TABLE_AT);
    const files = await readBlock(loader, filesAt(table));
    const twin = await readBlock(loader, filesAt(table) + BLOCK_BYTES); // either may be half written
    const hasFiles = [files, twin].some((block) => toLatin1(block.subarray(8, 16)) === "littlefs");
    const isBlank = !hasFiles && !toLatin1(table).startsWith(PARTITION_MARK);
    // A restart would undo a held BOOT button, and would make a blank C3's port come and go again.
    if (!isBlank) await restart(loader);
    return { chip: loader.chip.CHIP_NAME, isBlank, hasFiles };
  });
}

/**
 * @param {SerialPort} port
 * @param {{ chip: string, data: Uint8Array, md5: string }} image
 * @param {(fraction: number) => void} onProgress
 */
export function eraseAndInstall(port, { chip, data, md5 }, onProgress) {
  return inBootloader(port, WRITING_BAUD, async (loader) => {
    if (loader.chip.CHIP_NAME !== chip) {
      await restart(loader);
      throw new Trouble("wrongChip", { found: loader.chip.CHIP_NAME, wanted: chip });
    }
    await loader
      .writeFlash({
        fileArray: [{ address: 0, data }],
        ...{ flashSize: "keep", flashMode: "keep", flashFreq: "keep" },
        eraseAll: true,
        compress: true,
        calculateMD5Hash: () => md5, // of the file as it was built, so a damaged download is caught too
        reportProgress: (/** @type {number} */ _, /** @type {number} */ done, /** @type {number} */ total) =>
          onProgress(done / total),
      })
      .catch((error) => {
        throw new Trouble("installFailed", { cause: error.message });
      });
    await restart(loader);
  });
}

/**
 * @template Result
 * @param {SerialPort} port
 * @param {number} baudrate
 * @param {(loader: Loader) => Promise<Result>} work
 */
async function inBootloader(port, baudrate, work) {
  const { ESPLoader, Transport } = await import("./esptool.js").catch(() => {
    throw new Trouble("offline");
  });
  const transport = new Transport(port);
  try {
    const loader = new ESPLoader({ transport, baudrate });
    await loader.main();
    return await work(loader);
  } catch (error) {
    throw error instanceof Trouble ? error : new Trouble("noAnswer");
  } finally {
    // It fails if the board is unplugged, and never ends if that happened in the middle of a write.
    await Promise.race([transport.disconnect().catch(() => {}), pause(DIGEST_MS)]);
  }
}

/** @type {(loader: Loader, address: number) => Promise<Uint8Array>} */
async function readBlock(loader, address) {
  const block = await loader.readFlash(address, BLOCK_BYTES);
  await loader.transport.read(DIGEST_MS); // the chip ends with a checksum, which esptool-js leaves unread
  return block;
}

/** @param {Uint8Array} table */
function filesAt(table) {
  for (let at = 0; at < table.length; at += PARTITION_BYTES) {
    const entry = table.slice(at, at + PARTITION_BYTES);
    if (toLatin1(entry).startsWith(PARTITION_MARK) && toLatin1(entry).startsWith("vfs\0", 12)) {
      return new DataView(entry.buffer).getUint32(4, true);
    }
  }
  return FILES_AT;
}

/** @param {Loader} loader whose `after` only lets go of the reset line */
async function restart(loader) {
  await loader.transport.setRTS(true);
  await pause(RESET_MS);
  await loader.after();
}
