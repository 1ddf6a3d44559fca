/**
 * The few routines that compiled code is built on: checked access to memory, and the way in from
 * JavaScript and out to it. R7 holds the buffer's address throughout, and R11 the stack pointer of
 * the latest way in, so that an error can go straight back there. The code may lie in flash, where
 * nothing tells it where the buffer is, so the ways in are in the buffer.
 */
import { branch, call, type Item, Label } from "./assembler.ts";
import { LENGTH_SHIFT, TYPE_SHIFT } from "./library.ts";
import { callOutNumber, EXPORTS_WORD, type Memory, THROWER } from "./memory.ts";
import type { HeldTargets } from "./short-calls.ts";
import * as t from "./thumb.ts";
import { LR, PC, R0, R1, R2, R3, R4, R5, R6, R7, R11, SP } from "./thumb.ts";

export const BASE = R7;

/** The places in `process.env.EXPTR`, the table that Espruino keeps for compiled code. */
export const EXPORTS = { lock: 0, unlock: 1, newInteger: 6, getFloat: 9, callFunction: 13 };

/** A function that is called by its number has one register fewer for its arguments. */
export const MOST_BY_NUMBER = 3;

/** A double's exponent field when its leading 1 is worth 2 to the 31. */
const EXPONENT_OF_TOP_BIT = 1023 + 31;

const exported = (index: number, scratch = R3): Item[] => [
  t.ldr(scratch, BASE, 4 * EXPORTS_WORD),
  t.ldr(scratch, scratch, 4 * index),
  t.blx(scratch),
];

/** The target has to lie ahead. PC has moved on by the `movw` when the `add` reads it. */
export const addressOf =
  (target: Label, register: number): Item =>
  (pc) => [...t.movw(register, ((target.address | 1) - pc - 4) & 0xffff), ...t.add(register, PC)];

/** Code in the buffer does not know where that is, but it knows where in the buffer it is. */
const findBase = (): Item[] => [
  (pc) => [...t.mov(BASE, PC), ...t.movw(R6, pc), ...t.subs(BASE, BASE, R6)],
];

/** Runs `body` for each word that R`counter` counts bytes of, with that register as its offset. */
function eachWord(counter: number, body: (next: Label) => Item[]): Item[] {
  const [next, done] = [new Label(), new Label()];
  return [next, t.subsByte(counter, 4), branch(done, t.MI), ...body(next), branch(next), done];
}

/** Each takes an index, and then an array's word or the number of a word that holds that. */
export interface Access {
  byWord: Label;
  byNumber: Label;
}

const access = (): Access => ({ byWord: new Label(), byNumber: new Label() });

export class Support {
  /** From JavaScript: (value, number). A lock stops Espruino from moving or freeing the value. */
  readonly pin = new Label();
  readonly load = access();
  readonly loadOrZero = access();
  /** It takes a value too, in R2, and returns that. */
  readonly store = access();
  /** Turns the record in R0 into its address, and changes no other register. */
  readonly locate = new Label();
  /** From JavaScript: (number, value), which its way in has checked. It gives the value back. */
  readonly setWord = new Label();
  readonly multiply = new Label();
  readonly remainder = new Label();
  /** Calls the function whose word is in R3. */
  readonly callValue = new Label();
  /** Calls the JavaScript whose `callOutNumber` is in R3. */
  readonly callOut = new Label();
  private readonly toCode = new Label();
  private readonly enter = new Label();
  private readonly leave = new Label();
  private readonly toInteger = new Label();

  /** `fail` has JavaScript throw an error that names the address in LR. */
  constructor(
    readonly fail: Label,
    private readonly memory: Pick<Memory, "codeWord" | "firstPinned">,
  ) {}

  /** The way in to a function that JavaScript calls. It goes in the buffer, after `waysIn`. */
  entry(target: Label, parameterCount: number): Item[] {
    return [
      t.push(R4, R5, R6, R7, LR),
      t.movsByte(R4, 4 * parameterCount),
      () => t.movw(R5, target.address | 1),
      branch(this.toCode),
    ];
  }

