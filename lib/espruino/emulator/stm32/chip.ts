import { ThumbCore } from "../thumb/core.ts";
import { REGISTER_COUNT } from "../thumb/processor.ts";
import { Arena } from "../translator/arena.ts";
import { translationsOfFirmware } from "../translator/translations.ts";
import { Translator } from "../translator/translator.ts";
import { Translators } from "../translator/translators.ts";
import { Adc } from "./adc.ts";
import { Exti, RTC_WAKEUP_LINE } from "./exti.ts";
import {
  type FlashConfig,
  FlashInterface,
  SPARE_BYTES,
  SPARE_START,
  STORAGE_BYTES,
  STORAGE_START,
} from "./flash.ts";
import { Gpio, PinDrive } from "./gpio.ts";
import { FLASH_ALIAS, FLASH_BYTES, MemoryMap, RAM_BYTES, RAM_START } from "./memory-map.ts";
import type { Noise } from "./noise.ts";
import { Nvic } from "./nvic.ts";
import { CYCLES_PER_US, NEVER, Peripheral } from "./peripheral.ts";
import { MOSI_PINS, type Pin, TIMERS, timerChannel } from "./pins.ts";
import { Rcc } from "./rcc.ts";
import { Rtc, type RtcConfig } from "./rtc.ts";
import { Spi, type Wire } from "./spi.ts";
import { captureState, restoreState, type State } from "./state.ts";
import { SysTick } from "./systick.ts";
import { Timer } from "./timer.ts";
import { Usart } from "./usart.ts";
import { UsbOtg } from "./usb-otg.ts";

export const FIRMWARE_START = STORAGE_START + STORAGE_BYTES;

const SPIS = [
  { address: 0x40013000, apb: 2, irq: 35 },
  { address: 0x40003800, apb: 1, irq: 36 },
  { address: 0x40003c00, apb: 1, irq: 51 },
] as const;
const USART1_IRQ = 37;
const OTG_FS_IRQ = 67;
/** After a reset, the debugger's pins have their alternate function. */
const GPIO_MODES_AT_RESET = [0xa8000000, 0x280, 0];
/** The time to leave Stop mode with the regulator and the flash both powered down. */
const WAKE_UP_CYCLES = 110 * CYCLES_PER_US;

function wordsOf({ buffer, byteOffset, length }: Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length / 4);
}

export interface ChipConfig {
  /** The program, which starts with its vector table and goes in the sector after Storage. */
  firmware: Uint8Array;
  hasSpareSector: boolean;
  rtc: RtcConfig;
  noise: Noise;
  beginFlashOperation: FlashConfig["begin"];
  /** A wire that an SPI port drives while its MOSI has the pin. */
  mosi: { pin: Pin; wire: Wire };
  /** Called when a pin's function or a timer may have changed. */
  onOutputChange(): void;
  /** The level on one of the ADC's channels, from 0 to 1, or a negative number for none. */
  levelOn?(channel: number): number;
}

/** An STM32F401: the core, the memories and the peripherals, wired together. */
export class Stm32 {
  readonly core: ThumbCore;
  readonly memory: MemoryMap;
  readonly usb = new UsbOtg();
  readonly usart: Usart;
  readonly ports: readonly Gpio[];
  readonly storage: Uint8Array;
  /** This is no part of the flash if the firmware has the sector, or the chip lacks it. */
  readonly spareSector: Uint8Array;
  readonly ram: Uint8Array;
  /** The time spent waiting for an interrupt, in Sleep mode and in Stop mode. */
  sleepCycles = 0;
  stopCycles = 0;
  private stoppedAt = NEVER;

  private readonly translators?: Translators;
  private readonly nvic: Nvic;
  private readonly sysTick: SysTick;
  private readonly rtc: Rtc;
  private readonly rcc: Rcc;
  private readonly exti: Exti;
  private readonly timers: readonly Timer[];
  private readonly spis: readonly Spi[];
  /** The parts that a reset affects, each with the state that it leaves them in. */
  private readonly resetStates: ReadonlyMap<object, State>;

