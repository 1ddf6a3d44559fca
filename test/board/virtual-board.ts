import vm from "node:vm";
import { type CHIPS, Esp32, LONGEST_NAP_MS } from "./esp32.ts";
import { Misuse, PowerCut } from "./faults.ts";
import { FLASH_CHIPS, type FlashChip, FlashMap } from "./flash-map.ts";
import type { FlashMemory } from "./flash-memory.ts";
import { forbidLongSubarrays, languageBuiltIns, REMOVE_MISSING_BUILT_INS } from "./language.ts";
import { Naps } from "./naps.ts";
import { NativeCalls } from "./native.ts";
import { EXPORTS_ADDRESS } from "./native-core.ts";
import { PICO_PINS, Pins } from "./pins.ts";
import { seededWords } from "./random.ts";
import { Rtc } from "./rtc.ts";
import { evaluatedScript, typedScript } from "./scripts.ts";
import { SerialPorts } from "./serial-ports.ts";
import { Storage } from "./storage.ts";
import { Timers } from "./timers.ts";
import { Wires } from "./wires.ts";

export interface BoardOptions {
  /** The time on the board's clock when it is made. */
  startMs?: number;
  /** Seeds `Math.random` and `E.hwRand`. Their sequence runs on through a power cycle. */
  seed?: number;
  /** Replaces entries of `process.env`. */
  env?: Record<string, string | number>;
  /** Makes it one of the ESP32s. */
  chip?: keyof typeof CHIPS;
  /** The flash memory, for a board other than the Pico or an ESP32. */
  flash?: FlashChip;
  /** The names of the pins, for a board other than the Pico. */
  pins?: string[];
  /** With no USB host a Pico naps between events, and can sleep deeply. */
  isOnBattery?: boolean;
  /** The slow oscillator's true frequency, which `nowMs` does not depend on. */
  clockHertz?: number;
  /** What `process.memory()` gives as free once a game has started. */
  freeVariables?: number;
  /** The board prints an uncaught error, as a real one does, instead of throwing it to the test. */
  printErrors?: boolean;
}

const PICO_ENV = {
  VERSION: "2v29",
  BOARD: "PICO_R1_3",
  RAM: 98_304,
  STORAGE: 49_152,
  SERIAL: "33004f00-05513532-39333638",
  CONSOLE: "USB",
  MODULES: "Flash,Storage,heatshrink,fs,net,dgram,http,crypto,neopixel,timer",
  EXPTR: EXPORTS_ADDRESS,
};
const BOOT_FILES = [".boot0", ".boot1", ".boot2", ".boot3"];

/**
 * A strict Espruino Pico on virtual time. Its code runs in a context of its own, with no Node
 * globals in reach, and takes no time. A new board is switched on, with empty Storage.
 * To add a built-in, put it in the `builtIns()` of the part it belongs to.
 */
export class VirtualBoard {
  nowMs: number;
  /** All that the board has sent to its console. */
  printed = "";
  isOn = true;
  /** Whether `USB.setConsole(true)` has been called since the last start. */
  isConsoleForced = false;
  isDeepSleepAllowed = false;
  /** This is called with console text as it is printed. */
  onPrint?: (text: string) => void;
  /** This is called after each piece of the board's code that has changed the flash. */
  onFlashChange?: () => void;
  readonly flash: FlashMemory;
  readonly flashMap: FlashMap;
  readonly storage: Storage;
  readonly native: NativeCalls;
  readonly esp32?: Esp32;

  private readonly env: typeof PICO_ENV;
  private readonly rtc: Rtc;
  private readonly naps: Naps;
  private readonly timers: Timers;
  private readonly pins: Pins;
  private readonly wires: Wires;
  private readonly serialPorts: SerialPorts;
  private killHandlers: (() => void)[] = [];
  private readonly randomWord: () => number;
  private errorHandlers: ((error: unknown) => void)[] = [];
  /** `reset()` and `load()` take effect once the running code has returned. */
  private pendingRestart?: "reset" | "load" | "chip";
  private isStalled = false;
  private lastRanAtMs = 0;
  private realm?: typeof globalThis;

  constructor(private readonly options: BoardOptions = {}) {
    this.nowMs = options.startMs ?? 0;
    this.randomWord = seededWords(options.seed ?? 1);
    this.esp32 = options.chip && new Esp32(options.chip, this);
    const espEnv = this.esp32 && {
      BOARD: this.esp32.chip.id,
      CONSOLE: "Serial1",
      MODULES: "Flash,Storage,neopixel",
    };
    const chip = options.flash ?? (this.esp32 ? FLASH_CHIPS.esp32 : FLASH_CHIPS.pico);
    this.flashMap = new FlashMap(chip);
    this.flash = this.flashMap.memory;
    this.native = new NativeCalls(this.flashMap);
    this.storage = new Storage(this.flash, chip.storage, (text) => this.print(text));
    this.env = { ...PICO_ENV, STORAGE: chip.storage.bytes, ...espEnv, ...options.env };
    const nowMs = () => this.nowMs;
    this.rtc = new Rtc(nowMs, options.clockHertz);
    this.pins = new Pins(options.pins ?? this.esp32?.chip.pins ?? PICO_PINS, nowMs, () =>
      this.edgeSeconds(),
    );
    this.naps = new Naps(this.pins, this.env.MODULES.includes("timer"));
    this.timers = new Timers(nowMs, this.rtc, options.isOnBattery ? this.naps : undefined);
    this.wires = new Wires(this.pins, () => this.nowMs, this.esp32);
    this.serialPorts = new SerialPorts(this.pins, this, this.esp32);
  }

