/** @native */
import { spawn, spawnNext } from "../../course.ts";
import type { Game, Ruleset } from "../../game.ts";
import { fallingPiece } from "../../piece.ts";
import { drawFromBag } from "./bag.ts";
import { enterPit, timeNextStep } from "./lock-delay.ts";
import { turnWithKicks } from "./rotation.ts";
import { modernAttack, scoreModernLock } from "./scoring.ts";

/** @hot 1 */
function hold(game: Game): boolean {
  if (game.hasHeld) return false;
  const released = game.heldPiece;
  game.heldPiece = fallingPiece(game);
  if (released) spawn(game, released);
  else spawnNext(game);
  game.hasHeld = 1;
  return true;
}

export const modern = {
  arrive: timeNextStep,
  enter: enterPit,
  hasGhost: true,
  id: 1,
  name: "modern",
  topLevel: 20,
  rowMsAt: (level) => 1000 * (0.8 - 0.007 * (level - 1)) ** (level - 1),
  softDropPoints: 1,
  hardDropPoints: 2,
  softDropLocks: false,
  rowsKeptAbove: 3,
  hasHold: true,
  hasModernState: true,
  deal: drawFromBag,
  turn: turnWithKicks,
  swap: hold,
  isLockedOut: (game) =>
    game.centre + game.offsets[game.tables.PIECE_SIZE - 1] < game.tables.TOP_CELL,
  scoreLock: scoreModernLock,
  attackOf: modernAttack,
} as const satisfies Ruleset;
