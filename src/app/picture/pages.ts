/** Pages of text, shown in turn. A line that is too wide scrolls to its end before the page turns. */
import { max } from "../../engine/maths.ts";
import type { Table } from "../../engine/tables.ts";
import type { PictureTables } from "../base/tables.ts";
import type { Ticker } from "../base/ticker.ts";
import type { Canvas } from "./canvas.ts";
import { GLYPH_HEIGHT } from "./font.ts";
import type { Text } from "./text.ts";

/** Lines of capitals and digits, from the top. */
export type Page = string[];

export interface Pages {
  /** When `show` was last called. */
  shownAtMs: number;
  /** Starts to show these pages, with a picture behind each if one is given. */
  show(pages: Page[], picture?: Table): void;
  /** A screen that shows pages passes its ticks on to this. */
  tick(): void;
}

const BEAT_MS = 90;
/** How long a line rests at each end, and the least time that a page has between those rests. */
const REST_BEATS = 6;
/** Only stacked digits take more lines than this, and only where they fit. */
const MOST_LINES = 3;

export function createPages(
  tables: PictureTables,
  ticker: Ticker,
  canvas: Canvas,
  text: Text,
): Pages {
  const { ACCENT, MATRIX_HEIGHT, MATRIX_WIDTH, PACKED_LINES, SPACED_LINES, WHITE } = tables;
  const shown: Pages = { shownAtMs: 0, show, tick };
  let pages: Page[];
  let picture: Table | undefined;
  let pageIndex: number;
  let page: Page;
  let lineIndex: number;
  let beat: number;
  /** How far the page's widest line has to scroll. */
  let overhang: number;

  function openPage(index: number): void {
    pageIndex = index % pages.length;
    page = pages[pageIndex];
    if (PACKED_LINES < MOST_LINES && page.length > PACKED_LINES) page = [page.join(" ").trim()];
    text.widths.fill(0);
    lineIndex = beat = overhang = 0;
    canvas.drawPicture(picture);
  }

  function show(newPages: Page[], newPicture?: Table): void {
    pages = newPages;
    picture = newPicture;
    shown.shownAtMs = ticker.eventMs;
    openPage(0);
    ticker.wakeAt(ticker.eventMs);
  }

  function layOut(index: number, line: string): void {
    for (let i = 0; i < line.length; i++) text.addCharacter(index, line.charCodeAt(i));
  }

  function drawPageLine(index: number): void {
    if (!text.widths[index]) layOut(index, page[index]);
    const excess = text.widths[index] - MATRIX_WIDTH;
    overhang = max(overhang, excess);
    const scrolled = max(beat - REST_BEATS, 0);
    if (!page[index] || (beat && (!scrolled || scrolled > excess))) return;

    const isPacked = page.length > SPACED_LINES;
    const pitch = isPacked ? GLYPH_HEIGHT : GLYPH_HEIGHT + 1;
    const top = ((MATRIX_HEIGHT - GLYPH_HEIGHT - (page.length - 1) * pitch) >> 1) + index * pitch;
    // A heading stands out, and so does every second line where lines touch.
    const isAccented = index ? isPacked && index % 2 : page[0] >= "A";
    const first = excess > 0 ? scrolled : (excess + 1) >> 1;
    text.drawLine(index, first, top, isAccented ? ACCENT : WHITE);
  }

  /** Draws one line at a time, so that buttons are never kept waiting for a whole page. */
  function tick(): void {
    drawPageLine(lineIndex++);
    if (lineIndex < page.length) {
      ticker.wakeAt(ticker.eventMs);
      return;
    }
    if (!beat || (beat > REST_BEATS && beat <= REST_BEATS + overhang)) canvas.present();
    lineIndex = 0;
    if (++beat > 2 * REST_BEATS + max(overhang, REST_BEATS)) {
      if (pages.length > 1) openPage(pageIndex + 1);
      else beat = 0;
    }
    // A console that is left on spends its days on pages, or comes back to them.
    if (ticker.restartOldClock()) shown.shownAtMs = 0;
    ticker.wakeAt(ticker.eventMs + BEAT_MS);
  }

  return shown;
}
