/**
 * The next pieces and the held piece, drawn dimly behind whatever is lit.
 * @native
 */
import type { Hal } from "../../../hal/hal.ts";
import { bitsOfAnyCell, forEachCell } from "../../engine/loops.ts";
import { peekAhead } from "../../engine/peek.ts";
import { reachesAbove } from "../../engine/pit.ts";
import type { AppTables } from "../base/tables.ts";
import { type Canvas, Hue } from "./canvas.ts";
import { ledIn, type Playfield } from "./playfield.ts";

export interface Previews {
  /** Notes that the playfield has been wiped, and so has nothing to erase. */
  forget(playfield: Playfield): void;
  /** Hears that the falling piece has become a part of the stack. */
  noteLock(playfield: Playfield): void;
  draw(playfield: Playfield): void;
}

export function createPreviews(hal: Hal, tables: AppTables, canvas: Canvas): Previews {
  const { DIM_COLOURS, LED_COUNT, LED_OF_PIXEL, NEXT_COUNT, NEXT_PIXELS } = tables;
  const { HAS_PREVIEWS_IN_PIT, PIECE_COLOURS, PIECE_SIZE, PREVIEW_OFFSETS } = tables;
  const belowBoxes = tables.TOP_CELL + tables.BOX_HEIGHT * tables.STRIDE;
  /** Looking at what is under each LED is slow in the interpreter, and needless while the stack is low. */
  const tracksCrowding = !tables.IS_NATIVE && HAS_PREVIEWS_IN_PIT;

  /** The build can inline the painting only for a lone playfield, whose fields it makes variables of. */
  const paint = tables.SHARES_MATRIX ? paintByCall : canvas.paintBeneath;

  function paintByCall(led: number, colour: number): void {
    canvas.paintBeneath(led, colour);
  }

  function forget(playfield: Playfield): void {
    playfield.shownHeldPiece = 0;
    forEachCell(playfield.game, (i) => {
      playfield.nextLeds[i] = playfield.heldLeds[i] = LED_COUNT;
    });
    if (tracksCrowding) playfield.isCrowded = reachesAbove(playfield.game, belowBoxes);
  }

  /** @inline */
  function noteLock(playfield: Playfield): void {
    if (tracksCrowding && playfield.game.centre + playfield.game.offsets[0] < belowBoxes)
      playfield.isCrowded = true;
  }

  function paintInBox(playfield: Playfield, piece: number, corner: number, colour: number): void {
    let led: number;
    for (let i = piece * PIECE_SIZE; i < (piece + 1) * PIECE_SIZE; i++) {
      led = ledIn(playfield, LED_OF_PIXEL[corner + PREVIEW_OFFSETS[i]]);
      canvas.paintBeneath(led, colour);
    }
  }

  /** @inline */
  function dimColourOf(piece: number): number {
    return PIECE_COLOURS[piece] - DIM_COLOURS;
  }

  /**
   * A hold that is spent is grey or, in one colour, not drawn at all.
   * @hot 2
   */
  function colourHeld(playfield: Playfield): void {
    const { game } = playfield;
    const spentColour = tables.CAN_DIM ? Hue.White : 0;
    const colour = game.hasHeld ? spentColour : dimColourOf(game.heldPiece);
    playfield.isShownSpent = game.hasHeld;
    forEachCell(game, (i) => paint(playfield.heldLeds[i], colour));
  }

  /** @hot 1 */
  function replaceHeld(playfield: Playfield): void {
    const { game } = playfield;
    const first = game.heldPiece * PIECE_SIZE;
    playfield.shownHeldPiece = game.heldPiece;
    forEachCell(game, (i) => {
      paint(playfield.heldLeds[i], 0);
      playfield.heldLeds[i] = ledIn(
        playfield,
        LED_OF_PIXEL[tables.HOLD_PIXEL + PREVIEW_OFFSETS[first + i]],
      );
    });
    colourHeld(playfield);
  }

  function placeNext(playfield: Playfield, corner: number): void {
    const { game } = playfield;
    const first = game.nextPiece * PIECE_SIZE;
    forEachCell(game, (i) => {
      playfield.nextLeds[i] = ledIn(playfield, LED_OF_PIXEL[corner + PREVIEW_OFFSETS[first + i]]);
    });
  }

  function isNextCovered(playfield: Playfield): number {
    return bitsOfAnyCell(
      playfield.game,
      (i) => +(canvas.colours[playfield.nextLeds[i]] > DIM_COLOURS),
    );
  }

  /**
   * In the pit it is white if it would have the ghost's colour.
   * @inline
   */
  function colourOfNext(playfield: Playfield): number {
    const isLikeGhost =
      HAS_PREVIEWS_IN_PIT &&
      PIECE_COLOURS[playfield.game.nextPiece] === playfield.pieceColour &&
      playfield.game.rules.hasGhost;
    return isLikeGhost ? Hue.White : dimColourOf(playfield.game.nextPiece);
  }

  /** In the pit it takes the nearest place along the top that the stack has not reached. */
  function drawNext(playfield: Playfield): void {
    const { game } = playfield;
    const colour = colourOfNext(playfield);
    let corner = NEXT_PIXELS[0];
    forEachCell(game, (i) => paint(playfield.nextLeds[i], 0));
    do {
      placeNext(playfield, corner);
      corner -= tables.MATRIX_HEIGHT;
    } while (HAS_PREVIEWS_IN_PIT && corner >= tables.LAST_NEXT_PIXEL && isNextCovered(playfield));
    forEachCell(game, (i) => paint(playfield.nextLeds[i], colour));
  }

  /**
   * Does the same in half the time, where the stack is not in the way.
   * @hot 4
   */
  function drawNextInOpen(playfield: Playfield): void {
    const { game } = playfield;
    const first = game.nextPiece * PIECE_SIZE;
    const colour = colourOfNext(playfield);
    const entry = canvas.palette[colour];
    const dark = canvas.palette[0];
    forEachCell(game, (i) => {
      canvas.colours[playfield.nextLeds[i]] = 0;
      hal.frame[playfield.nextLeds[i]] = dark;
    });
    forEachCell(game, (i) => {
      playfield.nextLeds[i] = ledIn(playfield, tables.NEXT_LEDS[first + i]);
      canvas.colours[playfield.nextLeds[i]] = colour;
      hal.frame[playfield.nextLeds[i]] = entry;
    });
  }

  /** A piece that has no box is one LED. */
  function paintLater(playfield: Playfield, index: number, isShown: boolean): void {
    const piece = playfield.laterPieces[index];
    const pixel = NEXT_PIXELS[index + 1];
    const colour = isShown ? dimColourOf(piece) : 0;
    if (index + 1 < tables.NEXT_BOX_COUNT) paintInBox(playfield, piece, pixel, colour);
    else paintByCall(ledIn(playfield, LED_OF_PIXEL[pixel]), colour);
  }

  function drawLater(playfield: Playfield): void {
    for (let i = tables.NEXT_BOX_COUNT - 1; i--; ) paintLater(playfield, i, false);
    peekAhead(playfield.game, playfield.laterPieces);
    for (let i = NEXT_COUNT - 1; i--; ) paintLater(playfield, i, true);
  }

  /** @inline */
  function draw(playfield: Playfield): void {
    if (tables.SHOWS_HELD_PIECE && playfield.game.heldPiece) {
      if (playfield.game.heldPiece !== playfield.shownHeldPiece) replaceHeld(playfield);
      else if (playfield.game.hasHeld !== playfield.isShownSpent) colourHeld(playfield);
    }
    if (NEXT_COUNT) {
      if (tables.IS_NATIVE || playfield.isCrowded) drawNext(playfield);
      else drawNextInOpen(playfield);
    }
    if (NEXT_COUNT > 1) drawLater(playfield);
  }

  return { forget, noteLock, draw };
}
