/**
 * Every screen but play is a card: an icon, a value under it, and marks that say what can be turned.
 * Where the matrix has no room for both, the value stays and the icon goes.
 */
import { max, min } from "../../engine/maths.ts";
import type { PictureTables } from "../base/tables.ts";
import { type Canvas, Hue } from "./canvas.ts";
import { GLYPH_HEIGHT } from "./font.ts";
import { ICON_SIZE, Icon } from "./icons.ts";
import type { Sprites } from "./sprites.ts";
import { LINE_PITCH, type Text } from "./text.ts";

/** @shortNames */
export interface Card {
  icon: Icon;
  /** The value is a picture, or text, or there is none. */
  picture?: Icon;
  text?: string;
  /** The colour of the text. It is never white, which touching characters alternate with. */
  hue?: Hue;
  /** Which character is marked, from 1. */
  cursor?: number;
  /** These words scroll past now and then. */
  caption: string;
  /** Whether the words say what the picture cannot, and so pass first. */
  isCaptionNeeded?: boolean;
  /** Whether left and right change something. */
  hasArrows?: boolean;
  /** Where this card is among so many, from 0. */
  page?: number;
  pageCount?: number;
  /** Draws what moves, on each beat. `isFresh` says that the canvas has been wiped. */
  animate?(isFresh: boolean): void;
  /** Hears each time that the card has had its rest, and its caption has passed. */
  seen?(): void;
}

export interface CardPainter {
  /** Whether the text of the last card fits. */
  showsText: boolean;
  /** The row in which a caption can pass without covering anything but arrows, or 0 for none. */
  freeTop: number;
  /** How many lines the last card's value has. A picture counts as one. */
  lineCount: number;
  /** A card is painted by these three, in this order. Without native code, each call is slow. */
  paintIcon(card: Card): void;
  paintLine(card: Card, line: number): void;
  paintMarks(card: Card): void;
  /** Wipes whatever a caption is about to pass over, and returns the row that it passes in. */
  makeWay(): number;
}

/** A value starts this far below its icon. */
const VALUE_OFFSET = ICON_SIZE + 1;
const ARROW_HEIGHT = 3;
/** An arrow, and the gap between it and the value. */
const ARROW_SPAN = 3;

export function createCardPainter(
  tables: PictureTables,
  canvas: Canvas,
  sprites: Sprites,
  text: Text,
): CardPainter {
  const { CAN_DIM, CARD_TOP, MATRIX_HEIGHT, MATRIX_WIDTH } = tables;
  const painter: CardPainter = {
    showsText: false,
    freeTop: 0,
    lineCount: 0,
    paintIcon,
    paintLine,
    paintMarks,
    makeWay,
  };
  /** These two are the same if the icon is left out. */
  let iconTop = 0;
  let valueTop = 0;
  let lines = 0;

  /** @native */
  function placeIconAndValue(icon: Icon, lineCount: number): void {
    canvas.colours.fill(0);
    painter.lineCount = lineCount;
    const height = lineCount * LINE_PITCH - 1;
    const spare = MATRIX_HEIGHT - VALUE_OFFSET - height;
    if (spare >= 0 || !lineCount) {
      iconTop = lineCount ? min(CARD_TOP, spare) : CARD_TOP;
      valueTop = iconTop + VALUE_OFFSET;
      sprites.drawCentred(icon, iconTop, 0);
    } else {
      iconTop = valueTop = (MATRIX_HEIGHT - height) >> 1;
    }
    const freeTop = valueTop + height + 2;
    painter.freeTop = lineCount && freeTop + GLYPH_HEIGHT <= MATRIX_HEIGHT ? freeTop : 0;
  }

  /**
   * They go beside the value, or else under it.
   * @native
   */
  function drawArrows(valueWidth: number): void {
    const fitsBeside = max(valueWidth, ICON_SIZE) + 2 * ARROW_SPAN < MATRIX_WIDTH;
    const width = fitsBeside ? max(valueWidth, ICON_SIZE) : 1;
    const left = (MATRIX_WIDTH - width) >> 1;
    const top = fitsBeside ? valueTop + 1 : painter.freeTop + 1;
    if (fitsBeside || (painter.freeTop && top + ARROW_HEIGHT <= MATRIX_HEIGHT)) {
      sprites.draw(Icon.PointLeft, left - ARROW_SPAN, top, 0);
      sprites.draw(Icon.PointRight, left + width + 1, top, 0);
    }
  }

  /**
   * A track down the right edge has a pixel for each page, as far as the height allows. In one
   * colour it stops at this page.
   * @native
   */
  function drawTrack(page: number, pageCount: number): void {
    const length = min(pageCount, MATRIX_HEIGHT);
    const top = min(iconTop, MATRIX_HEIGHT - length);
    const x = MATRIX_WIDTH - 1;
    const here = ((page * length) / pageCount) | 0;
    sprites.drawColumn(x, top + here, 1, canvas.lit(Hue.White));
    for (let y = CAN_DIM ? length : here; y--; ) sprites.drawColumn(x, top + y, 1, Hue.Blue);
  }

  function layOut(value: string): number {
    text.clear();
    for (let i = 0; i < value.length; i++) text.add(value.charCodeAt(i));
    return text.arrange();
  }

  function paintIcon(card: Card): void {
    lines = card.text ? layOut(card.text) : 0;
    painter.showsText = !!lines;
    placeIconAndValue(card.icon, card.picture ? 1 : lines);
  }

  function paintLine(card: Card, line: number): void {
    if (card.picture) sprites.drawCentred(card.picture, valueTop, 0);
    else text.drawNextLine(valueTop + line * LINE_PITCH, card.hue || Hue.Orange, card.cursor || 0);
  }

  function paintMarks(card: Card): void {
    if (card.hasArrows) drawArrows(lines ? lines * text.widthOnOneLine() : 0);
    if (card.pageCount) drawTrack(card.page || 0, card.pageCount);
  }

  /** @native */
  function makeWay(): number {
    if (iconTop === valueTop) {
      canvas.colours.fill(0);
      return (MATRIX_HEIGHT - GLYPH_HEIGHT) >> 1;
    }
    const top = painter.freeTop || iconTop;
    sprites.wipeRows(top, min(top + ICON_SIZE, MATRIX_HEIGHT));
    return painter.freeTop || min(top + 1, MATRIX_HEIGHT - GLYPH_HEIGHT);
  }

  return painter;
}
