/**
 * Packs native code and its data, each behind a few instructions that unpack it. The bytes become new
 * ones and repeats (repeats.ts), and each bit of those is coded, by binary ANS, with a chance that is
 * learnt as it goes. Some tables are coded as differences: see strides.ts.
 */
import { assembleBytes, branch, call, compareAndBranch, type Item, Label } from "./assembler.ts";
import { piecesOf } from "./repeats.ts";
import { differencesOf, type Stretch, stretchesIn } from "./strides.ts";
import { addressOf } from "./support.ts";
import * as t from "./thumb.ts";
import { LR, PC, R0, R1, R2, R3, R4, R5, R6, R7, R12, SP } from "./thumb.ts";

/** Where each kind of bit has its chances in the table. New bytes have a set for even and for odd places. */
const [AFTER_BYTE, AFTER_REPEAT, DISTANCES, LENGTHS, BYTES] = [0, 1, 2, 64, 128];
const TABLE_BYTES = BYTES + 2 * 256;
const LEARNING_SHIFT = 4;
/** The coder's state has at least this many bits. */
const STATE_BITS = 16;
/** Any other distance is coded as one more than it is. */
const SAME_DISTANCE = 1;

/** Each bit in turn, as how many of 256 outcomes stand for it. That is negative for a 1. */
function sharesOf(bytes: Uint8Array): number[] {
  const chancesOfZero = new Uint8Array(TABLE_BYTES).fill(128);
  const shares: number[] = [];
  function addBit(place: number, bit: number): void {
    const size = bit ? 256 - chancesOfZero[place] : chancesOfZero[place];
    shares.push(bit ? -size : size);
    const learnt = size + ((255 - size) >> LEARNING_SHIFT);
    chancesOfZero[place] = bit ? 256 - learnt : learnt;
  }
  /** Each bit after the leading 1 follows a 1, and a 0 ends them. */
  function addNumber(place: number, number: number): void {
    for (let shift = 31 - Math.clz32(number); shift--; ) {
      addBit(place++, 1);
      addBit(place++, (number >> shift) & 1);
    }
    addBit(place, 0);
  }

  let [at, latestDistance, after] = [0, 0, AFTER_BYTE];
  for (const { length, distance } of piecesOf(bytes)) {
    addBit(after, distance && 1);
    if (distance) {
      addNumber(DISTANCES, distance === latestDistance ? SAME_DISTANCE : distance + 1);
      addNumber(LENGTHS, length);
      latestDistance = distance;
    } else {
      const place = BYTES + 256 * (at % 2);
      const marked = 256 + bytes[at];
      for (let shift = 8; shift--; ) addBit(place + (marked >> (shift + 1)), (marked >> shift) & 1);
    }
    after = distance ? AFTER_REPEAT : AFTER_BYTE;
    at += length;
  }
  return shares;
}

/** A 0 has the first of the outcomes, and a 1 the last. */
function streamOf(bytes: Uint8Array): number[] {
  const backwards: number[] = [];
  let state = 2 ** STATE_BITS;
  const shares = sharesOf(bytes);
  for (let at = shares.length; at--; ) {
    const size = Math.abs(shares[at]);
    for (; state >= size << STATE_BITS; state >>= 8) backwards.push(state & 255);
    state = (Math.floor(state / size) << 8) + (state % size) + (shares[at] < 0 ? 256 - size : 0);
  }
  for (; state; state >>= 8) backwards.push(state & 255);
  return backwards.reverse();
}

/** From the first stretch on, each part is a byte for its length and one for its stride, if any. 0 ends them. */
function partsOf(stretches: Stretch[]): number[] {
  const parts: number[] = [];
  function add(length: number, stride: number): void {
    for (; length > 0; length -= 255) parts.push(Math.min(length, 255) | (stride << 8));
  }
  for (const [i, { start, end, stride }] of stretches.entries()) {
    add(start - (stretches[i - 1]?.end ?? start), 0);
    add(end - start, stride);
  }
  return [...parts, 0];
}

/**
 * Routines that read from R7, with the coder's state in R4, the table in R1 and a place in that in R6.
 * `bit` shifts one into R5, and sets the flags by it. `number` leaves one in R5.
 */
