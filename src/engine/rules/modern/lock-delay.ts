/**
 * How long a piece may rest where it lands. Its landing is kept up to date, for the ghost.
 * @native
 */
import { makeDueAfter, makeDueAfterRow } from "../../due.ts";
import { Arrival, type Game } from "../../game.ts";
import { min } from "../../maths.ts";
import { findLanding } from "../../piece.ts";

const LOCK_DELAY_MS = 500;
export const MOST_RESTARTS = 15;

/** @inline */
function firstCellBelow(game: Game): number {
  const { PIECE_SIZE, STRIDE } = game.tables;
  return ((((game.centre + game.offsets[PIECE_SIZE - 1]) / STRIDE) | 0) + 1) * STRIDE;
}

/**
 * Reaching a new lowest row gives the piece all its restarts back.
 * @hot 3
 */
function noteLowestRow(game: Game): void {
  const below = firstCellBelow(game);
  if (below > game.belowLowestRow) {
    game.belowLowestRow = below;
    game.restarts = 0;
  }
}

/** @hot 6 */
function timeNearGround(game: Game): boolean {
  game.isLanded = game.landing === game.centre;
  if (game.isLanded) {
    game.restarts ||= 1;
    makeDueAfter(game, LOCK_DELAY_MS);
  } else {
    makeDueAfterRow(game);
  }
  return !game.isLanded || game.restarts <= MOST_RESTARTS;
}

/**
 * Sets when a piece that has just moved is next due, or returns false to lock it now.
 * @hot 6
 */
export function timeNextStep(game: Game, how: Arrival): boolean {
  if (how !== Arrival.Fell) {
    findLanding(game);
    if (game.restarts) game.restarts++;
  }
  if (how === Arrival.Shifted) game.turnedAt = 0;
  else noteLowestRow(game);
  return game.isLanded || game.landing === game.centre ? timeNearGround(game) : true;
}

/**
 * A new piece falls at once, where it can, until all of it is in view.
 * @hot 4
 */
export function enterPit(game: Game, piece: number): boolean {
  findLanding(game);
  if (game.landing < game.centre) return false;
  game.hasHeld = game.turnedAt = game.restarts = 0;
  game.isLanded = false;
  game.centre = min(game.tables.ENTRY_CELLS[piece], game.landing);
  game.belowLowestRow = firstCellBelow(game);
  return game.landing !== game.centre || timeNearGround(game);
}
