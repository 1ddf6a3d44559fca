/**
 * Draws any playfield. Only the LEDs that change are touched, except after a clear, and never those
 * of another playfield.
 * @native
 */
import type { Hal } from "../../../hal/hal.ts";
import { isVersus } from "../../engine/course.ts";
import { bitsOfAnyCell, forEachCell } from "../../engine/loops.ts";
import { fallingPiece } from "../../engine/piece.ts";
import type { AppTables } from "../base/tables.ts";
import type { Canvas } from "./canvas.ts";
import { ledIn, type Playfield } from "./playfield.ts";
import { createPreviews } from "./previews.ts";
import { createReadout } from "./readout.ts";
import { createSigns } from "./signs.ts";
import { createVersusSigns } from "./versus-signs.ts";

export interface PitPainter {
  /** Starts the picture afresh, from the locked cells alone. */
  drawPit(playfield: Playfield): void;
  /** Does the same, and then draws all that is round the falling piece. */
  drawScene(playfield: Playfield): void;
  drawMeter(playfield: Playfield): void;
  /** Returns whether the score or the clock has changed. */
  drawReadout(playfield: Playfield): boolean;
  /** Draws the falling piece and its ghost, and erases them where they were. */
  drawPiece(playfield: Playfield): void;
  /** Does the same when nothing else has changed, and returns a count for `sendFrame`. */
  drawMovedPiece(playfield: Playfield): number;
  /** Erases the piece and its ghost, and makes it a part of the background where it has locked. */
  drawLockedPiece(playfield: Playfield, isDrop: boolean): void;
  /** Does as `drawPiece` does for the piece that follows, which has nothing to erase. */
  drawFirstPlace(playfield: Playfield): void;
  /** Takes up the colour of a piece that has just come in, and draws the next and held ones. */
  drawNewPiece(playfield: Playfield): void;
  /** Brings the playfield's part of the frame up to date with the canvas, which erases its piece. */
  render(playfield: Playfield): void;
}

