/** Short loops of a fixed length. On Espruino such a loop would cost more than its body. */
import type { Game } from "./game.ts";

/** @unroll */
export function forEachCell(game: Game, visit: (index: number) => void): void {
  for (let index = 0; index < game.tables.PIECE_SIZE; index++) visit(index);
}

/**
 * The bits that are set for any of a piece's cells.
 * @unroll |
 */
export function bitsOfAnyCell(game: Game, bitsOf: (index: number) => number): number {
  let bits = 0;
  for (let index = 0; index < game.tables.PIECE_SIZE; index++) bits |= bitsOf(index);
  return bits;
}

/**
 * The bits that are set for all of the pit's columns.
 * @unroll &
 */
export function bitsOfEveryColumn(game: Game, bitsOf: (x: number) => number): number {
  let bits = -1;
  for (let x = 0; x < game.tables.PIT_WIDTH; x++) bits &= bitsOf(x);
  return bits;
}
