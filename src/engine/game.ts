/**
 * A game is one record, and the engine is the functions that take it. Beside what it is played by,
 * the record holds only numbers, booleans and arrays of a fixed length.
 */
import { NEVER } from "./maths.ts";
import { type Mode, marathon } from "./modes.ts";
import type { EngineTables } from "./tables.ts";

export const enum Phase {
  Falling,
  /** The game is between pieces, which takes no time: call `settle` until that is over. */
  Locked,
  Over,
}

/** How a piece has just moved. */
export const enum Arrival {
  Fell,
  Shifted,
  Turned,
}

export const enum Spin {
  None,
  Mini,
  Full,
}

/** Each attack that waits takes these entries. */
export const enum AttackField {
  Rows,
  Hole,
  ReadyMs,
  Count,
}

/** This is room for 24 attacks, which are more rows than a usual pit has. Any further one joins the last. */
export const ATTACK_ENTRIES = 72;

/** @shortNames */
export interface Game {
  tables: EngineTables;
  rules: Ruleset;
  mode: Mode;
  phase: Phase;
  randomState: number;

  /** Each cell's colour, or 0 where it is empty: see pit.ts. */
  pit: Uint8Array;
  /** By column: bit n is row n, counted from the first row that has a bit. Bit 31 is the floor. */
  columnMasks: Int32Array;
  /** The first cell of each row that the last piece filled, lowest first. */
  fullRows: Int16Array;
  /** How many of those rows are still in the pit. */
  fullRowCount: number;

  /** Which piece is falling, and how it is turned: see CELL_OFFSETS. */
  orientation: number;
  /** That orientation's part of CELL_OFFSETS, kept at hand. */
  offsets: Int32Array;
  /** The cell that the piece turns about. */
  centre: number;
  /** Where a drop would take the centre; 0 until `findLanding` has worked it out for this place. */
  landing: number;
  nextPiece: number;
  /** How many pieces have been dealt. Only scenarios and replays count them. */
  scriptedCount: number;

  /** The milliseconds of play so far. The times below are on this clock. */
  clockMs: number;
  /** When the piece next falls or, if it cannot, locks, and how far that was rounded up: see due.ts. */
  dueMs: number;
  dueExcess: number;
  /** How long the piece takes to fall one row, and how far that was rounded up. */
  rowMs: number;
  rowExcess: number;
  /** When the game ends by the clock, if its mode has a limit. */
  endsAtMs: number;

  score: number;
  lines: number;
  startLevel: number;
  /** This is 0 until the first game starts. */
  level: number;
  /** Whether the full rows raised the level. */
  isNewLevel: boolean;
  /** A race is won when this reaches 0. */
  rowsLeft: number;
  /** How many rows have yet to rise from the floor before the next piece comes. */
  risingRows: number;

  /** How often an endless game's pit has filled up, and been emptied. */
  emptyings: number;

  /** These three are for the whole game: see figures.ts. `pieces` is negative if they are not known. */
  pieces: number;
  presses: number;
  faults: number;
  /** This is negative for a piece that has been soft-dropped, which is not judged. */
  pressesOnPiece: number;
  /** A bit for each action among those presses. */
  pressedActions: number;

  /** When the level next rises by the clock. Outside versus it never does. */
  levelUpMs: number;
  /** The attacks that wait, the oldest first: see garbage.ts. The count is of entries. */
  attacks: Int32Array;
  attackEntries: number;
  waitingRows: number;
  /** The rows sent so far, after cancelling, and what the last clear sent and cancelled. */
  sentRows: number;
  justSent: number;
  justCancelled: number;
  /** Holes have a generator of their own, so that garbage never changes the deal. */
  holeState: number;
  lastHole: number;
  /** Whether the other player topped out first. */
  hasOutlasted: boolean;

  // Only Modern uses the rest.
  /** The pieces yet to be dealt, and how many they are: see rules/modern/bag.ts. */
  bag: number;
  bagSize: number;
  /** This is 0 while nothing is held, as Modern's pieces are numbered after Classic's. */
  heldPiece: number;
  /** 1 if the falling piece came by a hold. */
  hasHeld: number;
  /** How many pieces in a row have cleared something. */
  combo: number;
  /** 1 if the last clear was of four rows, or a T-spin. */
  wasDifficult: number;
  /** What the piece that last locked was scored as. */
  spin: Spin;
  isBackToBack: boolean;
  /** Where the last turn left the centre; 0 once the piece has been shifted. */
  turnedAt: number;
  tookLastKick: number;
  /** The first cell below the lowest row that the piece has reached. */
  belowLowestRow: number;
  /** The first landing in that row, and every move since; 0 until the piece has landed. */
  restarts: number;
  isLanded: boolean;
}

