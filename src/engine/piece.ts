/**
 * The falling piece.
 * @native
 */
import type { Game } from "./game.ts";
import { bitsOfAnyCell, forEachCell } from "./loops.ts";
import { collides, fillCell, firstObstacle, obstaclesBelow } from "./pit.ts";

/**
 * Puts the piece in a place that is known to be free.
 * @hot 3
 */
export function placePiece(game: Game, orientation: number, centre: number): boolean {
  game.orientation = orientation;
  game.centre = centre;
  game.landing = 0;
  forEachCell(game, (i) => {
    game.offsets[i] = game.tables.CELL_OFFSETS[orientation + i];
  });
  return true;
}

/**
 * Moves all of the piece or, where it does not fit, none of it.
 * @hot 3
 */
export function tryPlace(game: Game, orientation: number, centre: number): boolean {
  return !collides(game, orientation, centre) && placePiece(game, orientation, centre);
}

/**
 * Whether the piece, as it is turned now, would overlap anything there.
 * @inline
 */
export function collidesAt(game: Game, centre: number): number {
  return bitsOfAnyCell(game, (i) => game.pit[centre + game.offsets[i]]);
}

/**
 * Does what `tryPlace` does, but more quickly, for a move that does not turn the piece.
 * @hot 8
 */
export function tryShift(game: Game, centre: number): boolean {
  if (collidesAt(game, centre)) return false;
  game.centre = centre;
  game.landing = 0;
  return true;
}

/** @inline */
function isAboveMasks(game: Game): boolean {
  return game.landing + game.offsets[0] < game.tables.UNMASKED_ROWS * game.tables.STRIDE;
}

/**
 * The top rows of a very tall pit are not in the masks, and have to be walked through.
 * @hot 6
 */
function walkToMaskedRows(game: Game): boolean {
  const { STRIDE } = game.tables;
  for (; isAboveMasks(game); game.landing += STRIDE) {
    if (bitsOfAnyCell(game, (i) => game.pit[game.landing + game.offsets[i]])) {
      game.landing -= STRIDE;
      return false;
    }
  }
  return true;
}

/**
 * A piece that overlaps something where it is gets a landing above it.
 * @hot 6
 */
export function findLanding(game: Game): void {
  const { STRIDE, UNMASKED_ROWS } = game.tables;
  game.landing = game.centre;
  if (UNMASKED_ROWS && isAboveMasks(game) && !walkToMaskedRows(game)) return;
  let cell: number;
  const obstacles = bitsOfAnyCell(game, (i) => {
    cell = game.landing + game.offsets[i];
    return obstaclesBelow(game, cell);
  });
  game.landing += (firstObstacle(game, obstacles) - 1) * STRIDE;
}

/** @inline */
export function rowsToLanding(game: Game): number {
  if (!game.landing) findLanding(game);
  return ((game.landing - game.centre) / game.tables.STRIDE) | 0;
}

/**
 * Lowers the piece through rows that are known to be free.
 * @inline
 */
export function lowerPiece(game: Game, rows: number): void {
  game.centre += rows * game.tables.STRIDE;
}

/** @inline */
export function fallingPiece(game: Game): number {
  return (game.orientation / (4 * game.tables.PIECE_SIZE)) | 0;
}

/**
 * The piece's orientation after more quarter turns to the right.
 * @hot 3
 */
export function turnedBy(game: Game, quarterTurns: number): number {
  const { PIECE_SIZE } = game.tables;
  const inPiece = game.orientation % (4 * PIECE_SIZE);
  return game.orientation - inPiece + ((inPiece + quarterTurns * PIECE_SIZE) % (4 * PIECE_SIZE));
}

/** @hot 2 */
export function addPieceToPit(game: Game): void {
  const colour = game.tables.PIECE_COLOURS[fallingPiece(game)];
  let cell: number;
  forEachCell(game, (i) => {
    cell = game.centre + game.offsets[i];
    fillCell(game, cell, colour);
  });
}
