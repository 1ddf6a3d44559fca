/**
 * The pit stands frozen before play: under a count of 3, 2, 1, or for a second after a pause.
 * @native
 */
import { Button } from "../../../hal/button.ts";
import { Effect, type Hooks } from "../base/hooks.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { AppTables } from "../base/tables.ts";
import type { Ticker } from "../base/ticker.ts";
import { type Canvas, Hue } from "../picture/canvas.ts";
import { GLYPH_OF_ZERO } from "../picture/font.ts";
import type { PitPainter } from "../picture/pit-painter.ts";
import type { Playfield } from "../picture/playfield.ts";
import type { Sprites } from "../picture/sprites.ts";

export const COUNTDOWN = 3;
const COUNT_MS = 600;
const FROZEN_MS = 1000;

export interface Reports {
  paused(): void;
  resumed(): void;
  ready(): void;
}

export function createGetReady(
  tables: AppTables,
  playfield: Playfield,
  ticker: Ticker,
  canvas: Canvas,
  sprites: Sprites,
  pitPainter: PitPainter,
  hooks: Hooks,
  report: Reports,
): Showable<[count: number]> {
  const { BADGE_SPAN, BADGE_TOP } = tables;
  /** A row higher than a badge, it clears the ghost on Cheese's rows. */
  const top = BADGE_TOP && BADGE_TOP - 1;
  let count = 0;

  function draw(): void {
    pitPainter.drawScene(playfield);
    if (tables.HAS_MODES && count) {
      sprites.draw(
        GLYPH_OF_ZERO + count,
        ((BADGE_SPAN - 3) >> 1) + playfield.origin,
        top,
        canvas.lit(Hue.Yellow),
      );
      pitPainter.render(playfield);
    }
    pitPainter.drawPiece(playfield);
    canvas.send();
  }

  function show(from: number): void {
    count = from;
    draw();
    if (count) hooks.onEffect(Effect.Countdown);
    ticker.wakeAt(ticker.eventMs + (count ? COUNT_MS : FROZEN_MS));
  }

  const screen: Screen = {
    name: "get ready",
    press(button) {
      if (button === Button.Start) report.paused();
    },
    tick() {
      if (count > 1) show(count - 1);
      else report.ready();
    },
    pause: report.paused,
    resume: report.resumed,
  };

  return { screen, show };
}
