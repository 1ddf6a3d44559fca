/**
 * The one buffer that native code works in: words for the globals, constants and records, then the
 * tables, then the ways in from JavaScript, and last the arrays that start as zeroes, which need no
 * bytes in flash. Small arrays that have constant indexes come before the tables. The code itself lies elsewhere.
 */
import { UserError } from "../../../common/user-error.ts";
import type { Label } from "./assembler.ts";
import type { FunctionForm } from "./kinds.ts";
import { LENGTH_SHIFT, TYPE_SHIFT } from "./library.ts";
import type { Step, Word } from "./program.ts";
import { type Block, type StaticRecord, type Value, widthOf } from "./statics.ts";
import type { Unit } from "./unit.ts";
import { fixedElementOf, WordOrder } from "./word-order.ts";

/** The first word holds the address of Espruino's table of exported functions. So no record is 0. */
export const EXPORTS_WORD = 0;
/** The values that are held in place are the buffer, the code, the thrower, and then each call out. */
export const THROWER = 2;
const FIRST_CALL_OUT = 3;
export const callOutNumber = (pinned: number, argumentCount: number): number =>
  4 * pinned + argumentCount;

/** A load reaches 4 KB past its base, and an array's word has 16 bits for its address. */
const MOST_WORDS = 1021;
const REACH_BYTES = 4096;
const MOST_BYTES = 2 ** TYPE_SHIFT;
const MOST_ELEMENTS = 2 ** (32 - LENGTH_SHIFT) - 1;

/** JavaScript's typed arrays must start at a multiple of their width. */
const alignedFor = (address: number): number => Math.ceil(address / 4) * 4;

export class Memory {
  /** This word holds the address of the code, from which a function's word counts. */
  readonly codeWord: number;
  /** From this word on are the addresses of the JavaScript values that are held in place. */
  readonly firstPinned: number;
  readonly waysInAddress: number;
  readonly callOutNumbers = new Map<Label, number>();
  /** The types of the arrays that have a word, once `image` has written those. */
  readonly arrayTypes = new Set<number>();
  private readonly indexes = new Map<Word | StaticRecord, number>();
  private readonly fieldIndexes = new Map<string, number>();
  private readonly words: (Value | undefined)[] = [undefined];
  private readonly addresses = new Map<Block, number>();

  constructor(private readonly unit: Unit) {
    let pinnedCount = FIRST_CALL_OUT;
    for (const { label, kind } of unit.callOuts.values()) {
      const { length } = (kind.form as FunctionForm).parameters;
      this.callOutNumbers.set(label, callOutNumber(pinnedCount++, length));
    }
    const order = new WordOrder([...unit.routines.values()]);
    // Variables that are declared together tend to be used together.
    const globals = unit.tree.globals.flatMap((name) => unit.globals.get(name) ?? []);
    const words = [...globals, ...unit.constants.values()];
    const layouts = new Map<StaticRecord, string[]>();
    for (const family of unit.families()) {
      const fields = order.ofFields(
        [...unit.fields.keys()].filter((name) => family.some(({ fields }) => fields.has(name))),
      );
      for (const [index, name] of fields.entries()) this.fieldIndexes.set(name, index);
      for (const record of family) layouts.set(record, fields);
    }
    for (const owner of order.ofAll(words, [...layouts.keys()])) {
      if (!("is" in owner)) this.add(owner, [owner.start]);
      else
        this.add(
          owner,
          (layouts.get(owner) as string[]).map((name) => owner.fields.get(name)),
        );
    }
    this.codeWord = this.words.length;
    if (this.codeWord - 1 > MOST_WORDS)
      throw new NativeTooLarge(`${MOST_WORDS} variables and fields`);
    this.firstPinned = this.codeWord + 1;
    const near = order.nearBlocks();
    const tables = [...unit.blocks].filter(({ items }) => items);
    this.waysInAddress = this.place(4 * (this.firstPinned + pinnedCount), [...near, ...tables]);
  }

