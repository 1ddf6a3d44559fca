/**
 * A playfield is the view of one pit. It is a record, as its game is, so several can stand side by
 * side on a matrix. pit-painter.ts has the functions that draw it.
 */
import type { Game } from "../../engine/game.ts";
import type { AppTables } from "../base/tables.ts";

/** @shortNames */
export interface Playfield {
  tables: AppTables;
  game: Game;
  /** The matrix's column in which it starts. It is PLAYFIELD_WIDTH wide, and as high as the matrix. */
  origin: number;

  /** Where the falling piece and its ghost were last drawn. */
  pieceLeds: Int32Array;
  ghostLeds: Int32Array;
  pieceColour: number;
  /** The frame's entries for that colour, lit and dim. */
  pieceEntry: number;
  ghostEntry: number;

  /** Where the next piece and the held piece were last drawn. */
  nextLeds: Int32Array;
  heldLeds: Int32Array;
  /** Whether the stack has reached their rows. */
  isCrowded: boolean;
  /** The pieces after the next one, and the hold, as they were last drawn. */
  laterPieces: Uint8Array;
  shownHeldPiece: number;
  isShownSpent: number;

  /** The score or the seconds in the readout, and the character in each of its slots. */
  shownValue: number;
  shownGlyphs: Uint8Array;

  /** Whether the warning of a high stack is drawn. */
  isWarning: boolean;

  /** In versus: how high the other's stack is, and where its mark and the garbage's bar were last drawn. */
  rivalHeight: number;
  markHeight: number;
  barStart: number;
  barEnd: number;
}

export function createPlayfield(tables: AppTables, game: Game, origin: number): Playfield {
  return {
    game,
    origin,
    pieceLeds: new Int32Array(tables.PIECE_SIZE),
    ghostLeds: new Int32Array(tables.PIECE_SIZE),
    pieceColour: 0,
    pieceEntry: 0,
    ghostEntry: 0,
    nextLeds: new Int32Array(tables.PIECE_SIZE),
    heldLeds: new Int32Array(tables.PIECE_SIZE),
    laterPieces: new Uint8Array(tables.NEXT_COUNT > 1 ? tables.NEXT_COUNT - 1 : 1),
    isCrowded: false,
    shownHeldPiece: 0,
    isShownSpent: 0,
    shownValue: 0,
    shownGlyphs: new Uint8Array(tables.READOUT_SLOTS || 1),
    isWarning: false,
    rivalHeight: 0,
    markHeight: 0,
    barStart: 0,
    barEnd: 0,
    tables,
  };
}

/**
 * The tables give the LEDs of a playfield that starts in column 0. This moves one to the playfield's origin.
 * The frame's spare entry stays where it is.
 * @native
 */
export function ledIn(playfield: Playfield, led: number): number {
  return playfield.origin && led < playfield.tables.LED_COUNT
    ? playfield.tables.LED_OF_PIXEL[
        playfield.tables.PIXEL_OF_LED[led] + playfield.origin * playfield.tables.MATRIX_HEIGHT
      ]
    : led;
}
