import { Button } from "../../../hal/button.ts";
import { max } from "../../engine/maths.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { Page } from "../picture/pages.ts";
import type { Parts } from "./parts.ts";

/** The pile of pieces at the foot of the screen, which the build turns into TITLE_PICTURE. */
export const TITLE_DRAWING = [
  "...TTT....",
  "....T.....",
  "..........",
  "..........",
  ".OO......I",
  ".OO....SSI",
  "J.ZZ..SSLI",
  "JJJZZ.LLLI",
];

const LEFT_ALONE_MS = 20000;

interface Reports {
  startPressed(): void;
  /** A build with no menu, or no demo, has no use for these. */
  menuAsked?(): void;
  leftAlone?(): void;
}

export function createTitle({ tables, ticker, pages }: Parts, report: Reports): Showable {
  const screen: Screen = {
    name: "title",
    press(button) {
      if (button === Button.Start) report.startPressed();
      else if (report.menuAsked) report.menuAsked();
    },
    tick() {
      const isLeftAlone = ticker.eventMs >= max(pages.shownAtMs, ticker.lastEdgeMs) + LEFT_ALONE_MS;
      if (report.leftAlone && isLeftAlone) report.leftAlone();
      else pages.tick();
    },
  };

  function show(): void {
    // The text takes the top line of three, which leaves the rest to the picture.
    const shown: Page[] = [
      ["TETRUINO", "", ""],
      ["START TO PLAY", "", ""],
    ];
    if (report.menuAsked) shown.push(["<> FOR MENU", "", ""]);
    pages.show(shown, tables.TITLE_PICTURE);
  }

  return { screen, show };
}
