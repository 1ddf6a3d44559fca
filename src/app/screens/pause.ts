/** The pause sign, and behind it a page for each figure of the game and for each way out of it. */
import { Button, isSideways } from "../../../hal/button.ts";
import { isVersus } from "../../engine/course.ts";
import type { Game } from "../../engine/game.ts";
import type { Match } from "../base/match.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { AppTables } from "../base/tables.ts";
import type { Card } from "../picture/card.ts";
import type { Cards } from "../picture/cards.ts";
import { numberText, secondsText } from "../picture/figures.ts";
import { Icon } from "../picture/icons.ts";

const enum Page {
  Sign,
  Score,
  Level,
  Rows,
  Restart,
  Quit,
  Count,
}

export interface Reports {
  resumed(): void;
  quitAsked(): void;
}

export function createPause(
  tables: AppTables,
  game: Game,
  cards: Cards,
  match: Match,
  report: Reports,
): Showable {
  let page: Page;

  function figure(icon: Icon, caption: string, value: number): Card {
    return { icon, caption, text: numberText(value) };
  }

  /** A mode with a goal shows what is left of it, in place of the rows so far. */
  function progressCard(): Card {
    const icon = Icon.FirstMode + game.mode.id;
    if (isVersus(game)) return { icon, caption: "ROUNDS", text: `${match.wins}-${match.losses}` };
    if (game.mode.isRace) return figure(icon, "ROWS LEFT", game.rowsLeft);
    if (!game.mode.timeLimitMs) return figure(Icon.Rows, "ROWS", game.lines);
    return { icon, caption: "TIME LEFT", text: secondsText(game.endsAtMs - game.clockMs + 999) };
  }

  function cardOfPage(): Card {
    if (tables.HAS_LINK && match.isCutOff && page === Page.Sign)
      return { icon: Icon.Plug, picture: Icon.Pause, caption: "NO LINK" };
    if (page === Page.Sign) return { icon: Icon.None, picture: Icon.Pause, caption: "PAUSED" };
    if (page === Page.Score) return figure(Icon.Score, "SCORE", game.score);
    if (page === Page.Level) return figure(Icon.Level, "LEVEL", game.level);
    if (page === Page.Rows) return progressCard();
    return page === Page.Restart
      ? { icon: Icon.Restart, picture: Icon.HoldStart, caption: "HOLD START TO RESTART" }
      : { icon: Icon.Quit, picture: Icon.HoldDown, caption: "HOLD DROP TO QUIT" };
  }

  function turnTo(newPage: number): void {
    page = (newPage + Page.Count) % Page.Count;
    const card = cardOfPage();
    card.hasArrows = true;
    card.page = page;
    card.pageCount = Page.Count;
    cards.show(card);
  }

  const screen: Screen = {
    name: "pause",
    press(button) {
      if (button === Button.Start) report.resumed();
      else if (button === Button.Drop) report.quitAsked();
      else if (isSideways(button)) turnTo(button === Button.Right ? page + 1 : page - 1);
    },
    tick: cards.tick,
    resume: show,
    covers: undefined,
  };

  function show(): void {
    turnTo(Page.Sign);
  }

  return { screen, show };
}
