import { type AccessSize, type Bus, BusError } from "../thumb/core.ts";
import { hex } from "../thumb/fault.ts";
import type { Arena } from "../translator/arena.ts";
import { type FlashInterface, writableOffset } from "./flash.ts";
import { FlashCache } from "./flash-cache.ts";
import { Peripheral } from "./peripheral.ts";

/** The Pico's 384 KB, and the spare sector. */
export const FLASH_BYTES = 0x80000;
/** The flash is both here and at 0. */
export const FLASH_ALIAS = 0x08000000;
export const RAM_START = 0x20000000;
export const RAM_BYTES = 0x18000;

const PERIPHERALS_START = 0x40000000;
const PERIPHERALS_BYTES = 0x24000;
const BLOCK_BYTES = 0x400;
const BIT_BAND_START = 0x42000000;
const BIT_BAND_BYTES = 32 * PERIPHERALS_BYTES;
const USB_START = 0x50000000;
const USB_BYTES = 0x40000;
const SYSTEM_CONTROL_START = 0xe000e000;
const SYSTICK_END = 0x20;
const SYSTEM_MEMORY_START = 0x1fff0000;

export interface MemoryMapConfig {
  arena: Arena;
  flash: Uint8Array;
  /** Where the firmware, which never changes, lies in the flash. */
  rom: { start: number; size: number };
  flashInterface: FlashInterface;
  /**
   * The peripherals on the APB and AHB1 buses, by address. The others just hold what is written.
   */
  peripherals: ReadonlyMap<number, Peripheral>;
  usb: Peripheral;
  sysTick: Peripheral;
  nvic: Peripheral;
  /** Costs the core some cycles. */
  wait(cycles: number): void;
  /** Called after each write, which may have changed what is due. */
  onWrite(peripheral: Peripheral): void;
}

function isWithin(address: number, start: number, bytes: number): boolean {
  return address >= start && address < start + bytes;
}

/** Everything that the core can address, other than RAM. */
export class MemoryMap implements Bus {
  readonly codeCache: FlashCache;
  readonly dataCache: FlashCache;
  /** One for each kilobyte of the peripheral buses. */
  readonly blocks: readonly Peripheral[];
  /** Told of each read of data from Storage or the spare sector, by its `writableOffset`. */
  onStorageRead: ((offset: number, size: number) => void) | undefined = undefined;
  private readonly flash: DataView;
  private readonly flashInterface: FlashInterface;

  constructor(private readonly config: MemoryMapConfig) {
    this.codeCache = new FlashCache(config.arena, FLASH_BYTES, 64);
    this.dataCache = new FlashCache(config.arena, FLASH_BYTES, 8);
    this.flash = new DataView(config.flash.buffer, config.flash.byteOffset, FLASH_BYTES);
    this.flashInterface = config.flashInterface;
    this.blocks = Array.from(
      { length: PERIPHERALS_BYTES / BLOCK_BYTES },
      (_, n) => config.peripherals.get(PERIPHERALS_START + n * BLOCK_BYTES) ?? new Peripheral(),
    );
  }

  waitStates(address: number): number {
    return this.codeCache.misses(address & ~FLASH_ALIAS) ? this.flashInterface.latency : 0;
  }

  fetch(address: number): number {
    const offset = address & ~FLASH_ALIAS;
    if (offset < 0 || offset >= FLASH_BYTES) throw new BusError("There is no code to run");
    // The core asks for the wait states of the firmware itself, which it fetches only once.
    if (this.isWritable(offset)) this.config.wait(this.waitStates(address));
    return this.flash.getUint16(offset, true);
  }

  read(address: number, size: AccessSize): number {
    const offset = address & ~FLASH_ALIAS;
    if (offset < 0 || offset >= FLASH_BYTES) {
      return this.readRegister(address - (address & 3)) >> (8 * (address & 3));
    }
    if (this.dataCache.misses(offset)) this.config.wait(this.flashInterface.latency);
    if (this.onStorageRead !== undefined && this.isWritable(offset)) {
      this.onStorageRead(writableOffset(offset), size);
    }
    if (size === 4) return this.flash.getInt32(offset, true);
    return size === 2 ? this.flash.getUint16(offset, true) : this.flash.getUint8(offset);
  }

  steadyCycles(address: number): number {
    return this.peripheralAt(address)?.steadyCycles(this.offsetOf(address)) ?? 0;
  }

  write(address: number, size: AccessSize, value: number): void {
    const lane = 8 * (address & 3);
    const mask = (-1 >>> (32 - 8 * size)) << lane;
    const offset = address & ~FLASH_ALIAS & ~3;
    if (isWithin(offset, 0, FLASH_BYTES)) this.flashInterface.program(offset, value << lane, mask);
    else this.writeRegister(address - (address & 3), value << lane, mask);
  }

  private isWritable(offset: number): boolean {
    const { start, size } = this.config.rom;
    return !isWithin(offset, start, size) && writableOffset(offset) >= 0;
  }

  private readRegister(address: number): number {
    const peripheral = this.peripheralAt(address);
    if (peripheral) return peripheral.read(this.offsetOf(address));
    if (isWithin(address, BIT_BAND_START, BIT_BAND_BYTES)) {
      return (this.readRegister(bandedWord(address)) >> (address >> 2)) & 1;
    }
    // The chip's serial number is here, and any fixed one will do.
    if (isWithin(address, SYSTEM_MEMORY_START, 0x8000)) return Math.imul(address, 0x9e3779b1);
    throw new BusError(`Read of ${hex(address)}, where there is nothing`);
  }

  private writeRegister(address: number, value: number, mask: number): void {
    const peripheral = this.peripheralAt(address);
    if (peripheral) {
      peripheral.write(this.offsetOf(address), value, mask);
      this.config.onWrite(peripheral);
    } else if (isWithin(address, BIT_BAND_START, BIT_BAND_BYTES)) {
      const [word, bit] = [bandedWord(address), 1 << (address >> 2)];
      this.writeRegister(word, (this.readRegister(word) & ~bit) | (value & 1 ? bit : 0), -1);
    } else throw new BusError(`Write to ${hex(address)}, where there is nothing`);
  }

  private peripheralAt(address: number): Peripheral | undefined {
    if (isWithin(address, PERIPHERALS_START, PERIPHERALS_BYTES)) {
      return this.blocks[(address - PERIPHERALS_START) >> 10];
    }
    if (isWithin(address, USB_START, USB_BYTES)) return this.config.usb;
    if (isWithin(address, SYSTEM_CONTROL_START, SYSTICK_END)) return this.config.sysTick;
    return isWithin(address, SYSTEM_CONTROL_START, 0x1000) ? this.config.nvic : undefined;
  }

  private offsetOf(address: number): number {
    if (address >= SYSTEM_CONTROL_START) return address & 0xfff;
    return address & ((address >= USB_START ? USB_BYTES : BLOCK_BYTES) - 1);
  }
}

/** In the bit band, each word stands for one bit of a register. This is that register's address. */
function bandedWord(address: number): number {
  return PERIPHERALS_START + (((address - BIT_BAND_START) >> 5) & ~3);
}
