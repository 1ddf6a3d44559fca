/** Translates a program's own machine code too, which lies in flash that may be rewritten. */
import type { Shortcut } from "../thumb/execute.ts";
import type { Processor } from "../thumb/processor.ts";
import type { Arena } from "./arena.ts";
import type { SharedParts } from "./machine.ts";
import { Translations, translationsOfProgram } from "./translations.ts";
import { type FlashTiming, Translator } from "./translator.ts";

/** The old program runs between the writes of a new one, so a change is not taken up at once. */
const VISITS_TO_SETTLE = 2000;

export class Translators implements Shortcut {
  romLine = -1;
  private visitsSinceChange = 0;
  private readonly program: Translator;
  private readonly bytes: Uint8Array;

  /** The program lies between the address `start` and the end of the flash. */
  constructor(
    private readonly firmware: Translator,
    arena: Arena,
    cpu: Processor,
    parts: Required<SharedParts>,
    timing: FlashTiming,
    private readonly start: number,
  ) {
    const bytes = parts.flash.bytes.subarray(start - parts.flash.alias);
    const fetch = (address: number): number =>
      bytes[address - start] | (bytes[address - start + 1] << 8);
    const rom = { start, size: bytes.length, writable: { fetch } };
    this.program = new Translator(cpu, arena, { ...parts, rom }, new Translations(0), timing);
    this.bytes = bytes;
  }

  /** This must be called whenever those bytes may change. */
  noteChange(): void {
    this.visitsSinceChange = 0;
  }

  run(pc: number, romLine: number): number {
    if ((pc - this.start) >>> 0 >= this.bytes.length) {
      const next = this.firmware.run(pc, romLine);
      this.romLine = this.firmware.romLine;
      return next;
    }
    this.romLine = -1;
    if (this.visitsSinceChange === VISITS_TO_SETTLE) return this.program.run(pc, -1);
    if (++this.visitsSinceChange === VISITS_TO_SETTLE)
      this.program.use(translationsOfProgram(this.bytes));
    return pc;
  }
}
