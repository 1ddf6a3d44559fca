/** The values of src/engine/constants.ts. */

import type * as EngineConstants from "../../src/engine/constants.ts";
import { type GameOptions, TOP_LEVELS } from "../config/game.ts";
import { COLOURS, InkSet } from "./colours.ts";
import { KICKS, modernPieces } from "./modern.ts";
import { classicPieces, flippedTurn, type Piece } from "./pieces.ts";
import type { Cell } from "./polyomino.ts";

/** A column's bitmask holds this many rows above the floor. */
const MASKED_ROWS = 31;
/** A piece resting on cells locked above the pit can be kicked into row −8. */
const FEWEST_HIDDEN_ROWS = 9;
/** How much of the pit Dig fills, where the config has no starting rows of its own. */
const DIG_SHARE = 0.4;

export interface BakedEngine {
  constants: typeof EngineConstants;
  pieces: Piece[];
  inkSet: InkSet;
  /** The engine's number for the cell at (x, y) of the pit. */
  cellAt(cell: Cell): number;
}

/** Rounded up, so that no row ever falls early. */
function gravityTable(topLevel: number, rowMs: (level: number) => number): Int32Array {
  return Int32Array.from({ length: topLevel }, (_, i) => Math.ceil(rowMs(i + 1) * 64 - 1e-6));
}

/** Repeats the last cell, so that every shape has the same number. */
export function padded(cells: Cell[], size: number): Cell[] {
  return Array.from({ length: size }, (_, i) => cells[Math.min(i, cells.length - 1)]);
}

export function bakeEngine(
  game: GameOptions,
  features = { modern: true, modes: true },
): BakedEngine {
  const classic = classicPieces(game);
  const pieces = features.modern ? [...classic, ...modernPieces(game.width)] : classic;
  const inkSet = new InkSet(pieces.map(({ colour }) => colour));
  const stride = game.width + 1;
  const hiddenRows = Math.max(FEWEST_HIDDEN_ROWS, MASKED_ROWS - game.height);
  const shapeSize = Math.max(...pieces.map(({ turns }) => turns[0].length));
  const offsetOf = ([x, y]: Cell): number => y * stride + x;
  const cellAt = (cell: Cell): number => hiddenRows * stride + 1 + offsetOf(cell);
  const flips = (piece: Piece): number[] =>
    piece.turns.map((_, turn) => (flippedTurn(classic, piece, turn) ?? 0) * shapeSize);

  const constants: typeof EngineConstants = {
    PIT_WIDTH: game.width,
    PIT_HEIGHT: game.height,
    HIDDEN_ROWS: hiddenRows,
    STRIDE: stride,
    UNMASKED_ROWS: hiddenRows + game.height - MASKED_ROWS,
    WALL_INK: inkSet.dim(COLOURS.white),
    RUBBLE_INK: inkSet.lit(COLOURS.white),
    START_ROWS: game.startRows,
    DIG_ROWS: game.startRows || Math.floor(game.height * DIG_SHARE),
    SHAPE_SIZE: shapeSize,
    SHAPE_CELLS: Int32Array.from(
      pieces.flatMap(({ turns }) => turns.flatMap((cells) => padded(cells, shapeSize))),
      offsetOf,
    ),
    PIECE_INKS: Int32Array.from(pieces, ({ colour }) => inkSet.lit(colour)),
    SPAWN_CELLS: Int32Array.from(pieces, ({ spawn }) => cellAt(spawn)),
    CLASSIC_PIECE_COUNT: classic.filter(({ isDealt }) => isDealt).length,
    CLASSIC_GRAVITY: gravityTable(TOP_LEVELS.classic, (level) => 1000 * 0.85 ** (level - 1)),
    HAS_FLIP: game.flip,
    FLIPPED_SHAPES: Int32Array.from(classic.flatMap(flips)),
    HAS_MODES: features.modes,
    HAS_MODERN: features.modern,
    FIRST_MODERN_PIECE: classic.length,
    MODERN_GRAVITY: gravityTable(
      TOP_LEVELS.modern,
      (level) => 1000 * (0.8 - 0.007 * (level - 1)) ** (level - 1),
    ),
    KICKS: Int32Array.from(KICKS, offsetOf),
  };
  return { constants, pieces, inkSet, cellAt };
}