  /** The way in to any of these functions, whose number is the first argument. */
  // biome-ignore format: a line is one thought
  entryByNumber(targets: Label[]): Item[] {
    const table = new Label();
    return [
      t.push(R4, R5, R6, R7, LR), t.movsByte(R4, 4 * MOST_BY_NUMBER),
      addressOf(table, R5), t.subsByte(R5, 1), t.lslsBy(R0, R0, 1), t.ldrhAt(R5, R5, R0),
      t.movs(R0, R1), t.movs(R1, R2), t.movs(R2, R3), branch(this.toCode),
      table, ...targets.map((target) => () => [target.address | 1]),
    ];
  }

  /** The routines that go in the buffer. */
  // biome-ignore format: a line is one thought
  waysIn(): Item[] {
    return [
      this.pin, t.push(R5, R6, R7, LR), ...findBase(),
      t.lslsBy(R1, R1, 2), t.adds(R1, R1, BASE), t.str(R0, R1, 4 * this.memory.firstPinned),
      ...exported(EXPORTS.lock), t.pop(R5, R6, R7, PC),

      this.toCode, ...findBase(), this.findCode(R6), t.adds(R5, R5, R6),
      () => t.addsByte(R6, this.enter.address | 1), t.bx(R6),
    ];
  }

  private findCode(register: number): Item {
    return t.ldr(register, BASE, 4 * this.memory.codeWord);
  }

  // biome-ignore format: a line is one thought
  code(held: HeldTargets): Item[] {
    const [read, isUnsigned, nextByte, isPositive, converted] = Array.from({ length: 5 }, () => new Label());
    const failIf = (condition: number): Item => branch(this.fail, condition);
    const checkIndex = ({ byNumber, byWord }: Access): Item[] => [
      byNumber, t.lslsBy(R1, R1, 2), t.ldrAt(R1, BASE, R1),
      byWord, t.lsrsBy(R3, R1, LENGTH_SHIFT), t.cmp(R0, R3),
    ];
    /** Leaves the element's width less one in R3, and its offset from the array in place of the index. */
    const scaleIndex = [t.ubfx(R3, R1, TYPE_SHIFT, 2), t.mla(R0, R0, R3, R0)];
    return [
      // These come first, as `toCode` reaches only 255 bytes into the code.
      ...this.crossings(held),
      this.fail, t.mov(R0, LR), this.findCode(R1), t.subs(R0, R0, R1), t.movsByte(R3, callOutNumber(THROWER, 1)), branch(this.callOut),

      ...checkIndex(this.loadOrZero), branch(read, t.LO), t.movsByte(R0, 0), t.bx(LR),
      ...checkIndex(this.load), failIf(t.HS),
      read, ...scaleIndex, t.uxth(R2, R1), t.adds(R0, R0, R2), t.ldrAt(R0, BASE, R0),
      // The bytes past the element are shifted out at the top, and its sign or zeroes shifted in.
      t.movsByte(R2, 3), t.subs(R2, R2, R3), t.lslsBy(R2, R2, 3), t.lsls(R0, R2),
      t.lslsBy(R1, R1, 32 - LENGTH_SHIFT), branch(isUnsigned, t.PL), t.asrs(R0, R2), t.bx(LR),
      isUnsigned, t.lsrs(R0, R2), failIf(t.MI), t.bx(LR),

      ...checkIndex(this.store), failIf(t.HS),
      ...scaleIndex, t.uxth(R1, R1), t.adds(R1, R1, R0), t.movs(R0, R2),
      nextByte, t.strbAt(R2, BASE, R1), t.addsByte(R1, 1), t.lsrsBy(R2, R2, 8),
      t.subsByte(R3, 1), branch(nextByte, t.PL), t.bx(LR),

      this.setWord, t.lslsBy(R0, R0, 2), t.strAt(R1, BASE, R0), t.movs(R0, R1), t.bx(LR),
      this.locate, t.cmpByte(R0, 0), failIf(t.EQ), t.adds(R0, R0, BASE), t.bx(LR),
      this.callValue, t.lsrsBy(R3, R3, 1), failIf(t.EQ), branch(this.callOut, t.LO),
      t.push(R0), this.findCode(R0), t.adcs(R0, R3), t.adds(R3, R3, R0), t.pop(R0), t.bx(R3),
      this.multiply, t.smull(R0, R1, R0, R1), t.asrsBy(R2, R0, 31), t.cmp(R1, R2), failIf(t.NE), t.bx(LR),
      this.remainder, t.cmpByte(R1, 0), failIf(t.EQ), t.sdiv(R2, R0, R1), t.negs(R2, R2), t.mla(R0, R2, R1, R0), t.bx(LR),

      // Turns the double in R1 and R0 into the integer that it is exactly, or fails.
      this.toInteger, t.lslsBy(R2, R1, 1), t.orrs(R2, R0), branch(converted, t.EQ),
      t.lslsBy(R2, R0, 11), failIf(t.NE),
      t.lsrsBy(R0, R0, 21), t.lslsBy(R2, R1, 11), t.orrs(R0, R2), t.movsByte(R2, 1), t.lslsBy(R2, R2, 31), t.orrs(R0, R2),
      t.ubfx(R2, R1, 20, 11), t.movw(R3, EXPONENT_OF_TOP_BIT), t.subs(R2, R3, R2), t.cmpByte(R2, 31), failIf(t.HI),
      t.movs(R3, R0), t.lsrs(R0, R2), t.lsls(R0, R2), t.cmp(R0, R3), failIf(t.NE), t.lsrs(R0, R2),
      t.cmpByte(R1, 0), branch(isPositive, t.GE), t.negs(R0, R0),
      isPositive, t.eors(R1, R0), failIf(t.MI),
      converted, t.bx(LR),
    ];
  }

