/** What the peripherals share. Their registers and bits have the names of ST's manual, RM0368. */

/** The core's clock. Other speeds are not modelled. */
export const CORE_HZ = 84_000_000;
export const CYCLES_PER_MS = CORE_HZ / 1000;
export const CYCLES_PER_US = CYCLES_PER_MS / 1000;
export const NEVER = Number.POSITIVE_INFINITY;

export interface Clock {
  readonly cycles: number;
}

/** A block of registers. One that a subclass does not name just holds what was written to it. */
export class Peripheral {
  private readonly registers: Int32Array;

  constructor(bytes = 0x400) {
    this.registers = new Int32Array(bytes / 4);
  }

  /** Reads the word at an offset that is a multiple of 4. */
  read(offset: number): number {
    return this.get(offset);
  }

  /** For how many cycles a register that was just read stays as it is, if left alone. */
  steadyCycles(_offset: number): number {
    return 0;
  }

  /** `mask` marks the bytes of the word that are written. The rest of `value` is zero. */
  write(offset: number, value: number, mask = -1): void {
    this.set(offset, (this.get(offset) & ~mask) | value);
  }

  protected get(offset: number): number {
    return this.registers[offset >> 2];
  }

  protected set(offset: number, value: number): void {
    this.registers[offset >> 2] = value;
  }

  protected has(offset: number, mask: number): boolean {
    return (this.get(offset) & mask) !== 0;
  }

  protected raise(offset: number, mask: number): void {
    this.registers[offset >> 2] |= mask;
  }

  protected clear(offset: number, mask: number): void {
    this.registers[offset >> 2] &= ~mask;
  }
}
