/** Chooses what to translate, and keeps it for every chip that has the same ROM. */
import { engine } from "./engine.ts";
import { type Code, moduleOf } from "./wasm.ts";

/**
 * A module is slow to make, so none is made until some address is hot. It then takes in every
 * address that is warm.
 */
const WARM_VISITS = 600;
const HOT_VISITS = 6000;
/** A place in the table has to fit in 16 bits. */
const TABLE_PLACES = 0x10000;

export interface Batch {
  module: object;
  /** Where its stretches start, in halfwords from the start of the ROM. */
  halfwords: number[];
  /** Its functions' first place in the table. */
  firstIndex: number;
}

export class Translations {
  readonly batches: Batch[] = [];
  private readonly visits: Uint16Array;
  private warm: number[] = [];
  /** Place 0 stands for no stretch. */
  private placesUsed = 1;

  constructor(romBytes: number) {
    this.visits = new Uint16Array(romBytes / 2);
  }

  /** Counts a visit to code that is not translated, and says whether a batch is now due. */
  countVisit(halfword: number): boolean {
    const visits = ++this.visits[halfword];
    if (visits === WARM_VISITS) this.warm.push(halfword);
    return visits === HOT_VISITS && this.placesUsed + this.warm.length < TABLE_PLACES;
  }

  addBatch(translate: (halfwords: number[]) => Code[]): void {
    const { warm: halfwords, placesUsed: firstIndex } = this;
    const functions = translate(halfwords);
    const module = new engine.Module(moduleOf(functions, firstIndex));
    this.batches.push({ module, halfwords, firstIndex });
    this.placesUsed += functions.length;
    this.warm = [];
  }
}

/** The function finds the translations of some bytes, which start and end at a whole word. */
function keeping(most: number): (rom: Uint8Array) => Translations {
  let kept: { words: Int32Array; translations: Translations }[] = [];
  return (rom) => {
    const words = new Int32Array(rom.buffer, rom.byteOffset, rom.length / 4);
    const found = kept.find((other) => areSame(other.words, words)) ?? {
      words: words.slice(),
      translations: new Translations(rom.length),
    };
    kept = [found, ...kept.filter((other) => other !== found)].slice(0, most);
    return found.translations;
  };
}

export const translationsOfFirmware = keeping(2);
export const translationsOfProgram = keeping(4);

function areSame(some: Int32Array, others: Int32Array): boolean {
  let n = 0;
  while (n < some.length && some[n] === others[n]) n++;
  return n === some.length && n === others.length;
}
