// The two modules that backup_module.py makes for page/backup.js.

declare module "*fflate.js" {
  export function zipSync(files: Record<string, Uint8Array>): Uint8Array<ArrayBuffer>;
  export function gzipSync(data: Uint8Array, options: { level: number }): Uint8Array;
  export class Inflate {
    constructor(onData: (piece: Uint8Array) => void);
    push(packed: Uint8Array, isLast: boolean): void;
  }
}

declare module "*save-format.js" {
  export const FORMAT_VERSION: number;
}
