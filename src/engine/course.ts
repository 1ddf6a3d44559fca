/**
 * The course of a game: gravity, locks and levels. Times are milliseconds of play, from 0.
 * @native
 */
import { makeDueAfterRow, postponeByRows, rowsDueBy, setRowTime } from "./due.ts";
import { countPiece } from "./figures.ts";
import { Arrival, type Game, Phase } from "./game.ts";
import { takeRow, tradeGarbage } from "./garbage.ts";
import { min, NEVER } from "./maths.ts";
import { addPieceToPit, lowerPiece, placePiece, rowsToLanding } from "./piece.ts";
import { cheeseHole, emptyPit, findFullRows, mayHaveFullRows, raiseRow, removeRow } from "./pit.ts";

const ROWS_PER_LEVEL = 10;
const VERSUS_LEVEL_MS = 30000;
/** Without gravity a piece still comes due, to no effect, so that no time is ever out of range. */
const WEIGHTLESS_ROW_64THS = 640000;
/** The score stops here, where any lock's points still fit in 32 bits. */
export const MOST_SCORE = 999999999;

/**
 * Whatever adds points calls this, or goes on to `lock`, which does.
 * @inline
 */
export function capScore(game: Game): void {
  if (game.score > MOST_SCORE) game.score = MOST_SCORE;
}

export function updateLevel(game: Game): void {
  const gravity = game.tables.GRAVITY[game.rules.id];
  const gained = isVersus(game)
    ? (game.clockMs / VERSUS_LEVEL_MS) | 0
    : (game.lines / ROWS_PER_LEVEL) | 0;
  const level = min(game.startLevel + gained, gravity.length);
  if (game.tables.HAS_VERSUS)
    game.levelUpMs = isVersus(game) ? (gained + 1) * VERSUS_LEVEL_MS : NEVER;
  game.isNewLevel = level > game.level;
  game.level = level;
  setRowTime(game, isEndless(game) ? WEIGHTLESS_ROW_64THS : gravity[level - 1]);
}

/** @inline */
function isEndless(game: Game): boolean | undefined {
  return game.tables.HAS_MODES && game.mode.isEndless;
}

/** @inline */
export function isVersus(game: Game): boolean | undefined {
  return game.tables.HAS_VERSUS && game.mode.isVersus;
}

/**
 * Whatever moves the clock on calls this.
 * @inline
 */
export function followClock(game: Game): void {
  if (game.tables.HAS_VERSUS && game.clockMs >= game.levelUpMs) updateLevel(game);
}

/** Ends the game or, if it is endless, empties the pit and returns true. */
function topOut(game: Game): boolean {
  if (!isEndless(game)) {
    endGame(game);
    return false;
  }
  emptyPit(game);
  game.emptyings++;
  return true;
}

/** @inline */
export function endGame(game: Game): void {
  game.phase = Phase.Over;
}

/** @inline */
function hasFinishedRace(game: Game): boolean | undefined {
  return game.mode.isRace && game.rowsLeft <= 0;
}

/** Whether the game has reached its mode's goal, or lasted to its time limit or its rival's end. */
export function hasWon(game: Game): boolean {
  return (
    (game.tables.HAS_VERSUS && game.hasOutlasted) ||
    hasFinishedRace(game) ||
    game.clockMs >= game.endsAtMs
  );
}

/**
 * Removes the top full row, or raises a new one or, with none left to do, brings in the next piece.
 * A slow board can show a frame between two such steps.
 * @hot 2
 */
export function settle(game: Game): void {
  if (game.fullRowCount) removeRow(game, game.fullRows[--game.fullRowCount]);
  else if (game.tables.HAS_MODES && game.risingRows) raiseNextRow(game);
  else if (hasFinishedRace(game)) endGame(game);
  else spawnNext(game);
}

export function raiseNextRow(game: Game): void {
  if (!raiseRow(game, isVersus(game) ? takeRow(game) : cheeseHole(game))) endGame(game);
}

/**
 * A game that ends here keeps the piece that it had.
 * @hot 4
 */
