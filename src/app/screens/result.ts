/** What a game came to, and its place among the best results if it has one. */
import { Button } from "../../../hal/button.ts";
import { hasWon } from "../../engine/course.ts";
import type { Screen, Showable } from "../base/screen.ts";
import { numberPage, timeText } from "../picture/figures.ts";
import type { Page } from "../picture/pages.ts";
import type { Parts } from "./parts.ts";

interface Reports {
  startPressed(): void;
  dismissed(): void;
}

export function createResult(parts: Parts, report: Reports): Showable<[place: number]> {
  const { tables, game, pages } = parts;

  const screen: Screen = {
    name: "game over",
    press: (button) => (button === Button.Start ? report.startPressed() : report.dismissed()),
    tick: pages.tick,
  };

  function resultPage(): Page {
    if (!game.mode.isRace) return numberPage(tables, "SCORE", game.score);
    if (hasWon(game)) return ["TIME", timeText(game.clockMs)];
    return numberPage(tables, "LEFT", game.rowsLeft);
  }

  function show(place: number): void {
    const shown = [resultPage()];
    if (place) shown.push(["RANK", `${place}`], ["NAME?", "<>"]);
    pages.show(shown);
  }

  return { screen, show };
}
