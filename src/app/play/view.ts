/**
 * Puts each change to the game on the LEDs. A lock that clears nothing brings in the next piece.
 * @native
 */
import { settle } from "../../engine/course.ts";
import { Phase } from "../../engine/game.ts";
import { NEVER } from "../../engine/maths.ts";
import { Effect, type Hooks } from "../base/hooks.ts";
import type { Parts } from "../screens/parts.ts";
import type { AutoRepeat } from "./auto-repeat.ts";

export interface LockReports {
  rowsFilled(): void;
  gameEnded(): void;
}

export interface View {
  /** Shows the game as it stands after any change. */
  show(): void;
  /** Shows a piece that has only moved, and sends no more LEDs than it has to. */
  showMove(): void;
}

export function createView(
  parts: Parts,
  hooks: Hooks,
  repeat: AutoRepeat,
  report: LockReports,
): View {
  const { game, canvas, playfield } = parts;

  /** @hot 8 */
  function show(): void {
    if (game.phase === Phase.Falling) {
      playfield.drawPiece();
      canvas.send();
    } else {
      showLock();
    }
  }

  /** @hot 3 */
  function showMove(): void {
    const ledCount = playfield.drawMovedPiece();
    canvas.send(ledCount);
  }

  /** @hot 2 */
  function showLock(): void {
    playfield.drawLockedPiece();
    // Where down locks a piece, it has to be pressed afresh for the next.
    if (game.rules.softDropLocks) repeat.softDropAtMs = NEVER;
    if (!game.fullRowCount && game.phase === Phase.Locked) settle(game);
    if (game.phase === Phase.Falling) {
      playfield.drawNewPiece();
      playfield.drawPiece();
      canvas.send();
      hooks.onEffect(Effect.Lock);
    } else {
      canvas.present();
      if (game.fullRowCount) report.rowsFilled();
      else report.gameEnded();
    }
  }

  return { show, showMove };
}