// biome-ignore format: a line is one thought
function readers(bit: Label, number: Label): Item[] {
  const [refill, coded, learnt, nextDigit, ended] = Array.from({ length: 5 }, () => new Label());
  return [
    refill, t.ldrb(R2, R7), t.addsByte(R7, 1), t.lslsBy(R4, R4, 8), t.orrs(R4, R2),
    bit, t.lsrsBy(R2, R4, STATE_BITS), branch(refill, t.EQ),
    // The table has each chance less 128, so that it can start as zeroes.
    t.ldrbAt(R3, R1, R6), t.addsByte(R3, 128), t.uxtb(R3, R3),
    t.uxtb(R2, R4), t.lsrsBy(R4, R4, 8), t.lslsBy(R5, R5, 1), t.cmp(R2, R3), branch(coded, t.LO),
    t.subs(R2, R2, R3), t.addsByte(R5, 1), t.negs(R3, R3), t.uxtb(R3, R3),
    coded, t.mla(R4, R4, R3, R2),
    t.movsByte(R2, 255), t.subs(R2, R2, R3), t.lsrsBy(R2, R2, LEARNING_SHIFT), t.adds(R3, R3, R2),
    t.lsrsBy(R2, R5, 1), branch(learnt, t.LO), t.negs(R3, R3),
    learnt, t.subsByte(R3, 128), t.strbAt(R3, R1, R6), t.addsByte(R6, 1), t.lslsBy(R2, R5, 31), t.bx(LR),

    number, t.push(LR), t.movsByte(R5, 1),
    nextDigit, call(bit), t.lsrsBy(R5, R5, 1), branch(ended, t.LO), call(bit), branch(nextDigit),
    ended, t.pop(PC),
  ];
}

/** R0 is where it writes, and R12 the latest distance. The stack has the table, and then where the bytes end. */
// biome-ignore format: a line is one thought
function unpacker(count: number, stretches: Stretch[]): Item[] {
  const [bit, number, nextBit, repeat, same, copy, written, nextPiece, clear, nextPart, add, added, done, list, stream] = Array.from({ length: 15 }, () => new Label());
  return [
    t.movw(R2, count), t.adds(R2, R2, R0), t.push(R2, R4, R5, R6, R7, LR),
    t.movsByte(R2, TABLE_BYTES / 4), t.movsByte(R4, 0),
    clear, t.push(R4), t.subsByte(R2, 1), branch(clear, t.NE), t.mov(R1, SP),
    // An address of code is odd.
    addressOf(stream, R7), t.subsByte(R7, 1), t.movsByte(R6, AFTER_BYTE),
    nextPiece, call(bit), branch(repeat, t.NE), t.movsByte(R5, 1),
    nextBit, t.lslsBy(R6, R0, 31), t.lsrsBy(R6, R6, 23), t.addsByte(R6, BYTES), t.adds(R6, R6, R5),
    call(bit), t.lsrsBy(R2, R5, 8), branch(nextBit, t.EQ),
    t.strb(R5, R0), t.addsByte(R0, 1), t.movsByte(R6, AFTER_BYTE), branch(written),

    repeat, t.movsByte(R6, DISTANCES), call(number), t.subsByte(R5, SAME_DISTANCE), branch(same, t.EQ), t.mov(R12, R5),
    same, t.movsByte(R6, LENGTHS), call(number), t.mov(R3, R12), t.negs(R3, R3),
    copy, t.ldrbAt(R2, R0, R3), t.strb(R2, R0), t.addsByte(R0, 1), t.subsByte(R5, 1), branch(copy, t.NE),
    t.movsByte(R6, AFTER_REPEAT),
    written, t.ldr(R2, SP, TABLE_BYTES), t.cmp(R0, R2), branch(nextPiece, t.NE),
    t.addToSp(TABLE_BYTES / 2), t.addToSp(TABLE_BYTES / 2),

    // R0 is at the end of the bytes, and R1 goes through them again, to add up the differences.
    addressOf(list, R7), t.subsByte(R7, 1), t.movw(R1, count - (stretches[0]?.start ?? 0)), t.subs(R1, R0, R1),
    nextPart, t.ldrb(R2, R7), t.addsByte(R7, 1), t.ldrb(R3, R7), t.addsByte(R7, 1),
    compareAndBranch(R2, 0, t.EQ, done), t.negs(R3, R3),
    add, compareAndBranch(R3, 0, t.EQ, added), t.ldrb(R4, R1), t.ldrbAt(R5, R1, R3), t.adds(R4, R4, R5), t.strb(R4, R1),
    added, t.addsByte(R1, 1), t.subsByte(R2, 1), branch(add, t.NE), branch(nextPart),
    done, t.pop(R2, R4, R5, R6, R7, PC),

    ...readers(bit, number),
    list, partsOf(stretches),
    stream,
  ];
}

/**
 * Gives a function of the even address at which to write the bytes. `edges` are those of any tables among the bytes.
 */
export function pack(bytes: Uint8Array, edges: number[] = []): Uint8Array {
  const stretches = stretchesIn(bytes, edges);
  const stream = streamOf(differencesOf(bytes, stretches));
  return Uint8Array.from([...assembleBytes(unpacker(bytes.length, stretches), 0), ...stream]);
}
