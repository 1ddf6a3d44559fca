/** A play sign, which the name passes through, over a pile of pieces that builds itself. */
import { Button } from "../../../hal/button.ts";
import { max } from "../../engine/maths.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { AppTables } from "../base/tables.ts";
import type { Ticker } from "../base/ticker.ts";
import type { Canvas } from "../picture/canvas.ts";
import type { Card } from "../picture/card.ts";
import type { Cards } from "../picture/cards.ts";
import { Icon } from "../picture/icons.ts";

const LEFT_ALONE_MS = 20000;
/** Each piece in TITLE_PILE takes this many entries. */
const PIECE_ENTRIES = 5;
/** A piece takes as many beats to lie still as it would to fall this far. */
const RESTING_ROWS = 4;

interface Reports {
  startPressed(): void;
  /** A build with no menu, or no demo, has no use for these. */
  menuAsked?(): void;
  leftAlone?(): void;
}

export function createTitle(
  tables: AppTables,
  ticker: Ticker,
  canvas: Canvas,
  cards: Cards,
  report: Reports,
): Showable {
  const { LED_OF_PIXEL, TITLE_FALL, TITLE_NAME, TITLE_PILE } = tables;
  /** Where the falling piece starts in TITLE_PILE, and how far it has to go. */
  let falling = 0;
  let rowsToFall = 0;

  /** @native */
  function paintPiece(first: number, rowsUp: number, colour: number): void {
    for (let i = PIECE_ENTRIES; --i; ) {
      canvas.colours[LED_OF_PIXEL[TITLE_PILE[first + i] - max(rowsUp, 0)]] = colour;
    }
  }

  /** @native */
  function dropNextPiece(): void {
    falling += PIECE_ENTRIES;
    rowsToFall = TITLE_FALL;
    if (falling === TITLE_PILE.length) {
      for (let first = 0; first < TITLE_PILE.length; first += PIECE_ENTRIES)
        paintPiece(first, 0, 0);
      falling = 0;
    }
  }

  /** @native */
  function animate(isFresh: boolean): void {
    if (!tables.HAS_EFFECTS || !TITLE_PILE.length) return;
    for (let first = 0; isFresh && first < falling; first += PIECE_ENTRIES) {
      paintPiece(first, 0, TITLE_PILE[first]);
    }
    if (rowsToFall > -RESTING_ROWS) paintPiece(falling, rowsToFall--, 0);
    else dropNextPiece();
    paintPiece(falling, rowsToFall, TITLE_PILE[falling]);
  }

  const card: Card = { icon: Icon.Play, caption: TITLE_NAME, animate, seen: changeCaption };
  const hint = report.menuAsked ? "START TO PLAY. LEFT FOR MENU" : "START TO PLAY";

  function changeCaption(): void {
    card.caption = card.caption === hint ? TITLE_NAME : hint;
  }

  function isLeftAlone(): boolean {
    return ticker.eventMs >= max(cards.shownAtMs, ticker.lastEdgeMs) + LEFT_ALONE_MS;
  }

  const screen: Screen = {
    name: "title",
    press(button) {
      if (button === Button.Start) report.startPressed();
      else if (report.menuAsked) report.menuAsked();
    },
    tick() {
      if (report.leftAlone && isLeftAlone()) report.leftAlone();
      else cards.tick();
    },
    resume: show,
  };

  /**
   * The first picture has most of the pile in place.
   * @native
   */
  function startPile(): void {
    if (tables.HAS_EFFECTS) falling = max(TITLE_PILE.length - 3 * PIECE_ENTRIES, 0);
    rowsToFall = TITLE_FALL;
  }

  function show(): void {
    startPile();
    card.caption = TITLE_NAME;
    cards.show(card);
  }

  return { screen, show };
}
