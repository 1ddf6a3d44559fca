/**
 * The pit stays up for a moment when a game ends, deaf to presses that were meant for the game. A
 * rainbow rises through it for a win. For a loss the stack turns grey from the top.
 * @native
 */
import { Button } from "../../../hal/button.ts";
import { hasWon } from "../../engine/course.ts";
import type { Game } from "../../engine/game.ts";
import { max } from "../../engine/maths.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { AppTables } from "../base/tables.ts";
import { FRAME_MS, type Ticker } from "../base/ticker.ts";
import { type Canvas, Hue, RAINBOW_HUES } from "../picture/canvas.ts";
import { ledIn, type Playfield } from "../picture/playfield.ts";
import { FLASHING } from "../settings/list.ts";
import type { Settings } from "../settings/settings.ts";

const DEAF_MS = 1000;
/** After that start acts, and otherwise it stays until the buttons have been left alone this long. */
const QUIET_MS = 500;
const CURTAIN_MS = 800;

interface Reports {
  ended(wantsToPlay: boolean): void;
}

export function createFinalPit(
  tables: AppTables,
  game: Game,
  playfield: Playfield,
  ticker: Ticker,
  canvas: Canvas,
  settings: Settings,
  report: Reports,
): Showable {
  const { CAN_DIM, HAS_EFFECTS, LED_OF_CELL, PIT_HEIGHT, PIT_WIDTH, STRIDE, TOP_CELL } = tables;
  let deafUntilMs = 0;
  let rowsToGo = 0;

  function drawCurtain(rowsLeft: number, isWin: boolean): void {
    const wall = TOP_CELL + (isWin ? rowsLeft : PIT_HEIGHT - 1 - rowsLeft) * STRIDE;
    for (let cell = wall + PIT_WIDTH; cell > wall; cell--) {
      const grey = CAN_DIM && game.pit[cell] ? Hue.White : 0;
      canvas.paint(
        ledIn(playfield, LED_OF_CELL[cell]),
        isWin ? canvas.lit(1 + (rowsLeft % RAINBOW_HUES)) : grey,
      );
    }
    canvas.send();
  }

  const screen: Screen = {
    name: "game over",
    press(button) {
      if (button === Button.Start && ticker.eventMs >= deafUntilMs) report.ended(true);
    },
    tick() {
      const endsAtMs = max(deafUntilMs, ticker.lastEdgeMs + QUIET_MS);
      if (ticker.eventMs >= endsAtMs) {
        report.ended(false);
        return;
      }
      if (HAS_EFFECTS && rowsToGo) drawCurtain(--rowsToGo, hasWon(game));
      ticker.wakeAt(rowsToGo ? ticker.eventMs + ((CURTAIN_MS / PIT_HEIGHT) | 0) : endsAtMs);
    },
  };

  function show(): void {
    rowsToGo = HAS_EFFECTS ? settings.values[FLASHING.slot] * PIT_HEIGHT : 0;
    deafUntilMs = ticker.eventMs + DEAF_MS;
    ticker.wakeAt(ticker.eventMs + FRAME_MS);
  }

  return { screen, show };
}