  // biome-ignore format: a line is one thought
  private crossings(held: HeldTargets): Item[] {
    const pinnedOffset = 4 * this.memory.firstPinned;
    return [
      // The arguments are Espruino's own variables, and a missing one is 0. R5 is the function.
      this.enter, t.pushHigh(), t.push(R0, R1, R2, R3), t.mov(R11, SP), t.mov(R6, SP),
      ...eachWord(R4, (next) => [
        t.ldrAt(R0, R6, R4), t.cmpByte(R0, 0), branch(next, t.EQ),
        ...exported(EXPORTS.getFloat), call(this.toInteger), t.strAt(R0, R6, R4),
      ]),
      ...[...held].map(([target, register]) => addressOf(target, register)),
      t.pop(R0, R1, R2, R3), t.blx(R5),
      this.leave, t.mov(SP, R11), t.addToSp(16), t.popHigh(), t.pop(R4, R5, R6, R7, PC),

      // C wants the stack at a multiple of 8, with the count of arguments and their list on top.
      this.callOut, t.push(R4, R5, R6, LR), t.pushHigh(), t.push(R0, R1, R2, R3), t.mov(R5, SP),
      t.lsrsBy(R0, R5, 3), t.subsByte(R0, 1), t.lslsBy(R0, R0, 3), t.mov(SP, R0),
      t.ubfx(R4, R3, 0, 2), t.str(R4, SP, 0), t.str(R5, SP, 4), t.lslsBy(R4, R4, 2), t.movs(R6, R4),
      ...eachWord(R6, () => [t.ldrAt(R0, R5, R6), ...exported(EXPORTS.newInteger), t.strAt(R0, R5, R6)]),
      t.ldr(R0, R5, 12), t.lsrsBy(R0, R0, 2), t.lslsBy(R0, R0, 2), t.adds(R0, R0, BASE), t.ldr(R0, R0, pinnedOffset),
      t.movsByte(R1, 0), t.movsByte(R2, 0), t.movsByte(R3, 0), ...exported(EXPORTS.callFunction, R6), t.movs(R6, R0),
      ...eachWord(R4, () => [t.ldrAt(R0, R5, R4), ...exported(EXPORTS.unlock)]),
      // The function always gives a number, unless it has thrown or been interrupted.
      t.movs(R0, R6), branch(this.leave, t.EQ),
      ...exported(EXPORTS.getFloat), t.str(R0, R5, 0), t.str(R1, R5, 4), t.movs(R0, R6), ...exported(EXPORTS.unlock),
      t.mov(SP, R5), t.pop(R0, R1, R2, R3), t.popHigh(), call(this.toInteger), t.pop(R4, R5, R6, PC),
    ];
  }
}
