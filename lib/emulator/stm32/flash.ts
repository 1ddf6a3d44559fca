import { BusError, hex } from "../thumb/fault.ts";
import type { Noise } from "./noise.ts";
import { CYCLES_PER_MS, CYCLES_PER_US, Peripheral } from "./peripheral.ts";

export const FLASH_ACR = 0x00;
export const FLASH_KEYR = 0x04;
export const FLASH_SR = 0x0c;
export const FLASH_CR = 0x10;
export const KEY1 = 0x45670123;
export const KEY2 = 0xcdef89ab | 0;
export const CR_PG = 1;
export const CR_SER = 2;
export const CR_STRT = 1 << 16;
export const CR_LOCK = 1 << 31;

export const SECTOR_BYTES = 0x4000;
/** Espruino's Storage is sectors 1 to 3. Changing any other sector is taken for a fault. */
export const STORAGE_START = SECTOR_BYTES;
export const STORAGE_BYTES = 3 * SECTOR_BYTES;

/** The datasheet's typical times. The core stalls for both, since it runs from the same flash. */
export const ERASE_CYCLES = 250 * CYCLES_PER_MS;
export const PROGRAM_CYCLES = 16 * CYCLES_PER_US;

export interface FlashOperation {
  kind: "erase" | "program";
  /** Where the sector or the word starts, counted from the start of Storage. */
  offset: number;
  /** The word that is programmed, unsigned. An erase gives all ones. */
  value: number;
}

/**
 * How much of an operation is done. A torn one changes a random half of the bits that it should.
 */
export type Outcome = "whole" | "torn" | "none";

export interface FlashConfig {
  /** The whole flash, from address 0. */
  words: Int32Array;
  noise: Noise;
  stall(cycles: number): void;
  /** Told of each operation as it starts. */
  begin(operation: FlashOperation): Outcome;
}

/** The flash interface: its lock, its wait states, erasing and programming. */
export class FlashInterface extends Peripheral {
  /** The wait states of a read that misses the caches. */
  latency = 0;

  constructor(private readonly config: FlashConfig) {
    super();
    this.set(FLASH_CR, CR_LOCK);
  }

  override write(offset: number, value: number, mask?: number): void {
    if (offset === FLASH_SR || (offset === FLASH_CR && this.has(FLASH_CR, CR_LOCK))) return;
    if (offset === FLASH_KEYR && this.get(FLASH_KEYR) === KEY1 && value === KEY2) {
      this.clear(FLASH_CR, CR_LOCK);
    }
    super.write(offset, value, mask);
    this.latency = this.get(FLASH_ACR) & 15;
    if (this.has(FLASH_CR, CR_STRT) && this.has(FLASH_CR, CR_SER)) {
      this.clear(FLASH_CR, CR_STRT);
      this.erase((this.get(FLASH_CR) >> 3) & 15);
    }
  }

  /** A write to the flash itself, which can only clear bits. `mask` is as in `write`. */
  program(address: number, value: number, mask = -1): void {
    const offset = address - STORAGE_START;
    if (this.has(FLASH_CR, CR_LOCK) || !this.has(FLASH_CR, CR_PG)) {
      throw new BusError(`Write to the flash at ${hex(address)} while it is not being programmed`);
    }
    if (offset < 0 || offset >= STORAGE_BYTES) {
      throw new BusError(`Write to the flash at ${hex(address)}, outside Storage`);
    }
    const word = value | ~mask;
    const outcome = this.config.begin({ kind: "program", offset, value: word >>> 0 });
    this.config.words[address >> 2] &= word | ~this.bitsReached(outcome);
    this.config.stall(PROGRAM_CYCLES);
  }

  private erase(sector: number): void {
    const offset = sector * SECTOR_BYTES - STORAGE_START;
    if (offset < 0 || offset >= STORAGE_BYTES) {
      throw new BusError(`Erase of the flash's sector ${sector}, outside Storage`);
    }
    const outcome = this.config.begin({ kind: "erase", offset, value: 0xffffffff });
    const first = (sector * SECTOR_BYTES) / 4;
    for (let n = 0; n < SECTOR_BYTES / 4; n++)
      this.config.words[first + n] |= this.bitsReached(outcome);
    this.config.stall(ERASE_CYCLES);
  }

  private bitsReached(outcome: Outcome): number {
    if (outcome === "torn") return this.config.noise.next();
    return outcome === "whole" ? -1 : 0;
  }
}