/**
 * What differs from one game of falling blocks to another. course.ts holds what does not.
 * @shortNames
 */
export interface Ruleset {
  /** Saves and replays store this. The best results have room for four rulesets. */
  id: 0 | 1 | 2 | 3;
  /** Its name in the config, the menu and replay files. */
  name: string;
  topLevel: number;
  /** How long a row takes at a level. This is run on the desktop, to fill GRAVITY. */
  rowMsAt(level: number): number;
  /** The points for each row fallen. */
  softDropPoints: number;
  hardDropPoints: number;
  /** Whether a soft drop locks a piece that has landed. */
  softDropLocks: boolean;
  /** Garbage that pushes a locked cell more than this far above the pit ends the game. */
  rowsKeptAbove: number;
  /** Whether the rules keep `landing` up to date, so that a ghost can be drawn there. */
  hasGhost?: boolean;
  /** Whether `swap` holds a piece. */
  hasHold?: boolean;
  /** Whether the rules use the fields that are Modern's, which a paused game must then keep. */
  hasModernState?: boolean;

  /** Picks the piece after next. */
  deal(game: Game): number;
  /** Takes up a piece that has just been put where it appears, or returns false if it has no room. */
  enter(game: Game, piece: number): boolean;
  /** Turns the piece to the right by 1, 2 or 3 quarters, and returns whether it could. */
  turn(game: Game, quarterTurns: number): boolean;
  /** Does what the hold button does, and returns whether anything changed. */
  swap(game: Game): boolean;
  /** Whether the piece, having just locked, ends the game. */
  isLockedOut(game: Game): boolean;
  /** The points for the piece that has just locked, and fills this many rows. */
  scoreLock(game: Game, rows: number): number;
  /** The rows of garbage that the same piece sends, once it has been scored. */
  attackOf(game: Game, rows: number): number;
  /** Hears of each move. It may make the piece due later, or return false to lock it. */
  arrive?(game: Game, how: Arrival): boolean;
}

/** Makes a record in which no game has started. Espruino finds its first fields soonest. */
export function createGame(tables: EngineTables, rules: Ruleset): Game {
  return {
    centre: 0,
    offsets: new Int32Array(tables.PIECE_SIZE),
    landing: 0,
    // The last entry stays empty, to end any search.
    pit: new Uint8Array(tables.FLOOR_CELL + 2 * tables.STRIDE + 1),
    columnMasks: new Int32Array(tables.STRIDE),
    rules,
    mode: marathon,
    dueMs: 0,
    clockMs: 0,
    phase: Phase.Over,
    orientation: 0,
    endsAtMs: NEVER,
    levelUpMs: NEVER,
    randomState: 1,
    restarts: 0,
    turnedAt: 0,
    isLanded: false,
    belowLowestRow: 0,
    nextPiece: 0,
    presses: 0,
    pressesOnPiece: 0,
    pressedActions: 0,
    pieces: 0,
    faults: 0,
    emptyings: 0,
    rowMs: 0,
    dueExcess: 0,
    rowExcess: 0,
    fullRowCount: 0,
    score: 0,
    bag: 0,
    bagSize: 0,
    tookLastKick: 0,
    heldPiece: 0,
    hasHeld: 0,
    spin: Spin.None,
    combo: 0,
    level: 0,
    rowsLeft: 0,
    risingRows: 0,
    isBackToBack: false,
    fullRows: new Int16Array(tables.PIECE_SIZE),
    lines: 0,
    startLevel: 1,
    isNewLevel: false,
    wasDifficult: 0,
    scriptedCount: 0,
    attacks: new Int32Array(tables.HAS_VERSUS ? ATTACK_ENTRIES : 1),
    attackEntries: 0,
    waitingRows: 0,
    sentRows: 0,
    justSent: 0,
    justCancelled: 0,
    holeState: 1,
    lastHole: 0,
    hasOutlasted: false,
    tables,
  };
}
