/** The emulated chip as translated code sees it: each part of its state is a place in the arena. */
import { ZERO } from "../thumb/processor.ts";
import {
  add,
  addDoubles,
  and,
  type Code,
  callHost,
  double,
  doubleAtLeast,
  equal,
  give,
  int,
  Load,
  less,
  load,
  local,
  notBelow,
  Store,
  shiftLeft,
  shiftRight,
  store,
  subtract,
  subtractDoubles,
  type Variable,
  when,
  wordAt,
} from "./wasm.ts";

/** The words of the processor's state that are copied in before translated code runs, and out after. */
export const enum Word {
  CyclesLeft,
  Instructions,
  LastLoad,
  RomLine,
  ItState,
  LowestSp,
  Ge,
  Primask,
  IsInterruptWaiting,
  WaitStates,
  /** For a read of a peripheral: the cycles that `CyclesLeft` has yet to lose, and the value. */
  CyclesInStretch,
  PeripheralValue,
  /** A read of this address gives that value again, for as long as more than so many cycles are left. */
  SteadyAddress,
  SteadyAbove,
  // The flags are kept in the form that costs an instruction least.
  /** N is its top bit. */
  Sign,
  /** Z is set when it is 0. */
  NonZero,
  /** C, as 0 or 1. */
  Carry,
  /** V is its top bit. */
  Overflow,
  Count,
}

/** What translated code needs of a cache in front of the flash: see `FlashCache`. */
export interface SharedCache {
  readonly lines: number;
  readonly loads: Float64Array;
  readonly loadedAs: Float64Array;
}

/** It is at address 0, and again where the bit of `alias` is set. */
export interface SharedFlash {
  alias: number;
  bytes: Uint8Array;
  codeCache: SharedCache;
  dataCache: SharedCache;
}

/** Every array is in the arena. */
export interface SharedParts {
  registers: Int32Array;
  ram: { start: number; bytes: Uint8Array };
  /**
   * The code to translate. If it is `writable`, the interpreter fetches each halfword whenever it
   * runs, and pays for that: this `fetch` costs nothing.
   */
  rom: { start: number; size: number; writable?: { fetch(address: number): number } };
  /** Without it, code costs no wait states, and only the bus reads outside RAM. */
  flash?: SharedFlash;
}

export class Machine {
  readonly peripheralValueAt: number;
  private readonly registers: Variable[];
  private readonly words: Variable[];

  constructor(
    readonly parts: SharedParts,
    words: Int32Array,
  ) {
    this.peripheralValueAt = words.byteOffset + 4 * Word.PeripheralValue;
    const places = (array: Int32Array): Variable[] =>
      Array.from(array, (_, n) => wordAt(array.byteOffset + 4 * n));
    this.registers = places(parts.registers);
    this.registers[ZERO].value = int(0);
    this.words = places(words);
  }

  register(number: number): Variable {
    return this.registers[number];
  }

  word(word: Word): Variable {
    return this.words[word];
  }

  spend(cycles: Code): Code {
    const left = this.word(Word.CyclesLeft);
    return left.set(subtract(left.value, cycles));
  }

  /** Costs the wait states, if a fixed address of the flash is missing from a cache. */
  passThrough(cache: "codeCache" | "dataCache", address: number): Code {
    const { flash } = this.parts;
    if (!flash) return [];
    return this.passLineThrough(flash[cache], int(8 * ((address & ~flash.alias) >> 4)));
  }

  /** The body of a function that gives where the data at an address outside RAM is, or else 0. */
  findData(): Code {
    const { flash } = this.parts;
    const [address, offset] = [0, 1].map(local);
    if (!flash) return give(callHost(address.value));
    const left = subtract(this.word(Word.CyclesLeft).value, this.word(Word.CyclesInStretch).value);
    const isSteady = and(
      equal(address.value, this.word(Word.SteadyAddress).value),
      less(this.word(Word.SteadyAbove).value, left),
    );
    return [
      offset.set(and(address.value, int(~flash.alias))),
      when(
        notBelow(offset.value, int(flash.bytes.length - 3)),
        when(isSteady, give(int(this.peripheralValueAt))),
        give(callHost(address.value)),
      ),
      this.passLineThrough(flash.dataCache, shiftLeft(shiftRight(offset.value, int(4)), int(3))),
      give(add(offset.value, int(flash.bytes.byteOffset))),
    ];
  }

  private passLineThrough({ lines, loads, loadedAs }: SharedCache, entry: Code): Code {
    const count = load(Load.double, loads.byteOffset);
    const age = subtractDoubles(count, load(Load.double, loadedAs.byteOffset, entry));
    return when(
      doubleAtLeast(age, double(lines)),
      store(Store.double, loads.byteOffset, addDoubles(count, double(1))),
      store(Store.double, loadedAs.byteOffset, count, entry),
      this.spend(this.word(Word.WaitStates).value),
    );
  }
}
