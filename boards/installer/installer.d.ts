// What site.py writes for the page, and the part of esptool-js that the page uses.

/** A profile as the firmware reads it. */
interface Wiring {
  name: string;
  hold_go_asleep?: boolean;
  display: { driver: string; sda: number; scl: number; reset?: number; power?: number };
  buttons: Record<string, number>;
  buzzer: { pin: number; active_low: boolean };
  battery?: object;
}

interface Hole {
  row: string;
  column: number;
}

interface Breadboard {
  oled: Record<string, Hole>;
  buttons: Record<string, Hole[]>;
  resistor: Hole[];
  buzzer: Hole[];
  wires: { purpose: string; colour: string; start: Hole | string; end: Hole }[];
}

interface Board {
  name: string;
  title: string;
  chip: string;
  wiring: string;
  displayBuiltIn: boolean;
  breadboard: Breadboard | null;
  pictures: Record<string, string>;
  /** By language. */
  images: Record<string, { path: string; md5: string; command: string }>;
}

interface Choices {
  version: string;
  languages: Record<string, string>;
  /** By language, then by name. */
  titles: Record<string, Record<string, string>>;
  shippedGames: string[];
  ownGames: string[];
  boards: Board[];
  chips: Record<string, { title: string; dropsPullUpsAsleep: boolean }>;
  oldestMicroPython: number[];
  mainMark: string;
  onBoard: { delayWatchdog: string; hush: string; helpers: string[] };
}

/** What on_board/installed.py finds. */
interface Installed {
  wiring?: string;
  version?: string;
  save_format?: number;
  language?: string;
  games?: string[];
  own_games?: string[];
}

declare module "*esptool.js" {
  export class Transport {
    constructor(port: SerialPort);
    read(timeoutMs: number): Promise<Uint8Array>;
    setRTS(state: boolean): Promise<void>;
    disconnect(): Promise<void>;
  }
  export class ESPLoader {
    constructor(options: { transport: Transport; baudrate: number });
    chip: { CHIP_NAME: string };
    transport: Transport;
    main(): Promise<string>;
    readFlash(address: number, size: number): Promise<Uint8Array>;
    writeFlash(options: object): Promise<void>;
    after(): Promise<void>;
  }
}
