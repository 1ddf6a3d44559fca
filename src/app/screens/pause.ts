import { Button } from "../../../hal/button.ts";
import { NEVER } from "../../engine/maths.ts";
import type { Screen, Showable } from "../base/screen.ts";
import { numberPage, timeText } from "../picture/figures.ts";
import type { Parts } from "./parts.ts";

/** This is long enough that no stray press throws a game away. */
const QUIT_HOLD_MS = 1500;

interface Reports {
  resumed(): void;
  quit(): void;
}

export function createPause(parts: Parts, report: Reports): Showable {
  const { tables, game, ticker, buttons, pages } = parts;
  let quitAtMs: number;

  const screen: Screen = {
    name: "pause",
    press(button) {
      if (button === Button.Start) report.resumed();
      if (button === Button.Drop) quitAtMs = ticker.eventMs + QUIT_HOLD_MS;
    },
    tick() {
      if (ticker.eventMs >= quitAtMs && buttons.isHeld(Button.Drop)) report.quit();
      else pages.tick();
    },
  };

  function show(): void {
    const shown = [
      numberPage(tables, "SCORE", game.score),
      numberPage(tables, "LEVEL", game.level),
      numberPage(tables, "ROWS", game.lines),
      ["HOLD DROP", "TO QUIT"],
    ];
    if (game.mode.isRace) shown.unshift(numberPage(tables, "LEFT", game.rowsLeft));
    if (game.mode.timeLimitMs) shown.unshift(["LEFT", timeText(game.endsAtMs - game.clockMs)]);
    quitAtMs = NEVER;
    pages.show(shown);
  }

  return { screen, show };
}