  /** The global object. Top-level `let` and `const` are not on it: read those with `run`. */
  // biome-ignore lint/suspicious/noExplicitAny: it holds whatever the firmware defines
  get globals(): any {
    // A context is slow to make, so a board that restarts twice over makes only one.
    this.realm ??= this.newRealm();
    return this.realm;
  }
  get writes() {
    return this.wires.writes;
  }
  get spiWrites() {
    return this.wires.spiWrites;
  }
  get strip(): Uint8Array {
    return this.wires.strip;
  }
  get link() {
    return this.serialPorts.link;
  }
  get pinModes() {
    return this.pins.modes;
  }
  get pinLog() {
    return this.pins.log;
  }
  get timerCount(): number {
    return this.timers.count;
  }
  get watchCount(): number {
    return this.pins.watches.size;
  }

  /** What keeps an STM32 out of deep sleep, as far as a program has any say in it. */
  whatKeepsItAwake(): string[] {
    return [
      ...(this.isDeepSleepAllowed ? [] : ["deep sleep is not allowed"]),
      ...(this.timerCount > 0 ? ["a timer"] : []),
      ...(this.naps.isTimerRunning ? ["the hardware timer"] : []),
      ...(this.printed ? ["text left to send"] : []),
      ...this.pins.pwmPins().map((pin) => `PWM on ${pin}`),
    ];
  }

  /** The edge that ends a deep sleep is stamped before the clock has been brought up to date. */
  private edgeSeconds(): number {
    const isStale =
      this.options.isOnBattery && this.isDeepSleepAllowed && !this.whatKeepsItAwake().length;
    if (isStale) this.rtc.wakeStale(this.lastRanAtMs);
    return this.rtc.seconds();
  }

  /** Evaluates JavaScript at top level, and returns its value. */
  run(source: string) {
    if (!this.isOn) throw new Error("The board is off");
    return this.execute(() => typedScript(source).runInContext(this.globals));
  }

  /** Starts from Storage. Holding the board's own button skips `.bootcde`. */
  powerOn({ holdingButton = false } = {}): void {
    this.powerOff();
    this.isOn = true;
    this.storage.checkAtPowerOn();
    this.boot(holdingButton ? "reset" : "load");
  }

  powerOff(): void {
    this.isOn = false;
    this.esp32?.powerOff();
    this.wires.strip = new Uint8Array(this.strip.length);
    this.clearMemory();
  }

  /** Restarts the chip once the running code has returned. */
  restartSoon(): void {
    this.pendingRestart = "chip";
  }

  powerCycle(): void {
    this.powerOn();
  }

  /** Lets time pass, running each timer as it falls due. During a stall, only the clock moves. */
  advance(ms: number): void {
    const endMs = this.nowMs + ms;
    while (!this.isStalled) {
      const timer = this.timers.takeDue(endMs);
      if (!timer) break;
      this.nowMs = Math.max(this.nowMs, timer.atMs);
      this.execute(timer.fire);
    }
    this.nowMs = endMs;
  }

  /** Drives a pin, which makes an edge if its level changes. A pressed button is `false`. */
  setPin(name: string, level: boolean): void {
    this.pins.drive(name, Boolean(level), false);
    this.serveWatches();
  }

  /** Puts a voltage on a pin, from 0 to 1. */
  setAnalog(name: string, level: number): void {
    this.pins.analogLevels.set(name, level);
  }

  setPad(bits: number): void {
    this.wires.padBits = bits;
  }

  /** How long an edge would wait if a nap missed it: a newer ESP32's always does, and a Pico's may. */
  get napMs(): number {
    const longestMs = this.esp32 ? LONGEST_NAP_MS * +this.esp32.isNewer : this.naps.longestMs;
    return Math.min(this.timers.nextDueMs - this.nowMs, longestMs);
  }

  /** Reports an edge even at an unchanged level, as happens when two edges merge. */
  edge(name: string, level: boolean): void {
    this.pins.drive(name, Boolean(level), true);
    this.serveWatches();
  }

  /**
   * Keeps the processor busy. `duringStall` may set pins and `advance`; the edges queue with their
   * own times. Afterwards the watches are served, and then the overdue timers.
   */
  stall(ms: number, duringStall?: () => void): void {
    const endMs = this.nowMs + ms;
    this.isStalled = true;
    try {
      duringStall?.();
    } finally {
      this.isStalled = false;
    }
    this.nowMs = Math.max(this.nowMs, endMs);
    this.serveWatches();
    this.advance(0);
  }

  print(text: string): void {
    this.printed += text;
    this.onPrint?.(text);
  }

