/**
 * Short loops of a fixed length. On Espruino the loop would cost more than its body, so the build
 * writes each call out in full: see lib/compiler/passes/unroll.ts.
 */
import { PIT_WIDTH, SHAPE_SIZE } from "./constants.ts";

export function forEachCell(visit: (index: number) => void): void {
  for (let index = 0; index < SHAPE_SIZE; index++) visit(index);
}

/** The bits that are set for any of the cells. */
export function bitsOfAnyCell(bitsOf: (index: number) => number): number {
  let bits = 0;
  for (let index = 0; index < SHAPE_SIZE; index++) bits |= bitsOf(index);
  return bits;
}

/** The bits that are set for all of the pit's columns. */
export function bitsOfEveryColumn(bitsOf: (x: number) => number): number {
  let bits = -1;
  for (let x = 0; x < PIT_WIDTH; x++) bits &= bitsOf(x);
  return bits;
}