  has(record: StaticRecord): boolean {
    return this.indexes.has(record);
  }

  /** The number of a word or of a field. */
  indexOf(owner: Word | StaticRecord, field = ""): number {
    return (this.indexes.get(owner) as number) + (this.fieldIndexes.get(field) ?? 0);
  }

  /** A record is referred to by its place in the buffer. */
  wordOf(record: StaticRecord): number {
    return 4 * this.indexOf(record);
  }

  /** How many bytes into its record a field lies. */
  offsetOf(field: string): number {
    return 4 * (this.fieldIndexes.get(field) as number);
  }

  get tableEdges(): number[] {
    const tables = [...this.addresses].filter(([block]) => block.items);
    return [...tables.map(([, address]) => address), this.waysInAddress];
  }

  /** Where an element is, if the build knows that, and one instruction can read or write it. */
  nearAddressOf(element: Step): { address: number; isByte: boolean } | undefined {
    const fixed = fixedElementOf(element);
    const address = fixed && (this.addresses.get(fixed.block) as number) + fixed.offset;
    return fixed && address !== undefined && address < REACH_BYTES
      ? { address, isByte: fixed.isByte }
      : undefined;
  }

  /** Gives the bytes up to the end of the ways in, and the size of the whole buffer. */
  image(waysIn: Uint8Array, code: Uint8Array): { bytes: Uint8Array; size: number } {
    const bytes = new Uint8Array(this.waysInAddress + waysIn.length);
    // An element is read as a whole word, so the last needs room after it.
    const size = this.place(bytes.length, [...this.unit.blocks]) + 4;
    if (size + code.length > MOST_BYTES) throw new NativeTooLarge(`${MOST_BYTES} bytes`);
    const write = (address: number, width: number, value: number): void => {
      for (let byte = 0; byte < width; byte++) bytes[address + byte] = value >> (8 * byte);
    };
    for (const [index, value] of this.words.entries()) write(4 * index, 4, this.wordFor(value));
    for (const [{ items = [], type }, address] of this.addresses) {
      const width = widthOf(type);
      for (const [index, item] of items.entries())
        write(address + index * width, width, this.wordFor(item));
    }
    bytes.set(waysIn, this.waysInAddress);
    return { bytes, size };
  }

  private add(owner: Word | StaticRecord, values: (Value | undefined)[]): void {
    this.indexes.set(owner, this.words.length);
    // Even a record with no native field needs a word, to differ from the others.
    this.words.push(...(values.length > 0 ? values : [undefined]));
  }

  private place(start: number, blocks: Block[]): number {
    let address = alignedFor(start);
    for (const block of blocks) {
      if (this.addresses.has(block)) continue;
      this.addresses.set(block, address);
      address = alignedFor(address + block.size);
    }
    return address;
  }

  /** A native function's word is odd, and one of JavaScript's is even. */
  private functionWordFor(name: string): number {
    const label = this.unit.functionLabels.get(name) as Label;
    const number = this.callOutNumbers.get(label);
    return number ? 2 * number : label.address | 1;
  }

  private wordFor(value?: Value): number {
    if (value?.is === "record") return this.wordOf(value);
    if (value?.is === "function") return this.functionWordFor(value.name);
    if (value?.is !== "array") return value?.is === "scalar" ? Number(value.value ?? 0) : 0;
    this.arrayTypes.add(value.type);
    if (value.length > MOST_ELEMENTS)
      throw new NativeTooLarge(`${MOST_ELEMENTS} elements in an array`);
    const address = (this.addresses.get(value.block) as number) + value.byteOffset;
    return address | (value.type << TYPE_SHIFT) | (value.length << LENGTH_SHIFT);
  }
}

export class NativeTooLarge extends UserError {
  constructor(readonly limit: string) {
    super(`The native code has over ${limit}.`);
  }
}
