/** @native */
import type { Game, Ruleset } from "../game.ts";
import { tryPlace, tryShift, turnedBy } from "../piece.ts";
import { randomBelow } from "../random.ts";

/** @hot 2 */
function turnInPlace(game: Game, quarterTurns: number): boolean {
  return tryPlace(game, turnedBy(game, quarterTurns), game.centre);
}

function flip(game: Game): boolean {
  const { HAS_FLIP, MIRROR_IMAGES, PIECE_SIZE } = game.tables;
  return (
    HAS_FLIP && tryPlace(game, MIRROR_IMAGES[(game.orientation / PIECE_SIZE) | 0], game.centre)
  );
}

export const classic = {
  id: 0,
  name: "classic",
  topLevel: 30,
  rowMsAt: (level) => 1000 * 0.85 ** (level - 1),
  softDropPoints: 0,
  hardDropPoints: 1,
  softDropLocks: true,
  rowsKeptAbove: 0,
  deal: (game) => randomBelow(game, game.tables.CLASSIC_PIECE_COUNT),
  enter: (game) => tryShift(game, game.centre),
  turn: turnInPlace,
  swap: flip,
  isLockedOut: (game) => game.centre + game.offsets[0] < game.tables.TOP_CELL,
  scoreLock: (_game, rows) => 50 * rows * (rows + 1),
  attackOf: (_game, rows) => (rows < 4 ? rows - 1 : rows),
} as const satisfies Ruleset;
