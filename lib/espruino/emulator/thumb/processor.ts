/** The state of a Cortex-M4, its way to memory, and how it enters and leaves an exception. */
import { Fault, hex } from "./fault.ts";

export type AccessSize = 1 | 2 | 4;

/** Addresses are unsigned. To refuse an access, throw a `BusError`. */
export interface Bus {
  /** Only the low `size` bytes of the result are used. */
  read(address: number, size: AccessSize): number;
  /** For how many cycles an address that was just read gives the same, if nothing else is touched. */
  steadyCycles?(address: number): number;
  /** The value is unsigned, and fits in `size` bytes. */
  write(address: number, size: AccessSize, value: number): void;
  /** Reads a halfword of code. Without it, code is read as data is. */
  fetch?(address: number): number;
  /** The cycles lost when the code in `rom` moves on to another line of 16 bytes. */
  waitStates?(address: number): number;
}

export interface CoreOptions {
  bus: Bus;
  /** Memory that the core uses directly, for speed. The bus sees no access to it. */
  ram?: { start: number; bytes: Uint8Array };
  /** Code that never changes, and so is fetched only once. Both numbers are multiples of 16. */
  rom?: { start: number; size: number };
  /** Where to keep the registers, if something else is to share them. */
  registers?: Int32Array;
}

export const SP = 13;
export const LR = 14;
export const PC = 15;
/** A register of the emulator's own, which always reads 0. */
export const ZERO = 16;
/** Another, which takes the result of a comparison. */
export const DISCARD = 17;
export const REGISTER_COUNT = 18;

/** A branch to this ends `call`. It is also what a real core has in LR after a reset. */
export const RETURN_TO_HOST = -1;
const RETURN_TO_HANDLER = 0xfffffff1 | 0;
const RETURN_TO_THREAD = 0xfffffff9 | 0;

const STACKED_REGISTERS = [0, 1, 2, 3, 12, LR];
const FRAME_BYTES = 32;
const ENTRY_CYCLES = 12;
const RETURN_CYCLES = 8;

export class Processor {
  /** R0 to R15 as signed numbers. R15 is the address of the current instruction plus 4. */
  readonly registers: Int32Array;
  /** S0 to S31, as bits. */
  readonly fpuRegisters = new Int32Array(32);
  /** N, Z, C and V, in bits 3 to 0. */
  flags = 0;
  /** The four GE flags of the SIMD instructions. */
  ge = 0;
  itState = 0;
  primask = false;
  /** The numbers of the exceptions being handled, the innermost last. */
  activeExceptions: number[] = [];
  /** Whether a WFI has run since the owner last cleared this. */
  isSleeping = false;
  /**
   * The owner sets this while PRIMASK holds an interrupt back, so that clearing it ends the run.
   */
  isInterruptWaiting = false;
  hasReturnedToHost = false;
  /** The lowest that SP has been. In the ROM, it is sampled only once in each line. */
  lowestSp = 2 ** 32;
  /** Called before each instruction, with its address. */
  onInstruction: ((pc: number) => void) | undefined = undefined;

  // A run counts in small integers, which are quicker than the totals that they are added to.
  cyclesLeft = 0;
  instructionsInRun = 0;
  protected endCycle = 0;
  protected instructionsBeforeRun = 0;
  /** The value of `instructionsInRun` at the last load: the next instruction's load overlaps it. */
  lastLoad = -1;

  readonly bus: Bus;
  readonly ram: DataView;
  readonly ramStart: number;
  /** Any access that starts at an offset below this one lies within `ram`. */
  readonly ramSafeSize: number;
  private readonly ramSize: number;
  /** S0 to S15 of each interrupted context. A real core keeps them on the stack. */
  private interruptedFpu: number[] = [];

  constructor({ bus, ram = { start: 0, bytes: new Uint8Array(0) }, registers }: CoreOptions) {
    this.registers = registers ?? new Int32Array(REGISTER_COUNT);
    this.bus = bus;
    this.ram = new DataView(ram.bytes.buffer, ram.bytes.byteOffset, ram.bytes.length);
    this.ramStart = ram.start | 0;
    this.ramSize = ram.bytes.length;
    this.ramSafeSize = Math.max(0, ram.bytes.length - 3);
    this.pc = 0;
  }

  /** The address of the instruction that is running or, between runs, of the next one. */
  get pc(): number {
    return (this.registers[PC] - 4) >>> 0;
  }

  set pc(address: number) {
    this.registers[PC] = (address & ~1) + 4;
  }

  get sp(): number {
    return this.registers[SP] >>> 0;
  }

  set sp(address: number) {
    this.registers[SP] = address;
  }

  /** The time, in cycles of the core's clock. */
  get cycles(): number {
    return this.endCycle - this.cyclesLeft;
  }

  /** How many instructions have run, with those that an IT block skipped. */
  get instructions(): number {
    return this.instructionsBeforeRun + this.instructionsInRun;
  }

  /** Puts the core as a reset does. Its counts of cycles and instructions go on. */
  reset(sp: number, pc: number): void {
    this.registers.fill(0);
    this.fpuRegisters.fill(0);
    this.registers[LR] = RETURN_TO_HOST;
    this.sp = sp;
    this.pc = pc;
    this.lowestSp = this.sp;
    this.flags = this.ge = this.itState = 0;
    this.primask = this.isSleeping = false;
    this.activeExceptions = [];
    this.interruptedFpu = [];
  }

