/**
 * The locked cells. A cell is one index into `pit`, row after row, with a wall between the rows
 * and a floor below them, so that testing a move needs no bounds checks. Each column is also kept
 * as a bitmask, which finds the end of a drop without walking down to it.
 * @native
 */
import type { Game } from "./game.ts";
import { bitsOfAnyCell, bitsOfEveryColumn } from "./loops.ts";
import { max } from "./maths.ts";
import { randomBelow } from "./random.ts";
import type { EngineTables } from "./tables.ts";

const FLOOR_BIT = 31;
const FLOOR_MASK = 1 << FLOOR_BIT;

export function cellAt(tables: EngineTables, x: number, y: number): number {
  return tables.TOP_CELL + 1 + y * tables.STRIDE + x;
}

export function emptyPit(game: Game): void {
  const { FLOOR_CELL, STRIDE, WALL_COLOUR } = game.tables;
  game.pit.fill(0);
  for (let wall = 0; wall < FLOOR_CELL; wall += STRIDE) game.pit[wall] = WALL_COLOUR;
  game.pit.subarray(FLOOR_CELL, FLOOR_CELL + 2 * STRIDE).fill(WALL_COLOUR);
  game.columnMasks.fill(FLOOR_MASK);
}

/**
 * The number of the bit that stands for a cell's row in the masks.
 * @inline
 */
function bitOfRow(game: Game, cell: number): number {
  const { STRIDE, UNMASKED_ROWS } = game.tables;
  return ((UNMASKED_ROWS ? cell - UNMASKED_ROWS * STRIDE : cell) / STRIDE) | 0;
}

/** @inline */
export function fillCell(game: Game, cell: number, colour: number): void {
  const { STRIDE, UNMASKED_ROWS } = game.tables;
  game.pit[cell] = colour;
  if (!UNMASKED_ROWS || cell >= UNMASKED_ROWS * STRIDE) {
    game.columnMasks[cell % STRIDE] |= 1 << bitOfRow(game, cell);
  }
}

export function copyPit(from: Game, to: Game): void {
  to.pit.set(from.pit);
  to.columnMasks.set(from.columnMasks);
}

/** Gives each cell that is only in the masks the colour of garbage. */
export function fillFromMasks(game: Game): void {
  const { FLOOR_CELL, RUBBLE_COLOUR, STRIDE, UNMASKED_ROWS } = game.tables;
  for (let cell = UNMASKED_ROWS * STRIDE; cell < FLOOR_CELL; cell++) {
    if (obstaclesBelow(game, cell) & 1) game.pit[cell] = RUBBLE_COLOUR;
  }
}

/** Scatters cells over the bottom rows, leaving none of them full or empty. */
export function addRubble(game: Game, rows: number): void {
  const { PIT_HEIGHT, PIT_WIDTH, RUBBLE_COLOUR } = game.tables;
  for (let y = PIT_HEIGHT - rows; y < PIT_HEIGHT; y++) {
    let pattern = 1 + randomBelow(game, (1 << PIT_WIDTH) - 2);
    for (let cell = cellAt(game.tables, 0, y); pattern; cell++, pattern >>= 1) {
      if (pattern & 1) fillCell(game, cell, RUBBLE_COLOUR);
    }
  }
}

/** @inline */
export function collides(game: Game, orientation: number, centre: number): number {
  return bitsOfAnyCell(game, (i) => game.pit[centre + game.tables.CELL_OFFSETS[orientation + i]]);
}

/**
 * Returns a mask whose bit n is set if anything lies n rows below this cell.
 * @inline
 */
export function obstaclesBelow(game: Game, cell: number): number {
  return game.columnMasks[cell % game.tables.STRIDE] >> bitOfRow(game, cell);
}

/**
 * Returns the number of the lowest bit that is set.
 * @inline
 */
export function firstObstacle(game: Game, obstacles: number): number {
  return game.tables.BIT_NUMBERS[((obstacles & -obstacles) >>> 1) % 37];
}

/**
 * Rules full rows out quickly. A very tall pit has rows that the masks cannot speak for.
 * @inline
 */
