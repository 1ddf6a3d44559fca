/**
 * Counts pieces, presses and finesse faults. A fault is a piece that took more presses than the fewest
 * that bring it to the same cells in an empty pit.
 * @native
 */
import type { Game } from "./game.ts";

/** No piece takes this many presses, so its count stays below 0. */
export const UNJUDGED = -99999;

/** @inline */
export function restartCount(game: Game): void {
  game.pressesOnPiece = game.pressedActions = 0;
}

/** @inline */
export function countPress(game: Game, action: number): void {
  game.presses++;
  game.pressesOnPiece++;
  game.pressedActions |= 1 << action;
}

/** A direction that was held before the piece came is one press on it. */
export function countHeldShift(game: Game, action: number): void {
  if (!((game.pressedActions >> action) & 1)) countPress(game, action);
}

/** @inline */
function fewestPresses(game: Game): number {
  const { FEWEST_PRESSES, PIECE_SIZE, STRIDE } = game.tables;
  return FEWEST_PRESSES[((game.orientation / PIECE_SIZE) | 0) * STRIDE + (game.centre % STRIDE)];
}

/** @inline */
export function countPiece(game: Game): void {
  game.pieces++;
  if (game.pressesOnPiece > fewestPresses(game)) game.faults++;
  restartCount(game);
}
