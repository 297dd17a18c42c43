// What the type checker can't know: MicroPython's module, and what browsers have only lately gained.

type ButtonName = "go" | "plus" | "minus" | "back";
type Status = Record<string, string>;

interface Picture {
  hex: string;
  inverted: boolean;
  upright: boolean;
  texts: [text: string, darkOnLight: boolean][];
}

interface View {
  status: Status;
  tone: [hz: number, duty: number];
  worked: boolean;
  waitMs: number;
  picture?: Picture;
}

interface Contents {
  files: string[];
  buttons: Record<ButtonName, number>;
  languages: string[];
}

interface Navigator {
  audioSession?: { type: string };
}

interface Window {
  tabletimer: { status(): Status };
}

declare module "*micropython.js" {
  export function loadMicroPython(options: { url: string }): Promise<{
    FS: {
      mkdirTree(path: string): void;
      readdir(path: string): string[];
      readFile(path: string): Uint8Array;
      writeFile(path: string, data: Uint8Array): void;
    };
    runPython(code: string): void;
    pyimport(name: "web_device"): {
      boot(nowMs: number, language: string, woken: boolean): void;
      set_pin(nowMs: number, pin: number, closed: boolean): void;
      forget_press(): void;
      save_now(): void;
      run(nowMs: number): string;
    };
  }>;
}
