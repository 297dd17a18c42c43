// What the type checker can't know: MicroPython's module, and what browsers have only lately gained.

type ButtonName = "go" | "plus" | "minus" | "back";
type Status = Record<string, string>;

interface Notes {
  language: string;
  timerLeftMs?: number; // at `atMs` by the wall clock; below zero once it has rung
  atMs?: number;
}

interface Picture {
  hex: string;
  inverted: boolean;
  upright: boolean;
  texts: [text: string, darkOnLight: boolean][];
}

interface View {
  status: Status;
  tone: [hz: number, duty: number];
  settings: { language: string; brightness: "low" | "high"; flip: string; volume: string };
  ticking: boolean;
  ringing: boolean;
  reminding: boolean;
  showsList: boolean;
  timerLeftMs: number | null;
  worked: boolean;
  waitMs: number;
  picture?: Picture;
}

interface Contents {
  hashes: Record<string, string>;
  buttons: Record<ButtonName, number>;
  languages: string[];
}

interface Navigator {
  audioSession?: { type: string };
  standalone?: boolean; // Safari's word for installed
}

interface Window {
  tabletimer: { status(): Status };
}

declare module "*micropython.js" {
  export function loadMicroPython(options: { url: string }): Promise<{
    FS: {
      isDir(mode: number): boolean;
      mkdirTree(path: string): void;
      readdir(path: string): string[];
      readFile(path: string): Uint8Array;
      rmdir(path: string): void;
      stat(path: string): { mode: number };
      unlink(path: string): void;
      writeFile(path: string, data: Uint8Array): void;
    };
    runPython(code: string): void;
    pyimport(name: "web_device"): {
      boot(
        nowMs: number,
        language: string,
        seed: number,
        page: {
          keepRename(from: string, to: string): boolean;
          keepRemoval(path: string): boolean;
          takesWrites(): boolean;
        },
      ): void;
      set_pin(pin: number, closed: boolean): void;
      forget_press(): void;
      run_timer_to(leftMs: number): void;
      select_on_home(name: string): void;
      save_now(): boolean;
      title_of(name: string): string;
      run(nowMs: number): string;
    };
  }>;
}
