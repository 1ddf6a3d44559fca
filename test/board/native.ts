/** `E.nativeCall` on the project's Thumb core, with the functions that Espruino exports to it. */
import { BusError, Fault, type ThumbCore } from "../../lib/espruino/emulator/thumb/core.ts";
import { Addresses, type Region } from "./addresses.ts";
import { Misuse } from "./faults.ts";
import type { FlashMap } from "./flash-map.ts";
import { type NativeCore, nativeCoreFor, RUBBISH } from "./native-core.ts";
import { unpack } from "./unpack.ts";

const FIRST_VARIABLE = 0x3000_0000;

const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);

/** Native code may touch its one buffer and its own stack frames, and must unlock all that it makes. */
export class NativeCalls {
  readonly addresses: Addresses;
  private core?: NativeCore;
  /** The core was chosen for these. */
  private mapped?: Region[];
  private depth = 0;
  private readonly variables = new Map<number, { value: unknown; locks: number }>();
  private nextVariable = FIRST_VARIABLE;
  private pinnedCount = 0;
  private thrown?: { error: unknown };

  constructor(flash?: FlashMap) {
    this.addresses = new Addresses(flash);
  }

  reset(): void {
    this.addresses.reset();
    this.variables.clear();
    this.pinnedCount = 0;
  }

  /** These join `E`. */
  builtIns() {
    return {
      ...this.addresses.builtIns(),
      nativeCall: (address: number, signature: string, code?: string) => {
        const [result, ...parameters] = signature.match(/\w+/g);
        if (!(address & 1) || parameters.length > 4) throw new Misuse(`nativeCall ${signature}`);
        const { latestText } = this.addresses;
        const packed = code ?? (latestText?.start === address - 1 && latestText.text);
        if (packed) return (to) => unpack(this.addresses, packed, to);
        return (...given) => {
          const word = this.call(address, parameters, given);
          return result === "void" ? undefined : result === "bool" ? !!(word & 0xff) : word;
        };
      },
    };
  }

  private call(address: number, parameters: string[], given: unknown[]): number {
    const buffer = this.addresses.regionAt(address);
    if (!buffer) throw new Misuse("Native code is called where its buffer no longer is");
    const { regions } = this.addresses;
    // The buffer is the last thing whose address is asked for. Code in RAM lies just before it.
    if (this.mapped !== regions) this.core = nativeCoreFor(regions.at(-2), buffer);
    this.mapped = regions;
    const words = parameters.map((type, i) => (type === "int" ? +given[i] : this.lock(given[i])));
    let result: number;
    this.depth++;
    try {
      result = this.core.call(address, words, buffer.bytes, this.runExport);
    } catch (error) {
      throw error instanceof Fault ? new Misuse(`Native code: ${error.message}`) : error;
    } finally {
      this.depth--;
    }
    for (let i = 0; i < words.length; i++) if (parameters[i] !== "int") this.unlock(words[i]);
    if (!this.depth && this.variables.size > this.pinnedCount) {
      throw new Misuse("Native code has left a variable locked");
    }
    const { thrown } = this;
    this.thrown = undefined;
    if (thrown) throw thrown.error;
    return result;
  }

  private lock(value: unknown): number {
    if (value === undefined) return 0;
    this.nextVariable = FIRST_VARIABLE + ((this.nextVariable + 16) & 0xfffffff);
    this.variables.set(this.nextVariable, { value, locks: 1 });
    return this.nextVariable;
  }

  private variable(address: number) {
    const variable = this.variables.get(address);
    if (!variable) throw new BusError("Use of a variable that is not locked");
    return variable;
  }

  private unlock(address: number): void {
    if (address && --this.variable(address).locks === 0) this.variables.delete(address);
  }

  /** Once something has thrown, Espruino runs no more JavaScript until that is caught. */
  private callFunction(core: ThumbCore): number {
    const [callee, name, self, isParsing] = core.registers;
    if (name || self || isParsing) throw new BusError("jspeFunctionCall is misused");
    const [count, list] = [core.read(core.sp, 4), core.read(core.sp + 4, 4)];
    const given = [];
    for (let i = 0; i < count; i++) given.push(this.variable(core.read(list + 4 * i, 4)).value);
    const target = this.variable(callee).value as (...values) => unknown;
    try {
      return this.thrown ? 0 : this.lock(target(...given));
    } catch (error) {
      this.thrown = { error };
      return 0;
    }
  }

  private readonly runExport = (name: string, core: ThumbCore): void => {
    const { registers } = core;
    if (core.sp % 8) throw new BusError(`${name} is called with the stack out of line`);
    let [low, high] = [RUBBISH, RUBBISH];
    if (name === "jsvLockAgainSafe") {
      this.variable(registers[0]).locks++;
      this.addresses.lock(this.variable(registers[0]).value);
      this.pinnedCount++;
    } else if (name === "jsvGetFloat") {
      double[0] = Number(this.variable(registers[0]).value);
      [low, high] = [doubleWords[0], doubleWords[1]];
    } else if (name === "jsvUnLock") this.unlock(registers[0]);
    else if (name === "jsvNewFromInteger") low = this.lock(registers[0]);
    else if (name === "jspeFunctionCall") low = this.callFunction(core);
    else throw new BusError(`The virtual board has no ${name}`);
    registers[0] = low;
    registers[1] = high;
    registers[2] = registers[3] = registers[12] = RUBBISH;
  };
}
