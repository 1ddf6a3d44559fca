import { decode16 } from "./decode16.ts";
import { decode32 } from "./decode32.ts";
import { type DecodedCode, Op } from "./execute.ts";
import { type Instruction, pack } from "./instruction.ts";
import type { Processor } from "./processor.ts";

/** How many halfwords of code outside the ROM can be held decoded at once. */
const CHECKED_HALFWORDS = 0x4000;
const FIRST_WIDE = 0xe800;

/** A wide instruction's encoding has its first halfword on top. */
export function fetchEncoding(cpu: Pick<Processor, "fetch">, pc: number): number {
  const first = cpu.fetch(pc);
  return first < FIRST_WIDE ? first : (first << 16) | cpu.fetch(pc + 2);
}

export function isWide(encoding: number): boolean {
  return encoding < 0;
}

export function decode(encoding: number): Instruction {
  const decoded = isWide(encoding) ? decode32(encoding) : decode16(encoding);
  return decoded ?? { op: Op.Undefined, immediate: encoding };
}

/**
 * Decoded instructions. One in the ROM is decoded once. Any other is fetched each time that it
 * runs, and decoded again if it has changed, so code may be rewritten or moved by anyone.
 */
export class CodeCache implements DecodedCode {
  readonly slots: Int32Array;
  readonly romStart: number;
  readonly romSize: number;
  /** The encoding that each slot after the ROM's was decoded from. */
  private readonly encodings = new Int32Array(CHECKED_HALFWORDS);

  constructor(
    private readonly cpu: Processor,
    rom = { start: 0, size: 0 },
  ) {
    this.romStart = rom.start | 0;
    this.romSize = rom.size;
    this.slots = new Int32Array(rom.size + 2 * CHECKED_HALFWORDS);
  }

  decodeRom(pc: number): void {
    this.fill(pc - this.romStart, fetchEncoding(this.cpu, pc));
  }

  lookUp(pc: number): number {
    const encoding = fetchEncoding(this.cpu, pc);
    const index = (pc >> 1) & (CHECKED_HALFWORDS - 1);
    const slot = this.romSize + 2 * index;
    if (this.encodings[index] !== encoding || this.slots[slot] === 0) {
      this.encodings[index] = encoding;
      this.fill(slot, encoding);
    }
    return slot;
  }

  private fill(slot: number, encoding: number): void {
    const instruction = decode(encoding);
    this.slots[slot] = pack(instruction, isWide(encoding));
    this.slots[slot + 1] = instruction.immediate ?? 0;
  }
}
