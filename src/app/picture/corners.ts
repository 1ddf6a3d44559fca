/**
 * The next piece and the held piece, drawn dimly behind whatever is lit.
 * @native
 */
import type { Game } from "../../engine/game.ts";
import { forEachCell } from "../../engine/loops.ts";
import type { AppTables } from "../base/tables.ts";
import type { Canvas } from "./canvas.ts";

export interface Corners {
  /** Notes that the canvas has been wiped, and so has no next piece to erase. */
  forget(): void;
  drawNext(): void;
  redrawHeld(): void;
}

export function createCorners(tables: AppTables, game: Game, canvas: Canvas): Corners {
  const { DIM_COLOURS, HOLD_LEDS, LED_COUNT, PIECE_COLOURS, PIECE_SIZE, PREVIEW_LEDS } = tables;
  /** In a narrower pit the two corners overlap, and wiping one would leave holes in the other. */
  const cornersOverlap = tables.PIT_WIDTH < 8;
  const nextLeds = new Int32Array(PIECE_SIZE);
  let shownHeldPiece = 0;

  function forget(): void {
    forEachCell(game, (i) => {
      nextLeds[i] = LED_COUNT;
    });
  }

  /** @inline */
  function heldPiece(): number {
    return game.rules.hasHold ? game.heldPiece : 0;
  }

  /** @hot 1 */
  function paintHeld(colour: number): void {
    const first = shownHeldPiece * PIECE_SIZE;
    let led: number;
    for (let i = first; i < first + PIECE_SIZE; i++) {
      led = HOLD_LEDS[i];
      canvas.paintBeneath(led, colour);
    }
  }

  /** @hot 1 */
  function drawHeld(): void {
    shownHeldPiece = game.heldPiece;
    paintHeld(PIECE_COLOURS[shownHeldPiece] - DIM_COLOURS);
  }

  /** @hot 2 */
  function drawNext(): void {
    const first = game.nextPiece * PIECE_SIZE;
    const colour = PIECE_COLOURS[game.nextPiece] - DIM_COLOURS;
    forEachCell(game, (i) => canvas.paintBeneath(nextLeds[i], 0));
    if (cornersOverlap && heldPiece()) drawHeld();
    forEachCell(game, (i) => {
      nextLeds[i] = PREVIEW_LEDS[first + i];
      canvas.paintBeneath(nextLeds[i], colour);
    });
  }

  function redrawHeld(): void {
    if (heldPiece()) {
      paintHeld(0);
      drawHeld();
    }
  }

  return { forget, drawNext, redrawHeld };
}
