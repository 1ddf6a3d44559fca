/**
 * Puts each change to the player's game on the LEDs, once the engine has made it.
 * @native
 */
import { type Game, Phase } from "../../engine/game.ts";
import { Effect, type Hooks } from "../base/hooks.ts";
import type { AppTables } from "../base/tables.ts";
import type { Canvas } from "../picture/canvas.ts";
import type { PitPainter } from "../picture/pit-painter.ts";
import type { Playfield } from "../picture/playfield.ts";
import type { Banner } from "./banner.ts";
import type { Glow } from "./glow.ts";

export interface Display {
  /** These three only draw. What they draw goes out with the piece. */
  drawScene(): void;
  drawLockedPiece(isDrop: boolean): void;
  drawNewPiece(): void;
  /** Returns whether the score or the clock has changed, on a matrix that shows them. */
  drawReadout(): boolean;
  /** Shows the locked cells alone. */
  showPit(): void;
  /** Shows the falling piece, and whatever else has been drawn. */
  showPiece(): void;
  /** Shows a piece that has only moved, for a board on which frames are not compared. */
  showMove(): void;
  /** Shows the piece that locked in this place, and the next one if that has come in. */
  showLock(orientation: number, centre: number, isDrop: boolean): void;
}

export function createDisplay(
  tables: AppTables,
  game: Game,
  playfield: Playfield,
  canvas: Canvas,
  pitPainter: PitPainter,
  hooks: Hooks,
  banner: Banner,
  glow: Glow,
): Display {
  let shownEmptyings = 0;

  /** @inline */
  function drawScene(): void {
    pitPainter.drawScene(playfield);
  }

  /** @inline */
  function drawLockedPiece(isDrop: boolean): void {
    pitPainter.drawLockedPiece(playfield, isDrop);
  }

  /** @inline */
  function drawNewPiece(): void {
    if (tables.HAS_MODES && game.emptyings !== shownEmptyings) drawEmptiedPit();
    else pitPainter.drawNewPiece(playfield);
  }

  function drawEmptiedPit(): void {
    shownEmptyings = game.emptyings;
    drawScene();
  }

  function drawReadout(): boolean {
    return pitPainter.drawReadout(playfield);
  }

  function showPit(): void {
    pitPainter.drawPit(playfield);
    canvas.send();
  }

  /** @inline */
  function showPiece(): void {
    pitPainter.drawPiece(playfield);
    canvas.sendChanges(0);
  }

  /** @hot 3 */
  function showMove(): void {
    const ledCount = pitPainter.drawMovedPiece(playfield);
    canvas.sendChanges(ledCount);
  }

  /** @inline */
  function showLock(orientation: number, centre: number, isDrop: boolean): void {
    if (game.phase === Phase.Falling) {
      drawNewPiece();
      pitPainter.drawFirstPlace(playfield);
      canvas.sendChanges(0);
      if (tables.HAS_EFFECTS) celebrate(orientation, centre, isDrop);
      else hooks.onEffect(isDrop ? Effect.Drop : Effect.Lock);
    } else {
      canvas.sendChanges(0);
      // The last lock's glow may still be on the frame.
      if (tables.HAS_EFFECTS) pitPainter.render(playfield);
    }
  }

  /** @hot 1 */
  function celebrate(orientation: number, centre: number, isDrop: boolean): void {
    const isHigh = centre + tables.CELL_OFFSETS[orientation] < tables.DANGER_CELL;
    let effect = isDrop ? Effect.Drop : Effect.Lock;
    if (isHigh && !playfield.isWarning) {
      effect = Effect.Danger;
      banner.redraw();
    }
    if (game.spin) effect = Effect.Spin;
    banner.announce(effect);
    glow.start(orientation, centre, isDrop);
    hooks.onEffect(effect);
  }

  return {
    drawScene,
    drawLockedPiece,
    drawNewPiece,
    drawReadout,
    showPit,
    showPiece,
    showMove,
    showLock,
  };
}
