import { hasMethods, isBytes, isObject, need } from "../../common/arguments.ts";
import { UserError } from "../../common/user-error.ts";
import { Buzzer, type Tone } from "./buzzer.ts";
import { firmwareIn } from "./image.ts";
import { type Frame, LedStrip } from "./led-strip.ts";
import type { Moment } from "./moment.ts";
import { Stm32 } from "./stm32/chip.ts";
import { type FlashOperation, type Outcome, STORAGE_BYTES, WRITABLE_BYTES } from "./stm32/flash.ts";
import { Noise } from "./stm32/noise.ts";
import { CYCLES_PER_MS } from "./stm32/peripheral.ts";
import { type Pin, parsePin, SERIAL_TX } from "./stm32/pins.ts";
import { captureState, restoreState, type State } from "./stm32/state.ts";
import type { SerialLine } from "./stm32/usart.ts";
import type { ThumbCore } from "./thumb/core.ts";
import { UsbHost } from "./usb-host.ts";

export { STORAGE_BYTES, WRITABLE_BYTES } from "./stm32/flash.ts";
export type { FlashOperation, Frame, Moment, Tone };

const USB_SENSE_PIN = "A9";
/** In the order of the ADC's channels. */
const ANALOG_PINS = "A0 A1 A2 A3 A4 A5 A6 A7 B0 B1".split(" ");

export interface PicoOptions {
  /** The pin that a WS2812B chain is on. B15 by default. */
  ledPin?: string;
  /** A5 by default. */
  buzzerPin?: string;
  /** The speed of the RC oscillator that the board keeps time by. 32,000 by default. */
  lsiHz?: number;
  /**
   * For how long after a deep sleep the RTC still gives the time of falling asleep. 0 by default.
   */
  staleRtcMs?: number;
  /**
   * Decides what RAM holds at power-on, what the ADC reads, and how a power cut tears the flash.
   */
  seed?: number;
  /** With false, the chip has only the flash that it is sold with. */
  hasSpareSector?: boolean;
}

export interface PicoLog {
  frames: Frame[];
  tones: Tone[];
  flashOperations: (FlashOperation & Moment)[];
}

/** What is wired to Serial1, on B6. */
export interface SerialPins extends SerialLine {
  /** Is told whether the port sends on B6, and whether it listens there, whenever that may have changed. */
  setRoles(sends: boolean, listens: boolean): void;
}

/** The whole board at one moment. It fits any `Pico` with the same image and options. */
export interface Snapshot {
  readonly states: readonly State[];
}

function pinNamed(name: string): Pin {
  need(typeof name === "string", 'A pin is given by its name, such as "B15"');
  const pin = parsePin(name);
  if (!pin) throw new UserError(`The Pico has no pin "${name}". Its pins have names like B15.`);
  return pin;
}

/**
 * An Espruino Pico that runs its real firmware, with a computer on its USB cable, an LED strip and
 * a buzzer. It starts switched off and unplugged, with an empty Storage. Its time passes only in
 * the `run` methods, and goes on across power cycles. The bootloader is skipped.
 */
export class Pico {
  readonly usb: UsbHost;
  isOn = false;
  /** How many erases and programs the flash has begun. */
  flashOperationCount = 0;
  onFrame: ((frame: Frame) => void) | undefined = undefined;
  onTone: ((tone: Tone) => void) | undefined = undefined;
  /** This is called whenever the board may have changed one of its pins. */
  onPinChange: (() => void) | undefined = undefined;
  onFlashOperation: ((operation: FlashOperation & Moment) => void) | undefined = undefined;

  private readonly chip: Stm32;
  private readonly strip: LedStrip;
  private readonly buzzer: Buzzer;
  private readonly noise: Noise;
  private readonly analogLevels = new Float64Array(ANALOG_PINS.length).fill(-1);
  private cutAtOperation = 0;
  private isCutTorn = false;
  private log: PicoLog | undefined;
  private serialPins: SerialPins | undefined;
  private latestFrame: Frame | undefined;

