/** The game's sizes and tables. The build works them out from flash.config.js: see lib/tables. */
import type { IntArray } from "../../hal/int-array.ts";

export declare const PIT_WIDTH: number;
export declare const PIT_HEIGHT: number;
/** Rows kept above row 0, for pieces to turn in. */
export declare const HIDDEN_ROWS: number;
/** From a cell to the one below it: a row's cells and one wall. */
export declare const STRIDE: number;
/** How many of the hidden rows, and of the pit's, lie above the 31 that a column's mask holds. */
export declare const UNMASKED_ROWS: number;
/** What walls and the floor hold. A cell's value is also its colour. */
export declare const WALL_INK: number;
/** What the random starting rows are made of. */
export declare const RUBBLE_INK: number;
export declare const START_ROWS: number;
/** How many of them Dig starts with. */
export declare const DIG_ROWS: number;

/** Smaller pieces repeat their last cell, so that every shape has this many. */
export declare const SHAPE_SIZE: number;
/**
 * Every piece in each of its four turns, as offsets from its centre, in reading order.
 * A "shape" is the index at which one turn of one piece starts.
 */
export declare const SHAPE_CELLS: IntArray;
/** By piece: its colour, and the cell in which its centre appears. */
export declare const PIECE_INKS: IntArray;
export declare const SPAWN_CELLS: IntArray;

/** Classic deals the pieces numbered below this. */
export declare const CLASSIC_PIECE_COUNT: number;
/** By level, from 1: how long a row takes, in 64ths of a millisecond, which add up exactly. */
export declare const CLASSIC_GRAVITY: IntArray;
export declare const HAS_FLIP: boolean;
/** By shape ÷ SHAPE_SIZE: the mirror image. */
export declare const FLIPPED_SHAPES: IntArray;

export declare const HAS_MODES: boolean;
export declare const HAS_MODERN: boolean;
/** Modern's seven pieces follow Classic's. */
export declare const FIRST_MODERN_PIECE: number;
export declare const MODERN_GRAVITY: IntArray;
/** Five offsets to try for each turn: right and left from each state, and then the same for the I. */
export declare const KICKS: IntArray;
