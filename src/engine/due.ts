/**
 * When the piece is next due. Gravity is exact to a 64th of a millisecond, but in 64ths a day would
 * not fit 32 bits. So a time is whole milliseconds, rounded up, and the 64ths that this added.
 * @native
 */
import type { Game } from "./game.ts";
import { min } from "./maths.ts";

/** Any piece lands in less time than this. */
const LONGEST_FALL_MS = 100000;

export function setRowTime(game: Game, in64ths: number): void {
  game.rowMs = (in64ths + 63) >> 6;
  game.rowExcess = -in64ths & 63;
}

/** @inline */
function rowIn64ths(game: Game): number {
  return game.rowMs * 64 - game.rowExcess;
}

/** @inline */
export function makeDueAfterRow(game: Game): void {
  game.dueMs = game.clockMs + game.rowMs;
  game.dueExcess = game.rowExcess;
}

/** @inline */
export function makeDueAfter(game: Game, ms: number): void {
  game.dueMs = game.clockMs + ms;
  game.dueExcess = 0;
}

/** @hot 3 */
export function postpone(game: Game, by64ths: number): void {
  game.dueMs += (by64ths - game.dueExcess + 63) >> 6;
  game.dueExcess = (game.dueExcess - by64ths) & 63;
}

/** @inline */
export function postponeByRows(game: Game, rows: number): void {
  postpone(game, rows * rowIn64ths(game));
}

/**
 * How many rows gravity owes by a time that is not before the piece is due.
 * @inline
 */
export function rowsDueBy(game: Game, atMs: number): number {
  return (
    (((min(atMs - game.dueMs, LONGEST_FALL_MS) * 64 + game.dueExcess) / rowIn64ths(game)) | 0) + 1
  );
}

/** The last whole millisecond that is a full one before anything happens by itself. */
export function lastQuietMs(game: Game): number {
  return min(game.dueExcess ? game.dueMs - 1 : game.dueMs, game.endsAtMs) - 1;
}
