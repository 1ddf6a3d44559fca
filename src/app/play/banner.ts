/**
 * A number drawn dimly behind the pit, without holding up play: a new level, or the last ten seconds
 * before a time limit. Wiping the old one and drawing the new one each take a step of their own.
 * @native
 */
import { NEVER } from "../../engine/maths.ts";
import { Effect, type Hooks } from "../base/hooks.ts";
import { GLYPH_HEIGHT } from "../picture/font.ts";
import type { Parts } from "../screens/parts.ts";

const COUNTDOWN_MS = 10000;

export interface Banner {
  /** When `step` is next needed, on the game's clock. This is never later than the time limit. */
  stepAtMs: number;
  /** Whether the frame has a change to the banner that the LEDs have yet to be sent. */
  isUnsent: boolean;
  /** Starts again on a pit that has just been drawn afresh. With 0, there is no level to show. */
  restart(level: number): void;
  step(): void;
}

export function createBanner({ tables, game, text, playfield }: Parts, hooks: Hooks): Banner {
  const { CAN_DIM, DIM_COLOURS, MATRIX_HEIGHT, WHITE } = tables;
  /** Where a dim LED looks like a locked cell, the number only blinks. */
  const shownMs = CAN_DIM ? 1000 : 200;
  /** This is below where pieces appear, and above most stacks. */
  const top = ((MATRIX_HEIGHT - GLYPH_HEIGHT) / 3) | 0;

  const banner: Banner = { stepAtMs: NEVER, isUnsent: false, restart, step };
  let isShown = false;
  let levelToShow = 0;

  function restart(level: number): void {
    isShown = false;
    levelToShow = level;
    banner.stepAtMs = level ? 0 : game.endsAtMs - COUNTDOWN_MS;
  }

  function secondsLeft(): number {
    return ((game.endsAtMs - game.clockMs + 999) / 1000) | 0;
  }

  function isCountingDown(): boolean {
    return !!game.mode.timeLimitMs && game.clockMs >= game.endsAtMs - COUNTDOWN_MS;
  }

  function drawNumber(number: number, fromMs: number): void {
    text.drawNumberBeneath(number, top, WHITE - DIM_COLOURS);
    isShown = true;
    levelToShow = 0;
    banner.stepAtMs = fromMs + shownMs;
  }

  function step(): void {
    if (isShown) {
      playfield.drawPit();
      playfield.drawCorners();
      restart(0);
      if (!CAN_DIM && game.mode.timeLimitMs && banner.stepAtMs < game.clockMs) {
        banner.stepAtMs = game.endsAtMs - (secondsLeft() - 1) * 1000;
      }
    } else if (isCountingDown()) {
      drawNumber(secondsLeft(), game.endsAtMs - secondsLeft() * 1000);
      hooks.onEffect(Effect.Countdown);
    } else {
      drawNumber(levelToShow, game.clockMs);
    }
    banner.isUnsent = true;
  }

  return banner;
}
