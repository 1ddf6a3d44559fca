/** Keeps a card on show: it rests, then its caption scrolls past, and then it rests again. */
import type { PictureTables } from "../base/tables.ts";
import type { Ticker } from "../base/ticker.ts";
import { type Canvas, Hue, RAINBOW_HUES } from "./canvas.ts";
import type { Card, CardPainter } from "./card.ts";
import { WIDEST_GLYPH } from "./font.ts";
import type { Sprites } from "./sprites.ts";
import { glyphOf } from "./text.ts";

export interface Cards {
  /** When `show` was last called. */
  shownAtMs: number;
  show(card: Card): void;
  /** The card that was last shown, for a host that puts it into words. */
  latest(): Card;
  /** A screen that shows a card passes its ticks on to this. */
  tick(): void;
}

export const BEAT_MS = 70;
const REST_BEATS = 20;
/** A card rests for longer where its caption will take something's place. */
const LONG_REST_BEATS = 36;
/** Before a caption that is needed, the first rest is this many times shorter than the others. */
const GLANCE_DIVISOR = 8;

export function createCards(
  tables: PictureTables,
  ticker: Ticker,
  canvas: Canvas,
  sprites: Sprites,
  painter: CardPainter,
): Cards {
  const { MATRIX_WIDTH } = tables;
  const cards: Cards = { shownAtMs: 0, show, latest: () => card, tick };
  let card: Card;
  let caption: string;
  let captionLength = 0;
  let isAnimated = false;
  let isFresh = false;
  /** A fresh card's icon and each line of its value take a callback, so that a press can come between. */
  let partsPainted = 0;
  let restingBeats = 0;
  let restDivisor = 1;
  /** How many of the caption's characters have begun to come in. */
  let entered = 0;
  let captionTop = 0;
  let glyph = 0;
  /** Where that character's left edge has got to. */
  let glyphLeft = 0;

  function show(newCard: Card): void {
    card = newCard;
    restart(!!card.isCaptionNeeded, !!card.animate);
  }

  /** @native */
  function restart(isCaptionNeeded: boolean, animates: boolean): void {
    isAnimated = animates;
    isFresh = true;
    partsPainted = 0;
    restDivisor = isCaptionNeeded ? GLANCE_DIVISOR : 1;
    cards.shownAtMs = ticker.eventMs;
    ticker.wakeAt(ticker.eventMs);
  }

  function paintPart(part: number): void {
    if (part) painter.paintLine(card, part - 1);
    else painter.paintIcon(card);
  }

  /** Returns the length of the caption. */
  function finishCard(): number {
    painter.paintMarks(card);
    caption = card.text && !painter.showsText ? `${card.caption} ${card.text}` : card.caption;
    return caption.length | 0;
  }

  const codeAt = (at: number): number => caption.charCodeAt(at);
  const animate = (wasFresh: boolean): void => (card as Required<Card>).animate(wasFresh);
  function reportSeen(): void {
    if (card.seen) card.seen();
  }

  /** @native */
  function paintAfresh(): void {
    captionLength = finishCard();
    const beats = painter.freeTop || !captionLength ? REST_BEATS : LONG_REST_BEATS;
    restingBeats = (beats / restDivisor) | 0;
    restDivisor = 1;
    entered = partsPainted = 0;
  }

  /** @native */
  function bringIn(): void {
    glyph = glyphOf(codeAt(entered++));
    glyphLeft = MATRIX_WIDTH;
  }

  /**
   * Returns whether the caption has left the matrix.
   * @native
   */
  function moveCaption(): boolean {
    if (!entered) {
      captionTop = painter.makeWay();
      bringIn();
    }
    const hue = isAnimated ? 1 + (entered % RAINBOW_HUES) : Hue.White;
    sprites.scrollLine(captionTop);
    sprites.draw(glyph, --glyphLeft, captionTop, canvas.lit(hue));
    // The next character waits for this one to be wholly in, with a gap after it.
    if (glyphLeft + sprites.widthOf(glyph) < MATRIX_WIDTH && entered < captionLength) bringIn();
    return glyphLeft <= -WIDEST_GLYPH;
  }

  /** @native */
  function tick(): void {
    if (isFresh && partsPainted <= painter.lineCount) {
      paintPart(partsPainted++);
      ticker.wakeAt(ticker.eventMs);
    } else {
      beat();
    }
  }

  /** @native */
  function beat(): void {
    const wasFresh = isFresh;
    const isScrolling = !isFresh && !restingBeats && !!captionLength;
    if (isFresh) paintAfresh();
    isFresh = isScrolling ? moveCaption() : !restingBeats--;
    if (isAnimated) animate(wasFresh);
    if (wasFresh || isScrolling || isAnimated) canvas.present();
    // A console that is left on spends its days on cards, or comes back to them.
    if (ticker.restartOldClock()) cards.shownAtMs = 0;
    ticker.wakeAt(ticker.eventMs + BEAT_MS);
    if (isFresh) reportSeen();
  }

  return cards;
}