  constructor(private readonly config: ChipConfig) {
    const arena = new Arena();
    const registers = arena.take(Int32Array, REGISTER_COUNT);
    this.ram = arena.take(Uint8Array, RAM_BYTES);
    const flash = arena.take(Uint8Array, FLASH_BYTES).fill(0xff);
    flash.set(config.firmware, FIRMWARE_START);
    this.storage = flash.subarray(STORAGE_START, FIRMWARE_START);
    const firmwareEnd = FIRMWARE_START + config.firmware.length;
    const isSpare = config.hasSpareSector && firmwareEnd <= SPARE_START;
    this.spareSector = isSpare
      ? flash.subarray(SPARE_START)
      : new Uint8Array(SPARE_BYTES).fill(0xff);
    const romEnd = firmwareEnd <= SPARE_START ? SPARE_START : FLASH_BYTES;
    const rom = { start: FIRMWARE_START, size: romEnd - FIRMWARE_START };
    const words = wordsOf(flash);

    // The core needs the bus, which needs the peripherals, which need the core's clock.
    const chip = this;
    const clock = {
      get cycles() {
        return chip.core.cycles;
      },
      get activeExceptions() {
        return chip.core.activeExceptions;
      },
    };
    const syscfg = new Peripheral();
    this.nvic = new Nvic(clock);
    this.sysTick = new SysTick(clock, () => this.nvic.pendSysTick());
    this.exti = new Exti(syscfg);
    this.rtc = new Rtc(clock, config.rtc, () => this.exti.edge(RTC_WAKEUP_LINE, true));
    this.rcc = new Rcc(this.rtc);
    this.usart = new Usart(clock, () => this.rcc.busDivider(2));
    this.timers = TIMERS.map(({ apb }) => new Timer(clock, () => this.rcc.timerDivider(apb)));
    this.spis = SPIS.map(
      ({ apb }, n) =>
        new Spi(
          clock,
          () => this.rcc.busDivider(apb),
          () => this.mosiWire(n),
        ),
    );
    this.ports = GPIO_MODES_AT_RESET.map(
      (modes, port) =>
        new Gpio(new PinDrive(), (pin, isRising) => this.exti.pinEdge(port, pin, isRising), modes),
    );
    const flashInterface = new FlashInterface({
      words,
      firmwareEnd,
      hasSpareSector: config.hasSpareSector,
      noise: config.noise,
      stall: (cycles) => this.core.stall(cycles),
      begin: (operation) => {
        if (operation.offset >= STORAGE_BYTES) this.noteSpareChange();
        return config.beginFlashOperation(operation);
      },
    });

    this.memory = new MemoryMap({
      arena,
      flash,
      rom,
      flashInterface,
      usb: this.usb,
      sysTick: this.sysTick,
      nvic: this.nvic,
      peripherals: new Map<number, Peripheral>([
        [0x40002800, this.rtc],
        [0x40011000, this.usart],
        [0x40012000, new Adc(clock, config.noise, config.levelOn)],
        [0x40013800, syscfg],
        [0x40013c00, this.exti],
        [0x40023800, this.rcc],
        [0x40023c00, flashInterface],
        ...this.ports.map((port, n) => [0x40020000 + 0x400 * n, port] as const),
        ...this.timers.map((timer, n) => [TIMERS[n].address, timer] as const),
        ...this.spis.map((spi, n) => [SPIS[n].address, spi] as const),
      ]),
      wait: (cycles) => {
        this.core.cyclesLeft -= cycles;
      },
      onWrite: (peripheral) => {
        this.core.stop();
        const drivesPins = peripheral instanceof Gpio || peripheral instanceof Timer;
        if (drivesPins || peripheral === this.usart) config.onOutputChange();
      },
    });
    const alias = words[FIRMWARE_START / 4 + 1] & FLASH_ALIAS;
    const { memory } = this;
    const { blocks, codeCache, dataCache } = memory;
    const shared = {
      registers,
      ram: { start: RAM_START, bytes: this.ram },
      rom: { ...rom, start: alias + rom.start },
      flash: { alias: FLASH_ALIAS, bytes: flash, codeCache, dataCache },
    };
    this.core = new ThumbCore({ bus: memory, ...shared });
    if (arena.memory) {
      const timing = {
        waitStates: () => flashInterface.latency,
        isWatched: () => memory.onStorageRead !== undefined,
      };
      const translations = translationsOfFirmware(flash.subarray(rom.start, romEnd));
      const firmware = new Translator(this.core, arena, shared, translations, timing);
      this.translators = isSpare
        ? new Translators(firmware, arena, this.core, shared, timing, FLASH_ALIAS + SPARE_START)
        : undefined;
      this.core.shortcut = this.translators ?? firmware;
    }

    const parts = [...blocks, this.usb, this.sysTick, this.nvic, codeCache, dataCache];
    this.resetStates = new Map(parts.map((part) => [part, captureState(part)]));
  }