export function spawn(game: Game, piece: number): void {
  const { PIECE_SIZE, SPAWN_CELLS } = game.tables;
  const { orientation, centre } = game;
  makeDueAfterRow(game);
  game.phase = Phase.Falling;
  placePiece(game, piece * (4 * PIECE_SIZE), SPAWN_CELLS[piece]);
  if (game.rules.enter(game, piece)) return;
  if (topOut(game)) game.rules.enter(game, piece);
  else placePiece(game, orientation, centre);
}

/** @inline */
export function spawnNext(game: Game): void {
  spawn(game, game.nextPiece);
  game.nextPiece = game.rules.deal(game);
}

/**
 * Lets the rules say when the piece, which has just moved, is next due.
 * @hot 8
 */
export function arrived(game: Game, how: Arrival): boolean {
  return !game.rules.arrive || game.rules.arrive(game, how) || lock(game);
}

/** @hot 4 */
export function lock(game: Game): boolean {
  addPieceToPit(game);
  if (game.tables.HAS_FIGURES) countPiece(game);
  game.phase = Phase.Locked;
  if (game.rules.isLockedOut(game)) topOut(game);
  else if (mayHaveFullRows(game)) scoreFullRows(game);
  else game.score += game.rules.scoreLock(game, 0);
  capScore(game);
  if (isVersus(game) && game.phase === Phase.Locked) tradeGarbage(game);
  return true;
}

/** @hot 2 */
function scoreFullRows(game: Game): void {
  const { PIECE_SIZE } = game.tables;
  findFullRows(game, game.centre + game.offsets[0], game.centre + game.offsets[PIECE_SIZE - 1]);
  game.score += game.rules.scoreLock(game, game.fullRowCount);
  game.lines += game.fullRowCount;
  updateLevel(game);
  if (game.tables.HAS_MODES && game.mode.isRace) countTowardsRace(game);
}

/** How many of the pit's rows there are to dig through. They are always the lowest. */
export function rowsToDig(game: Game): number {
  return game.mode.rowsRise ? min(game.rowsLeft, game.tables.CHEESE_ROWS) : game.rowsLeft;
}

function countTowardsRace(game: Game): void {
  const { FLOOR_CELL, STRIDE } = game.tables;
  const rowsBelowPit = game.rowsLeft - rowsToDig(game);
  const highestRow = game.mode.isDig ? FLOOR_CELL - rowsToDig(game) * STRIDE : 0;
  for (let i = game.fullRowCount; i--; ) {
    if (game.fullRows[i] >= highestRow) {
      game.rowsLeft--;
      if (game.risingRows < rowsBelowPit) game.risingRows++;
    }
  }
}

/**
 * Lets the piece fall all the rows that are due by then, in one go, or else locks it.
 * @hot 3
 */
function fallUntil(game: Game, untilMs: number): void {
  if (isEndless(game) && !game.isLanded) {
    game.clockMs = game.dueMs;
    makeDueAfterRow(game);
    return;
  }
  // In versus the level can rise between any two rows.
  const rows = min(rowsToLanding(game), isVersus(game) ? 1 : rowsDueBy(game, untilMs));
  if (rows > 1) postponeByRows(game, rows - 1);
  game.clockMs = game.dueMs;
  followClock(game);
  if (rows) {
    postponeByRows(game, 1);
    lowerPiece(game, rows);
    arrived(game, Arrival.Fell);
  } else {
    lock(game);
  }
}

/**
 * Lets gravity work, and returns whether anything changed. It stops early if the piece locks.
 * @hot 3
 */
export function advanceTo(game: Game, atMs: number): boolean {
  const untilMs = min(atMs, game.endsAtMs);
  const isDue = game.dueMs <= untilMs;
  while (game.dueMs <= untilMs && game.phase === Phase.Falling) fallUntil(game, untilMs);
  if (game.phase === Phase.Falling) {
    if (untilMs > game.clockMs) game.clockMs = untilMs;
    followClock(game);
    if (game.clockMs >= game.endsAtMs) endGame(game);
  }
  return isDue || game.phase === Phase.Over;
}