  private serveWatches(): void {
    while (!this.isStalled) {
      const callback = this.pins.takeEdge(this.rtc.seconds());
      if (!callback) break;
      this.execute(callback);
    }
  }

  /** Runs one piece of the board's code from the idle loop. */
  private execute(code: () => unknown) {
    const { work } = this.flash;
    this.lastRanAtMs = this.nowMs;
    this.wires.hasRested = true;
    try {
      try {
        return code();
      } catch (error) {
        const isHandled = this.errorHandlers.length > 0;
        if (!isHandled || error instanceof Misuse || error instanceof PowerCut) throw error;
        this.wires.hasRested = true;
        for (const handler of this.errorHandlers) handler(error);
      }
    } catch (error) {
      if (this.flash.hasLostPower) return undefined;
      if (!this.options.printErrors || error instanceof Misuse) throw error;
      this.print(`Uncaught ${error}\n`);
    } finally {
      this.native.addresses.defragment();
      if (this.flash.work > work) this.onFlashChange?.();
      if (this.flash.hasLostPower) this.powerOff();
      else if (this.pendingRestart === "chip") this.powerOn();
      else if (this.pendingRestart) this.boot(this.pendingRestart);
    }
    return undefined;
  }

  private boot(kind: "reset" | "load"): void {
    for (const handler of this.killHandlers) handler();
    this.clearMemory();
    const hasBootrst = this.storage.list().includes(".bootrst");
    const program = hasBootrst ? [".bootrst"] : kind === "load" ? [".bootcde"] : [];
    for (const name of [...BOOT_FILES, ...program]) {
      const text = this.storage.read(name);
      if (text !== undefined && this.isOn) this.execute(() => this.evaluate(text));
    }
  }

  /** The board's `eval`. It always works at top level. */
  private evaluate(text: unknown): unknown {
    if (typeof text !== "string") return text;
    return evaluatedScript(text).runInContext(this.globals);
  }

  private clearMemory(): void {
    this.timers.clear();
    this.naps.clear();
    this.native.reset();
    this.pins.reset();
    this.serialPorts.reset(!this.isOn);
    this.errorHandlers = [];
    this.killHandlers = [];
    this.pendingRestart = undefined;
    this.isConsoleForced = false;
    this.isDeepSleepAllowed = false;
    this.realm = undefined;
  }

  private newRealm(): typeof globalThis {
    const realm = vm.createContext(vm.constants.DONT_CONTEXTIFY) as typeof globalThis;
    typedScript(REMOVE_MISSING_BUILT_INS).runInContext(realm);
    forbidLongSubarrays(realm);
    realm.Math.random = () => this.randomWord() / 2 ** 32;
    const builtIns = {
      ...languageBuiltIns(realm, this.randomWord),
      ...this.timers.builtIns(),
      ...this.pins.builtIns(),
      ...this.wires.builtIns(),
      ...this.systemBuiltIns(realm),
    };
    Object.assign(
      builtIns.E,
      this.rtc.builtIns(),
      this.flashMap.builtIns(),
      this.native.builtIns(),
      { on: (event, handler) => event === "kill" && this.killHandlers.push(handler) },
    );
    this.esp32?.adapt(builtIns, this.pins);
    this.serialPorts.addTo(builtIns);
    // As on Espruino, a variable hides a built-in, and deleting the variable brings it back.
    for (const [name, value] of Object.entries(builtIns)) {
      const holder = Object.hasOwn(realm, name) ? realm : Object.getPrototypeOf(realm);
      Object.defineProperty(holder, name, { value, writable: true, configurable: true });
    }
    return realm;
  }

  private systemBuiltIns(realm: typeof globalThis) {
    const { env } = this;
    const modules = {
      Storage: this.storage.module(realm),
      Flash: this.flashMap.module(realm),
      neopixel: this.wires.neopixel,
      timer: this.naps.module,
    };
    const print = (...values) => this.print(`${values.join(" ")}\n`);
    return {
      print,
      console: { log: print },
      eval: (text) => this.evaluate(text),
      require: (name: string) => {
        if (!modules[name] || !env.MODULES.split(",").includes(name)) {
          throw new Error(`Module ${name} not found`);
        }
        return modules[name];
      },
      reset: () => {
        this.pendingRestart = "reset";
      },
      load: () => {
        this.pendingRestart = "load";
      },
      setDeepSleep: (isAllowed) => {
        this.isDeepSleepAllowed = Boolean(isAllowed);
      },
      USB: {
        setConsole: (isForced) => {
          this.isConsoleForced = Boolean(isForced);
        },
      },
      process: {
        env,
        version: env.VERSION,
        /** Use of memory is not modelled. */
        memory: () => ({
          total: 5100,
          free: (realm.tetruino && this.options.freeVariables) || 5100,
          usage: 0,
          blocksize: 13,
          ...this.flashMap.memoryFacts,
        }),
        on: (event: string, handler) => {
          // The game does this once it has loaded, which takes far longer than a strip has to rest.
          this.wires.hasRested = true;
          if (event !== "uncaughtException") throw new Misuse(`process has no event ${event}`);
          this.errorHandlers.push(handler);
        },
      },
    };
  }
}