  /** `image` is the contents of a firmware's `.bin` file, with or without its bootloader. */
  constructor(image: Uint8Array, options: PicoOptions = {}) {
    need(
      isBytes(image) && isObject(options),
      "A Pico takes a firmware's bytes, and then any options",
    );
    const {
      ledPin = "B15",
      buzzerPin = "A5",
      lsiHz = 32_000,
      staleRtcMs = 0,
      seed,
    } = options as PicoOptions;
    const areNumbers = [lsiHz, staleRtcMs, seed ?? 0].every(Number.isFinite) && lsiHz > 0;
    need(areNumbers, "A Pico's lsiHz, staleRtcMs and seed are numbers");
    const buzzerAt = pinNamed(buzzerPin);
    this.noise = new Noise(seed);
    this.chip = new Stm32({
      firmware: firmwareIn(image),
      hasSpareSector: options.hasSpareSector !== false,
      rtc: { lsiHz, staleCycles: staleRtcMs * CYCLES_PER_MS },
      noise: this.noise,
      beginFlashOperation: (operation) => this.beginFlashOperation(operation),
      mosi: { pin: pinNamed(ledPin), wire: (isHigh, cycle) => this.strip.setLevel(isHigh, cycle) },
      onOutputChange: () => {
        this.buzzer.listen();
        this.reportSerialRoles();
        this.onPinChange?.();
      },
      levelOn: (channel) => this.analogLevels[channel] ?? -1,
    });
    this.usb = new UsbHost(this.core, this.chip.usb);
    this.strip = new LedStrip(this.core, (frame) => {
      this.latestFrame = frame;
      this.log?.frames.push(frame);
      this.onFrame?.(frame);
    });
    this.buzzer = new Buzzer(
      this.core,
      () => this.chip.pwmHz(buzzerAt),
      (tone) => {
        this.log?.tones.push(tone);
        this.onTone?.(tone);
      },
    );
    this.drivePin(USB_SENSE_PIN, false);
  }

  /** For a profile: its `pc`, `sp`, `instructions`, `lowestSp` and `onInstruction`. */
  get core(): ThumbCore {
    return this.chip.core;
  }

  get nowMs(): number {
    return this.core.cycles / CYCLES_PER_MS;
  }

  get now(): Moment {
    return { ms: this.nowMs, instructions: this.core.instructions };
  }

  /** The time that the core has spent asleep, lightly or deeply. */
  get asleepMs(): number {
    return (this.chip.sleepCycles + this.chip.stopCycles) / CYCLES_PER_MS;
  }

  get deeplyAsleepMs(): number {
    return this.chip.stopCycles / CYCLES_PER_MS;
  }

  get isAsleep(): boolean {
    return this.isOn && this.core.isSleeping;
  }

  get isDeeplyAsleep(): boolean {
    return this.isOn && this.chip.isStopped;
  }

  /**
   * The bytes that the chain's LEDs show, in the order in which they were sent. It is a live view.
   */
  get leds(): Uint8Array {
    return this.strip.shown;
  }

  /** The buzzer's pitch, or 0. */
  get toneHz(): number {
    return this.buzzer.hz;
  }

  /**
   * Observes each read of data from what `getStorage` gives, by its offset there. That is where the
   * interpreter reads a program's text.
   */
  set onStorageRead(observer: ((offset: number, size: number) => void) | undefined) {
    this.chip.memory.onStorageRead = observer;
  }

  /** Switches the board on, from off or after switching it off. USB does not power it by itself. */
  powerOn(): void {
    this.powerOff();
    this.isOn = true;
    this.chip.reset("power");
  }

  powerOff(): void {
    this.isOn = false;
    this.cutAtOperation = 0;
    this.core.stop();
    this.usb.disconnect();
    this.strip.powerOff();
    this.buzzer.powerOff();
    this.reportSerialRoles();
  }

  /** A system reset, as `E.reboot()` causes. The RTC runs on, and the LEDs keep their picture. */
  reset(): void {
    this.usb.disconnect();
    this.chip.reset("system");
    this.buzzer.listen();
    this.reportSerialRoles();
  }

  plugInUsb(): void {
    this.usb.isPluggedIn = true;
    this.drivePin(USB_SENSE_PIN, true);
  }

  unplugUsb(): void {
    this.usb.isPluggedIn = false;
    this.drivePin(USB_SENSE_PIN, false);
    this.usb.update();
  }

  /** A `SerialWire` calls this. */
  attachSerial(pins: SerialPins): void {
    need(hasMethods(pins, "setRoles"), "attachSerial takes what is wired to Serial1");
    this.serialPins = this.chip.usart.line = pins;
    this.reportSerialRoles();
  }

  /** Drives a pin high or low from outside or, with no level, lets it go. */
  drivePin(name: string, isHigh: boolean | undefined): void {
    const { port, number } = pinNamed(name);
    this.chip.ports[port].outside.set(number, isHigh);
    this.chip.ports[port].update();
  }

  /** Puts a voltage on a pin, as a share of 3.3 V, for `analogRead`. */
  setAnalog(name: string, level: number): void {
    pinNamed(name);
    need(Number.isFinite(level), "setAnalog takes a level from 0 to 1");
    if (!ANALOG_PINS.includes(name))
      throw new UserError(`The Pico cannot read a voltage on ${name}.`);
    this.analogLevels[ANALOG_PINS.indexOf(name)] = level;
  }

  isPinHigh(name: string): boolean {
    const { port, number } = pinNamed(name);
    return this.isOn && this.chip.ports[port].isHigh(number);
  }

  /** Lets time pass. An erase of the flash is never split, so it may run over by that much. */
  run(ms: number): void {
    need(Number.isFinite(ms), "run takes a number of milliseconds");
    this.runUntil(() => false, ms);
  }

