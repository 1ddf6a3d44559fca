/** The Espruino built-ins that the firmware uses: https://www.espruino.com/Reference */
import type { IntArray } from "../int-array.ts";

export interface Pin {
  readonly isPin: true;
}

export interface SpiPort {
  setup(options: { mosi: Pin; miso?: Pin; sck?: Pin; baud?: number; bits?: number }): void;
  /** Gives the words that came in meanwhile. */
  send(words: number[], select: Pin): Uint8Array;
  /** A pin that comes last is held low during the write. */
  write(...items: (ArrayLike<number> | { data: number[]; count: number } | Pin)[]): void;
}

export interface SerialPort {
  setup(baud: number, pins: { tx: Pin; rx?: Pin }): void;
  write(bytes: Uint8Array): void;
  /** Gives what has arrived. Espruino keeps up to 512 bytes for this, unless there is a listener. */
  read(): string;
  on(event: "data", listener: () => void): void;
  removeAllListeners(event: "data"): void;
}

export interface StorageModule {
  list(partOfName: string): string[];
  /** A length of 0 means all of the file. */
  read(name: string, offset?: number, length?: number): string | undefined;
  /** A write at offset 0 makes the file anew, unless it is blank and of this size. */
  write(name: string, text: string, offset: number, size: number): void;
  erase(name: string): void;
  getFree(): number;
  compact(): void;
}

/** The tasks of the hardware timer, from Espruino 2v29 on. Times are in milliseconds. */
export interface TimerModule {
  add(task: { type: "SET"; pin: Pin; value: number; interval: number }): number;
  remove(task: number): void;
}

export interface Thrown {
  stack?: string;
}

/** With "af_", the pin is worked by the port that has it. */
type PinMode = "input_pullup" | "input_pulldown" | `${"" | "af_"}${"output" | "opendrain"}`;

interface BuiltIns {
  E: {
    hwRand(): number;
    /** "kill" comes just before `reset()` or `load()` clears the program. */
    on(event: "kill", handler: () => void): void;
    CRC32(text: string): number;
    memoryArea(address: number, length: number): string;
    toString(bytes: Uint8Array): string;
    toUint8Array(text: string): Uint8Array;
    /** The clock's ticks to a second, as measured or as assumed. Not every board has this. */
    getRTCPrescaler?(isMeasured: boolean): number;
    sum(values: IntArray): number;
    mapInPlace(from: IntArray, to: IntArray, map: IntArray): void;
  };
  /** This makes a software port, which works on any pins. */
  SPI: new () => SpiPort;
  Uint24Array: new (buffer: ArrayBufferLike, byteOffset?: number, length?: number) => IntArray;
  /** Boards without native USB lack this. */
  USB: { setConsole(force: boolean): void };
  /** A built-in that a board may lack is looked for here, since its bare name would throw. */
  global: { setDeepSleep?(isAllowed: boolean): void; [name: string]: unknown };
  process: {
    env: { MODULES: string };
    on(event: "uncaughtException", handler: (error?: Thrown) => void): void;
  };

  require(module: "neopixel"): { write(pin: Pin, bytes: Uint8Array): void };
  require(module: "Storage"): StorageModule;
  require(module: "Flash"): {
    read(length: number, address: number): Uint8Array;
    write(text: string, address: number): void;
    erasePage(address: number): void;
  };
  require(module: "timer"): TimerModule;
  btoa(bytes: Uint8Array): string;
  atob(base64: string): string;

  /** The time is in seconds. */
  getTime(): number;
  setTime(seconds: number): void;
  setTimeout(callback: () => void, delayMs: number): number;
  setInterval(callback: () => void, periodMs: number): number;
  clearTimeout(timer: number): void;

  peek32(address: number): number;
  poke32(address: number, word: number): void;
  pinMode(pin: Pin, mode: PinMode): void;
  /** A list of pins gives a bit for each, the last lowest. */
  digitalRead(pin: Pin | Pin[]): number;
  digitalWrite(pin: Pin, value: number): void;
  /** From 0 to 1. */
  analogRead(pin: Pin): number;
  analogWrite(pin: Pin, duty: number, options: { freq: number }): void;
  setWatch(
    callback: (edge: { state: boolean; time: number }) => void,
    pin: Pin,
    options: { repeat: boolean; edge: "both"; debounce: number },
  ): number;
}

/**
 * Going through this keeps Espruino's types apart from Node's and the browser's, which read the
 * drivers' descriptors too. The build turns `board.name` into the bare name.
 */
export const board = globalThis as unknown as BuiltIns;