export function createPitPainter(hal: Hal, tables: AppTables, canvas: Canvas): PitPainter {
  const { CAN_DIM, CELL_OF_LED, DIM_COLOURS, LED_COUNT, LED_OF_CELL } = tables;
  const { LED_OF_PIXEL, PIECE_COLOURS, SHARES_MATRIX, TOP_CELL } = tables;
  const pixelCount = tables.PLAYFIELD_WIDTH * tables.MATRIX_HEIGHT;
  const { frame } = hal;
  const { colours } = canvas;
  const previews = createPreviews(hal, tables, canvas);
  const readout = createReadout(tables, canvas);
  const signs = createSigns(tables, canvas);
  const versusSigns = createVersusSigns(tables, canvas);

  function renderOwnLeds(playfield: Playfield): void {
    for (let pixel = pixelCount; pixel--; ) {
      const led = ledIn(playfield, LED_OF_PIXEL[pixel]);
      frame[led] = canvas.palette[colours[led]];
    }
  }

  /** A playfield that has the matrix to itself can leave the work to the platform. */
  function render(playfield: Playfield): void {
    if (SHARES_MATRIX) renderOwnLeds(playfield);
    else canvas.render();
  }

  function colourOwnLeds(playfield: Playfield): void {
    for (let pixel = pixelCount; pixel--; ) {
      const led = LED_OF_PIXEL[pixel];
      colours[ledIn(playfield, led)] = playfield.game.pit[TOP_CELL + CELL_OF_LED[led]];
    }
  }

  function drawPit(playfield: Playfield): void {
    if (SHARES_MATRIX) colourOwnLeds(playfield);
    else hal.lookUpAll(CELL_OF_LED, colours, playfield.game.pit.subarray(TOP_CELL));
    render(playfield);
    forEachCell(playfield.game, (i) => {
      playfield.pieceLeds[i] = playfield.ghostLeds[i] = LED_COUNT;
    });
    previews.forget(playfield);
    if (tables.READOUT_SLOTS) {
      readout.forget(playfield);
      readout.draw(playfield);
    }
  }

  function drawScene(playfield: Playfield): void {
    drawPit(playfield);
    signs.drawAll(playfield);
    drawNewPiece(playfield);
  }

  /** @inline */
  function erasePiece(playfield: Playfield): void {
    forEachCell(playfield.game, (i) => {
      frame[playfield.pieceLeds[i]] = canvas.palette[colours[playfield.pieceLeds[i]]];
    });
  }

  /** @inline */
  function eraseGhost(playfield: Playfield): void {
    forEachCell(playfield.game, (i) => {
      frame[playfield.ghostLeds[i]] = canvas.palette[colours[playfield.ghostLeds[i]]];
    });
  }

  /** @inline */
  function paintGhost(playfield: Playfield): void {
    forEachCell(playfield.game, (i) => {
      playfield.ghostLeds[i] = ledIn(
        playfield,
        LED_OF_CELL[playfield.game.landing + playfield.game.offsets[i]],
      );
      frame[playfield.ghostLeds[i]] = playfield.ghostEntry;
    });
  }

  /** @inline */
  function paintPiece(playfield: Playfield): void {
    forEachCell(playfield.game, (i) => {
      playfield.pieceLeds[i] = ledIn(
        playfield,
        LED_OF_CELL[playfield.game.centre + playfield.game.offsets[i]],
      );
      frame[playfield.pieceLeds[i]] = playfield.pieceEntry;
    });
  }

  /** @hot 6 */
  function drawGhost(playfield: Playfield): void {
    eraseGhost(playfield);
    paintGhost(playfield);
  }

  /** @hot 8 */
  function drawPiece(playfield: Playfield): void {
    erasePiece(playfield);
    if (CAN_DIM && playfield.game.rules.hasGhost) drawGhost(playfield);
    paintPiece(playfield);
  }

  /** @inline */
  function drawFirstPlace(playfield: Playfield): void {
    if (CAN_DIM && playfield.game.rules.hasGhost) paintGhost(playfield);
    paintPiece(playfield);
  }

  /**
   * This is no earlier in the chain than any of the piece's LEDs, and quicker to find than the last.
   * @inline
   */
  function reachOfPiece(playfield: Playfield): number {
    return bitsOfAnyCell(playfield.game, (i) => playfield.pieceLeds[i]);
  }

  /** @hot 3 */
  function drawMovedPiece(playfield: Playfield): number {
    const oldReach = reachOfPiece(playfield);
    drawPiece(playfield);
    // A ghost may be anywhere, and so needs all the LEDs sent.
    return playfield.game.rules.hasGhost ? 0 : (oldReach | reachOfPiece(playfield)) + 1;
  }

  /**
   * A dropped piece lies where its ghost is, if that has been drawn.
   * @inline
   */
  function drawLockedPiece(playfield: Playfield, isDrop: boolean): void {
    previews.noteLock(playfield);
    erasePiece(playfield);
    if (tables.IS_NATIVE || !isDrop || playfield.ghostLeds[0] === LED_COUNT)
      drawWhereLocked(playfield);
    else {
      forEachCell(playfield.game, (i) => {
        colours[playfield.ghostLeds[i]] = playfield.pieceColour;
        frame[playfield.ghostLeds[i]] = playfield.pieceEntry;
      });
    }
  }

  /** @hot 2 */
  function drawWhereLocked(playfield: Playfield): void {
    if (CAN_DIM && playfield.game.rules.hasGhost) eraseGhost(playfield);
    paintPiece(playfield);
    forEachCell(playfield.game, (i) => {
      colours[playfield.pieceLeds[i]] = playfield.pieceColour;
    });
  }

  /** @hot 3 */
  function drawNewPiece(playfield: Playfield): void {
    playfield.pieceColour = PIECE_COLOURS[fallingPiece(playfield.game)];
    playfield.pieceEntry = canvas.palette[playfield.pieceColour];
    playfield.ghostEntry = canvas.palette[playfield.pieceColour - DIM_COLOURS];
    if (isVersus(playfield.game)) versusSigns.erase(playfield);
    previews.draw(playfield);
    if (isVersus(playfield.game)) versusSigns.draw(playfield);
  }

  return {
    drawPit,
    drawScene,
    drawMeter: signs.drawMeter,
    drawReadout: readout.draw,
    drawPiece,
    drawMovedPiece,
    drawLockedPiece,
    drawFirstPlace: tables.IS_NATIVE ? drawPiece : drawFirstPlace,
    drawNewPiece,
    render,
  };
}