  /** Every object that holds some of the chip's state. */
  get parts(): object[] {
    return [this, this.core, ...this.resetStates.keys(), ...this.ports.map((port) => port.outside)];
  }

  get isStopped(): boolean {
    return this.stoppedAt !== NEVER;
  }

  /** Whether the program has asked for a system reset. It is for the owner to carry that out. */
  get isResetRequested(): boolean {
    return this.nvic.isResetRequested;
  }

  /**
   * Starts the firmware. A system reset keeps the RAM and the RTC, which a loss of power does not.
   */
  reset(cause: "power" | "system"): void {
    const { core } = this;
    for (const [part, state] of this.resetStates) {
      if (cause === "power" || part !== this.rtc) restoreState(part, state);
    }
    if (cause === "power") {
      const words = wordsOf(this.ram);
      for (let n = 0; n < words.length; n++) words[n] = this.config.noise.next();
    }
    for (const port of this.ports) port.update();
    this.stoppedAt = NEVER;
    core.reset(core.read(FIRMWARE_START, 4), core.read(FIRMWARE_START + 4, 4));
  }

  /** Whoever changes `spareSector` from outside must say so, since it may hold translated code. */
  noteSpareChange(): void {
    this.translators?.noteChange();
  }

  /** The frequency of the PWM on a pin, or 0. */
  pwmHz(pin: Pin): number {
    const output = timerChannel(pin, this.ports[pin.port].alternateFunction(pin.number));
    return output ? this.timers[output.timer].pwmHz(output.channel) : 0;
  }

  /**
   * Runs or sleeps toward a cycle, but only until anything happens that the owner may care about.
   */
  advance(untilCycle: number): void {
    const { core, nvic } = this;
    const dueAt = Math.min(untilCycle, this.updatePeripherals());
    const exception = nvic.mostUrgent();
    if (core.isSleeping && !exception) {
      const cycles = dueAt - core.cycles;
      if (this.isStopped) this.stopCycles += cycles;
      else this.sleepCycles += cycles;
      core.stall(cycles);
      return;
    }
    if (this.isStopped) this.leaveStop();
    core.isSleeping = false;
    core.isInterruptWaiting = exception !== 0 && core.primask;
    if (exception && !core.primask) {
      core.enterException(exception, core.read(nvic.acknowledge(exception), 4));
    }
    core.run(dueAt - core.cycles);
    if (core.isSleeping && nvic.sleepsDeeply) this.stoppedAt = core.cycles;
  }

  /** Brings the peripherals up to now, raises their interrupts, and says when the next is due. */
  private updatePeripherals(): number {
    const { nvic, rtc, sysTick, timers, spis } = this;
    rtc.update();
    this.exti.assertInterrupts(nvic);
    if (this.isStopped) return rtc.dueAt;

    sysTick.update();
    this.usart.update();
    if (this.usb.isInterrupting) nvic.assert(OTG_FS_IRQ);
    let dueAt = Math.min(
      rtc.dueAt,
      sysTick.dueAt,
      this.assertFrom(this.usart.interruptsAt, USART1_IRQ),
    );
    for (let n = 0; n < spis.length; n++) {
      dueAt = Math.min(dueAt, this.assertFrom(spis[n].interruptsAt, SPIS[n].irq));
    }
    for (let n = 0; n < timers.length; n++) {
      timers[n].update();
      if (timers[n].isInterrupting) nvic.assert(TIMERS[n].irq);
      dueAt = Math.min(dueAt, timers[n].dueAt);
    }
    return dueAt;
  }

  /** Raises an interrupt whose cycle has come, or else returns that cycle. */
  private assertFrom(cycle: number, irq: number): number {
    if (cycle > this.core.cycles) return cycle;
    this.nvic.assert(irq);
    return NEVER;
  }

  private leaveStop(): void {
    this.core.stall(WAKE_UP_CYCLES);
    const stoppedCycles = this.core.cycles - this.stoppedAt;
    this.sysTick.dueAt += stoppedCycles;
    for (const timer of this.timers) timer.delay(stoppedCycles);
    this.usart.listenFromNow();
    this.rcc.leaveStop();
    this.rtc.leaveStop(this.stoppedAt);
    this.stoppedAt = NEVER;
  }

  private mosiWire(spi: number): Wire | undefined {
    const { pin, wire } = this.config.mosi;
    const { alternate, pins } = MOSI_PINS[spi];
    const hasPin = this.ports[pin.port].alternateFunction(pin.number) === alternate;
    return hasPin && pins.includes(pin.name) ? wire : undefined;
  }
}