  /**
   * Runs until a condition holds, and says whether it did within the time. The condition is tested
   * whenever a peripheral acts or is written to, and when the core falls asleep.
   */
  runUntil(isDone: () => boolean, limitMs: number): boolean {
    need(typeof isDone === "function", "runUntil takes a function, and then a limit");
    need(
      typeof limitMs === "number" && !Number.isNaN(limitMs),
      "A time to run is a number of milliseconds",
    );
    const { chip, core, usb, strip, buzzer } = this;
    const endCycle = core.cycles + Math.ceil(limitMs * CYCLES_PER_MS);
    while (!isDone()) {
      if (core.cycles >= endCycle) return false;
      if (!this.isOn) {
        core.stall(endCycle - core.cycles);
        continue;
      }
      if (!chip.isStopped) usb.update();
      const usbDueAt = chip.isStopped ? endCycle : usb.dueAt;
      chip.advance(Math.min(endCycle, usbDueAt, strip.dueAt, buzzer.dueAt));
      strip.update();
      buzzer.update();
      if (chip.isResetRequested) this.reset();
    }
    return true;
  }

  /** Runs until the LEDs show another frame, if they do within the time. */
  runToFrame(limitMs = 1000): Frame | undefined {
    this.latestFrame = undefined;
    this.runUntil(() => this.latestFrame !== undefined, limitMs);
    return this.latestFrame;
  }

  /** Collects what happens from now on, in place of any earlier log. */
  startLog(): PicoLog {
    this.log = { frames: [], tones: [], flashOperations: [] };
    return this.log;
  }

  /** A copy of all that outlasts power-off: the 48 KB of Storage, and then the spare sector. */
  getStorage(): Uint8Array {
    const bytes = new Uint8Array(WRITABLE_BYTES);
    bytes.set(this.chip.storage);
    bytes.set(this.chip.spareSector, STORAGE_BYTES);
    return bytes;
  }

  /** Takes what `getStorage` gave. With the 48 KB of Storage alone, the spare sector is blank. */
  setStorage(bytes: Uint8Array): void {
    need(isBytes(bytes), "setStorage takes what getStorage gives");
    if (bytes.length !== STORAGE_BYTES && bytes.length !== WRITABLE_BYTES) {
      throw new UserError(
        `A Pico's Storage is ${STORAGE_BYTES} bytes, or ${WRITABLE_BYTES} with the spare sector, ` +
          `but this is ${bytes.length}.`,
      );
    }
    this.chip.storage.set(bytes.subarray(0, STORAGE_BYTES));
    this.chip.spareSector.fill(0xff).set(bytes.subarray(STORAGE_BYTES));
    this.chip.noteSpareChange();
  }

  /**
   * Switches the board off at the nth erase or program from now, counting from 1. That operation
   * is either not begun, or torn: a random half of its bits change, which `seed` can choose.
   */
  cutPowerAtFlashOperation(nth: number, how: { isTorn?: boolean; seed?: number } = {}): void {
    const isRight = Number.isInteger(nth) && isObject(how) && Number.isFinite(how.seed ?? 0);
    need(isRight, "cutPowerAtFlashOperation takes a whole number, and then { isTorn, seed }");
    this.cutAtOperation = this.flashOperationCount + nth;
    this.isCutTorn = how.isTorn ?? false;
    if (how.seed !== undefined) this.noise.seed(how.seed);
  }

  snapshot(): Snapshot {
    return { states: this.parts().map(captureState) };
  }

  /** Goes back to a snapshot, its time included. Observers and the log stay as they are. */
  restore(snapshot: Snapshot): void {
    const states = snapshot?.states;
    need(states?.length === this.parts().length, "restore takes what snapshot gives");
    for (const [n, part] of this.parts().entries()) restoreState(part, states[n]);
    this.chip.noteSpareChange();
  }

  private parts(): object[] {
    return [this, this.usb, this.strip, this.buzzer, this.noise, ...this.chip.parts];
  }

  private reportSerialRoles(): void {
    const { alternate, port, number } = SERIAL_TX;
    const gpio = this.chip.ports[port];
    const sends = this.isOn && gpio.alternateFunction(number) === alternate;
    // With no pull-up the wire would float, and a pin that is driven high would overrule it.
    const canHear = gpio.isPulledUp(number) && gpio.isOpenDrain(number);
    this.serialPins?.setRoles(sends, sends && canHear && this.chip.usart.isHalfDuplex);
  }

  private beginFlashOperation(operation: FlashOperation): Outcome {
    if (!this.isOn) return "none";
    const timed = { ...operation, ...this.now };
    this.log?.flashOperations.push(timed);
    this.onFlashOperation?.(timed);
    if (++this.flashOperationCount !== this.cutAtOperation) return "whole";
    this.powerOff();
    return this.isCutTorn ? "torn" : "none";
  }
}