export function mayHaveFullRows(game: Game): boolean {
  return (
    game.tables.UNMASKED_ROWS > 0 ||
    bitsOfEveryColumn(game, (x) => game.columnMasks[x + 1]) !== FLOOR_MASK
  );
}

/**
 * Lists in `fullRows` those that are full among the rows from one cell to a later one.
 * @hot 2
 */
export function findFullRows(game: Game, first: number, last: number): void {
  const { STRIDE } = game.tables;
  for (let row = last - (last % STRIDE); row + STRIDE > first; row -= STRIDE) {
    if (game.pit.indexOf(0, row) > row + STRIDE) game.fullRows[game.fullRowCount++] = row;
  }
}

/** Takes a full row out, and lets everything above it down. Lower rows keep their cells. */
export function removeRow(game: Game, row: number): void {
  const { STRIDE, UNMASKED_ROWS } = game.tables;
  game.pit.set(game.pit.subarray(0, row), STRIDE);
  if (UNMASKED_ROWS && row < UNMASKED_ROWS * STRIDE) return;

  const masks = game.columnMasks;
  const rowBit = 1 << bitOfRow(game, row);
  for (let column = 1; column < STRIDE; column++) {
    // Adding the bits above the row to themselves moves them down by one.
    masks[column] += (masks[column] & (rowBit - 1)) - rowBit;
    if (UNMASKED_ROWS && game.pit[UNMASKED_ROWS * STRIDE + column]) masks[column] |= 1;
  }
}

/** Pushes everything up by a row with one hole. Returns whether the pit still keeps every cell. */
export function raiseRow(game: Game, hole: number): boolean {
  const { FLOOR_CELL, PIT_WIDTH, RUBBLE_COLOUR, STRIDE, TOP_CELL } = game.tables;
  const topRow = TOP_CELL + 1 - game.rules.rowsKeptAbove * STRIDE;
  let pushedOut = 0;
  game.risingRows--;
  game.pit.set(game.pit.subarray(STRIDE, FLOOR_CELL));
  for (let x = 0; x < PIT_WIDTH; x++) {
    pushedOut |= game.pit[topRow - STRIDE + x];
    game.columnMasks[x + 1] = ((game.columnMasks[x + 1] ^ FLOOR_MASK) >> 1) | FLOOR_MASK;
    const cell = FLOOR_CELL - PIT_WIDTH + x;
    if (x === hole) game.pit[cell] = 0;
    else fillCell(game, cell, RUBBLE_COLOUR);
  }
  return !pushedOut;
}

/**
 * The hole of Cheese's next row, which is never below the hole above it. It is read from the random
 * state and draws nothing, so the pieces that are on show as next stay true.
 */
export function cheeseHole(game: Game): number {
  const { FLOOR_CELL, PIT_WIDTH } = game.tables;
  const first = FLOOR_CELL - PIT_WIDTH;
  const chance = (game.randomState >>> (2 * game.risingRows)) % (PIT_WIDTH - 1);
  return (game.pit.indexOf(0, first) - first + 1 + chance) % PIT_WIDTH;
}

/** How many rows up from the floor a column's top cell is. Columns count from 1. */
export function heightOf(game: Game, column: number): number {
  const mask = game.columnMasks[column];
  return FLOOR_BIT - firstObstacle(game, mask);
}

export function stackHeight(game: Game): number {
  let height = 0;
  for (let column = game.tables.PIT_WIDTH; column; column--)
    height = max(height, heightOf(game, column));
  return height;
}

/** Takes a row's first cell. No row of a stack is empty, so only the row above has to be looked at. */
export function reachesAbove(game: Game, row: number): boolean {
  let x = game.tables.PIT_WIDTH;
  while (x && !game.pit[row - x]) x--;
  return !!x;
}

/** Whether the pit holds this many full rows, on the floor, and nothing else. */
export function holdsOnlyFullRows(game: Game, rows: number): boolean {
  let column = game.tables.PIT_WIDTH;
  while (column && game.columnMasks[column] === FLOOR_MASK >> rows) column--;
  return !column;
}
