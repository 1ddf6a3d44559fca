/** Espruino's variables and the game's native memory, read straight from an emulated Pico's RAM. */
import { readFileSync } from "node:fs";
import { fromBase64 } from "../../lib/common/bytes.ts";
import type { Firmware } from "../../lib/compiler/firmware.ts";
import type { Pico } from "../../lib/emulator/pico.ts";
import { PicoLink } from "../../lib/emulator/pico-link.ts";
import { FRESH_LINE } from "../../lib/flash/handshake.ts";
import { studyEspruino } from "../bench/install.ts";
import { nativeAddressIn } from "../bench/native-address.ts";
import type { Espruino } from "../bench/watched-pico.ts";
import { firmwareFor } from "../support/firmware.ts";

/** A variable ends in 16 bits of flags, four of which count its locks: see Espruino's jsvar.h. */
const FLAG_BYTES = 2;
const ONE_LOCK = 1 << 10;
const MOST_LOCKS = 15;
const TYPING_MS = 100;

/** Plugs USB in for as long as it takes to type a statement. */
export function typeAt(pico: Pico, statement: string): void {
  new PicoLink(pico).write(`${FRESH_LINE}${statement}\n`);
  pico.run(TYPING_MS);
  pico.unplugUsb();
}

export class PicoMemory {
  private constructor(
    private readonly pico: Pico,
    private readonly espruino: Espruino,
    readonly firmware: Firmware,
  ) {}

  static async of(pico: Pico, image: string, file = {}): Promise<PicoMemory> {
    return new PicoMemory(pico, await studyEspruino(readFileSync(image)), await firmwareFor(file));
  }

  get nativeAddress(): number {
    return nativeAddressIn(this.pico.core, this.firmware);
  }

  /** A live view of the native memory, up to the end of its code. */
  get nativeBytes(): Buffer {
    const { ram, ramStart } = this.pico.core;
    const { length } = fromBase64(this.firmware.nativeCheck.codeBase64);
    return Buffer.from(ram.buffer, ram.byteOffset + this.nativeAddress - ramStart, length);
  }

  /** This is since the last reset. */
  get leastStackBytes(): number {
    return this.pico.core.lowestSp - this.espruino.pool.stackEnd;
  }

  /** What is in use once the garbage is collected and the board is idle. The board is not affected. */
  census(): { variables: number; locks: number } {
    const { pico, espruino } = this;
    const before = pico.snapshot();
    typeAt(pico, "process.memory()");
    pico.runUntil(() => pico.isAsleep, 1000);
    let locks = 0;
    const variables = espruino.countVariables(pico.core, (address) => {
      locks += Math.floor(pico.core.read(this.flagsOf(address), 2) / ONE_LOCK) & MOST_LOCKS;
    });
    pico.restore(before);
    return { variables, locks };
  }

  /** Takes back the lock on each variable whose address native code holds, and says how many. */
  unpin(): number {
    const { core } = this.pico;
    const variables = new Set<number>();
    this.espruino.countVariables(core, (address) => variables.add(address));
    const bytes = this.nativeBytes;
    let count = 0;
    for (let at = 0; at < this.firmware.nativeFunctions()[0].address - 4; at += 4) {
      if (!variables.has(bytes.readUInt32LE(at))) continue;
      const flags = this.flagsOf(bytes.readUInt32LE(at));
      core.write(flags, 2, core.read(flags, 2) - ONE_LOCK);
      count++;
    }
    return count;
  }

  private flagsOf(variable: number): number {
    return variable + this.espruino.pool.blockBytes - FLAG_BYTES;
  }
}