  /** Ends the run once the current instruction is done. */
  stop(): void {
    this.endCycle -= this.cyclesLeft;
    this.cyclesLeft = 0;
  }

  /** Lets time pass in which the core does nothing. It ends any run. */
  stall(cycles: number): void {
    this.stop();
    this.endCycle += cycles;
  }

  fault(reason: string): never {
    throw new Fault(reason, this.pc);
  }

  undefinedInstruction(encoding: number): never {
    this.fault(`Undefined instruction ${hex(encoding, encoding >>> 16 ? 8 : 4)}`);
  }

  /** Gives a word as a signed number, and anything smaller as an unsigned one. */
  read(address: number, size: AccessSize): number {
    const offset = (address - this.ramStart) | 0;
    if (offset < 0 || offset > this.ramSize - size) {
      return this.bus.read(address >>> 0, size) & (-1 >>> (32 - 8 * size));
    }
    if (size === 4) return this.ram.getInt32(offset, true);
    return size === 2 ? this.ram.getUint16(offset, true) : this.ram.getUint8(offset);
  }

  write(address: number, size: AccessSize, value: number): void {
    const offset = (address - this.ramStart) | 0;
    if (offset < 0 || offset > this.ramSize - size) {
      this.bus.write(address >>> 0, size, (value & (-1 >>> (32 - 8 * size))) >>> 0);
    } else if (size === 4) this.ram.setInt32(offset, value, true);
    else if (size === 2) this.ram.setInt16(offset, value, true);
    else this.ram.setInt8(offset, value);
  }

  fetch(address: number): number {
    const offset = (address - this.ramStart) | 0;
    if (offset >= 0 && offset < this.ramSize - 1) return this.ram.getUint16(offset, true);
    return this.bus.fetch ? this.bus.fetch(address >>> 0) : this.read(address, 2);
  }

  /** Instructions that move several words need an address that is a multiple of 4. */
  requireAligned(address: number): void {
    if (address & 3) this.fault(`Unaligned access to ${hex(address)}`);
  }

  /** Loads the registers whose bits are set in `list`, and returns the last value. */
  loadMultiple(address: number, list: number): number {
    const { registers, ram, ramStart, ramSafeSize } = this;
    if (address & 3) this.requireAligned(address);
    let value = 0;
    for (let left = list, at = address; left !== 0; left &= left - 1, at = (at + 4) | 0) {
      const offset = (at - ramStart) | 0;
      value = offset >= 0 && offset < ramSafeSize ? ram.getInt32(offset, true) : this.read(at, 4);
      const register = 31 - Math.clz32(left & -left);
      if (register !== PC) registers[register] = value;
    }
    return value;
  }

  storeMultiple(address: number, list: number): void {
    const { registers, ram, ramStart, ramSafeSize } = this;
    if (address & 3) this.requireAligned(address);
    for (let left = list, at = address; left !== 0; left &= left - 1, at = (at + 4) | 0) {
      const offset = (at - ramStart) | 0;
      const value = registers[31 - Math.clz32(left & -left)];
      if (offset >= 0 && offset < ramSafeSize) ram.setInt32(offset, value, true);
      else this.write(at, 4, value);
    }
  }

  /**
   * Where a BX, a BLX or a load of PC goes: its target has the Thumb bit, or is a special return.
   */
  exchange(target: number): number {
    this.cyclesLeft -= 2;
    if (target >> 5 === -1) return this.returnSpecially(target);
    if (!(target & 1)) this.fault(`Branch to ${hex(target)}, which lacks the Thumb bit`);
    return target & ~1;
  }

  /** Stacks the context and moves to an exception's handler. Call it between runs. */
  enterException(exception: number, handler: number): void {
    const { registers, itState } = this;
    const padding = registers[SP] & 4;
    const xpsr =
      (this.flags << 28) |
      ((itState & 3) << 25) |
      (1 << 24) |
      (this.ge << 16) |
      ((itState >> 2) << 10) |
      (padding << 7);
    registers[SP] -= FRAME_BYTES + padding;
    const frame = [...STACKED_REGISTERS.map((n) => registers[n]), this.pc, xpsr];
    for (let n = 0; n < frame.length; n++) this.write(registers[SP] + 4 * n, 4, frame[n]);
    for (let n = 0; n < 16; n++) this.interruptedFpu.push(this.fpuRegisters[n]);
    registers[LR] = this.activeExceptions.length ? RETURN_TO_HANDLER : RETURN_TO_THREAD;
    this.activeExceptions.push(exception);
    this.itState = 0;
    this.pc = handler;
    this.stall(ENTRY_CYCLES);
  }

  private returnSpecially(target: number): number {
    this.stop();
    if (target === RETURN_TO_HOST) {
      this.hasReturnedToHost = true;
      return target & ~1;
    }
    if (this.activeExceptions.pop() === undefined) this.fault("Return from no exception");
    const { registers } = this;
    const frame = registers[SP];
    STACKED_REGISTERS.forEach((register, n) => {
      registers[register] = this.read(frame + 4 * n, 4);
    });
    const xpsr = this.read(frame + 28, 4);
    registers[SP] += FRAME_BYTES + ((xpsr >> 7) & 4);
    this.flags = xpsr >>> 28;
    this.ge = (xpsr >> 16) & 15;
    this.itState = ((xpsr >> 25) & 3) | (((xpsr >> 10) & 63) << 2);
    this.fpuRegisters.set(this.interruptedFpu.splice(-16));
    this.stall(RETURN_CYCLES);
    return this.read(frame + 24, 4) & ~1;
  }
}
