/**
 * The Thumb core that runs one program's native code. Boards with the same code share it, so that
 * its busy parts are translated only once. Each call therefore brings its board's buffer along.
 */
import { createHash } from "node:crypto";
import { BusError, ThumbCore } from "../../lib/espruino/emulator/thumb/core.ts";
import { REGISTER_COUNT } from "../../lib/espruino/emulator/thumb/processor.ts";
import { Arena } from "../../lib/espruino/emulator/translator/arena.ts";
import { Translations } from "../../lib/espruino/emulator/translator/translations.ts";
import { Translator } from "../../lib/espruino/emulator/translator/translator.ts";
import { keepLatest } from "../support/keep-latest.cjs";
import type { Region } from "./addresses.ts";
import { Misuse } from "./faults.ts";

export const EXPORTS_ADDRESS = 0x0805_0000;
const FUNCTIONS_ADDRESS = 0x0804_0000;
/** This is far less than a Pico has, so that a deep chain of calls shows. */
const STACK_BYTES = 2048;
/** A push writes this far below SP at most, before it moves it. */
const PUSH_BYTES = 36;
const MOST_CYCLES = 20_000_000;
const MOST_CORES_KEPT = 16;
const BX_LR = 0x4770;
/** What C may leave in the registers that it does not have to keep. */
export const RUBBISH = 0x5a5a5a5a;
const KEPT_REGISTERS = [4, 5, 6, 7, 8, 9, 10, 11];

/** In the order of `exportPtrs`, in Espruino's src/jswrap_process.c. */
const EXPORTED = `jsvLockAgainSafe jsvUnLock jsvSkipName jsvMathsOp jsvNewWithFlags jsvNewFromFloat
  jsvNewFromInteger jsvNewFromString jsvNewFromBool jsvGetFloat jsvGetInteger jsvGetBool
  jsvReplaceWith jspeFunctionCall`.split(/\s+/);

type RunExport = (name: string, core: ThumbCore) => void;

const roundedUp = (size: number) => (size + 15) & ~15;

/**
 * The stack lies just after the buffer. The interpreter, which has each instruction's first few
 * hundred turns, refuses the part of it below SP. Translated code refuses only what is outside both.
 */
export class NativeCore {
  private readonly core: ThumbCore;
  private readonly buffer: Uint8Array;
  private readonly stack: Int32Array;
  private readonly stackStart: number;
  private caller?: { buffer: Uint8Array; runExport: RunExport };

  constructor(
    private readonly code: Region,
    { start, bytes: { length } }: Region,
  ) {
    const arena = new Arena();
    const registers = arena.take(Int32Array, REGISTER_COUNT);
    const stackOffset = roundedUp(length);
    const bytes = arena.take(Uint8Array, stackOffset + STACK_BYTES);
    this.buffer = bytes.subarray(0, length);
    this.stack = new Int32Array(bytes.buffer, bytes.byteOffset + stackOffset, STACK_BYTES / 4);
    this.stackStart = start + stackOffset;

    const rom = { start: code.start & ~15, size: roundedUp((code.start & 15) + code.bytes.length) };
    const bus = {
      read: (address, size) => this.read(address, size),
      write: (address, size, value) => {
        this.stack[this.stackIndex(address, size, PUSH_BYTES)] = value;
      },
      fetch: (address) => this.fetch(address),
    };
    this.core = new ThumbCore({ registers, rom, bus, ram: { start, bytes: this.buffer } });
    this.core.sp = this.stackStart + STACK_BYTES;
    const shared = { registers, rom, ram: { start, bytes } };
    this.core.shortcut = new Translator(this.core, arena, shared, new Translations(rom.size));
  }

  /** The JavaScript that an export runs may call this again. */
  call(address: number, words: number[], buffer: Uint8Array, runExport: RunExport): number {
    const { core, caller } = this;
    const { registers, sp } = core;
    const outerRegisters = caller && registers.slice();
    this.caller = { buffer, runExport };
    this.buffer.set(buffer);
    core.lowestSp = sp;
    for (const n of KEPT_REGISTERS) registers[n] = RUBBISH + n;
    try {
      const result = core.call(address, words, MOST_CYCLES);
      const isKept = KEPT_REGISTERS.every((n) => registers[n] === RUBBISH + n);
      if (!isKept || core.sp !== sp) throw new Misuse("Native code has changed C's registers");
      if (core.lowestSp < this.stackStart) throw new Misuse("Native code has overrun its stack");
      return result;
    } finally {
      buffer.set(this.buffer);
      this.caller = caller;
      if (caller) registers.set(outerRegisters);
      core.sp = sp;
      core.hasReturnedToHost = false;
    }
  }

  private stackIndex(address: number, size: number, slack: number): number {
    const offset = address - this.stackStart;
    if (size !== 4 || offset < 0 || offset >= STACK_BYTES || address < this.core.sp - slack) {
      throw new BusError(`An access at 0x${address.toString(16)}, outside the buffer and stack`);
    }
    return offset >> 2;
  }

  private read(address: number, size: number): number {
    const place = address - EXPORTS_ADDRESS;
    if (place >= 0 && place < 4 * EXPORTED.length) return FUNCTIONS_ADDRESS + place + 1;
    return this.stack[this.stackIndex(address, size, 0)];
  }

  private fetch(address: number): number {
    const { start, bytes } = this.code;
    const offset = address - start;
    if (offset >= 0 && offset < bytes.length) return bytes[offset] | (bytes[offset + 1] << 8);
    const name = EXPORTED[(address - FUNCTIONS_ADDRESS) / 4];
    if (!name) throw new BusError(`A jump to 0x${address.toString(16)}`);
    const { buffer, runExport } = this.caller;
    const runsJavaScript = name === "jspeFunctionCall";
    if (runsJavaScript) buffer.set(this.buffer);
    runExport(name, this.core);
    if (runsJavaScript) this.buffer.set(buffer);
    return BX_LR;
  }
}

const keptCore = keepLatest(MOST_CORES_KEPT);

export function nativeCoreFor(code: Region | undefined, buffer: Region): NativeCore {
  const { start, bytes } = code ?? { start: 0, bytes: new Uint8Array(0) };
  const hash = createHash("sha1").update(bytes).digest("hex");
  const key = [hash, start, buffer.start, buffer.bytes.length].join();
  return keptCore(key, () => new NativeCore({ start, bytes: bytes.slice() }, buffer));
}
