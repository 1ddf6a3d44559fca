/**
 * A number, a time or initials, set to stand still and whole. Lines break only where a reader
 * expects: "12," over "450", or "1:07" over ".25". Where a line is too wide for gaps between its
 * characters, they touch, and alternate in colour.
 * @native
 */
import { max } from "../../engine/maths.ts";
import type { PictureTables } from "../base/tables.ts";
import { type Canvas, Hue } from "./canvas.ts";
import { CODE_BEFORE_FONT, GLYPH_HEIGHT } from "./font.ts";
import { ICON_SIZE } from "./icons.ts";
import type { Sprites } from "./sprites.ts";

export const LINE_PITCH = GLYPH_HEIGHT + 1;
/** Ten digits and their commas fit, and so does the longest time. */
const MOST_GLYPHS = 16;
/** A full stop and the gap after it. */
const MOST_OVERHANG = 2;

const COMMA = 44 - CODE_BEFORE_FONT;
const FULL_STOP = 46 - CODE_BEFORE_FONT;
const COLON = 58 - CODE_BEFORE_FONT;

/** Each way has the breaks of those before it. */
const enum Breaks {
  None,
  BeforeFraction,
  AfterGroups,
  Everywhere,
}

export interface Text {
  clear(): void;
  add(code: number): void;
  /** Finds the fewest breaks with which the text fits. Returns its lines, or 0 if it cannot fit. */
  arrange(): number;
  /** The width of the text, if it has one line. */
  widthOnOneLine(): number;
  /** Draws a line as arranged, and marks the text's character numbered `cursor`, from 1, if any. */
  drawNextLine(top: number, hue: Hue, cursor: number): void;
}

export function glyphOf(code: number): number {
  return max(code - CODE_BEFORE_FONT, 0);
}

export function createText(tables: PictureTables, canvas: Canvas, sprites: Sprites): Text {
  const { CAN_DIM, MATRIX_HEIGHT, MATRIX_WIDTH } = tables;
  /** A higher matrix has room for an icon, a line and its cursor. */
  const isLow = MATRIX_HEIGHT <= ICON_SIZE + 1 + LINE_PITCH;
  const glyphs = new Uint8Array(MOST_GLYPHS);
  let count = 0;
  let drawn = 0;
  let breaks = Breaks.None;

  function clear(): void {
    count = drawn = 0;
  }

  function add(code: number): void {
    glyphs[count++] = glyphOf(code);
  }

  /** @hot 1 */
  function startsLine(at: number): boolean {
    if (glyphs[at] === FULL_STOP) return breaks >= Breaks.BeforeFraction;
    if (glyphs[at - 1] === COMMA || glyphs[at - 1] === COLON) return breaks >= Breaks.AfterGroups;
    return breaks === Breaks.Everywhere && glyphs[at] !== COMMA && glyphs[at] !== COLON;
  }

  function endOfLine(at: number): number {
    while (++at < count && !startsLine(at));
    return at;
  }

  /** A comma is only there to join two groups that are on different lines. */
  function isShown(at: number): boolean {
    return glyphs[at] !== COMMA || breaks === Breaks.AfterGroups;
  }

  /**
   * Counts no further once a line is too wide to fit.
   * @hot 1
   */
  function widthOf(at: number, gap: number): number {
    let width = -gap;
    do {
      if (isShown(at)) width += sprites.widthOf(glyphs[at]) + gap;
    } while (width <= MATRIX_WIDTH + MOST_OVERHANG && ++at < count && !startsLine(at));
    return width;
  }

  /** A full stop that starts a line may hang off the matrix. */
  function fits(first: number, gap: number): boolean {
    return widthOf(first, gap) <= MATRIX_WIDTH + (glyphs[first] === FULL_STOP ? 1 + gap : 0);
  }

  function countLines(): number {
    let lines = 0;
    for (let first = 0; first < count; first = endOfLine(first)) {
      if (!fits(first, CAN_DIM ? 0 : 1) || ++lines * LINE_PITCH > MATRIX_HEIGHT + 1) return 0;
    }
    return lines;
  }

  function arrange(): number {
    for (breaks = Breaks.None; breaks <= Breaks.Everywhere; breaks++) {
      const lines = countLines();
      if (lines) return lines;
    }
    return 0;
  }

  /**
   * The cursor goes under a character, or beside one that has a line to itself. With no row for it,
   * it is the character itself, which is then drawn behind it.
   */
  function drawCursor(glyph: number, left: number, top: number, width: number): void {
    const colour = canvas.lit(Hue.Green);
    if (breaks) sprites.drawColumn(MATRIX_WIDTH - 1, top, (1 << GLYPH_HEIGHT) - 1, colour);
    else if (isLow && top + LINE_PITCH >= MATRIX_HEIGHT) sprites.draw(glyph, left, top, colour);
    else while (width--) sprites.drawColumn(left + width, top + LINE_PITCH, 1, colour);
  }

  function drawNextLine(top: number, hue: Hue, cursor: number): void {
    const first = drawn;
    const gap = +fits(first, 1);
    const spare = MATRIX_WIDTH - widthOf(first, gap);
    const end = endOfLine(first);
    let x = spare < 0 ? spare : spare >> 1;
    // A group before a comma leans towards the next, so that it is not read as a number of its own.
    if (breaks === Breaks.AfterGroups && glyphs[end - 1] === COMMA && spare > 2) x++;
    let ink = hue;
    for (let at = first; at < end; at++) {
      if (!isShown(at)) continue;
      const width = sprites.widthOf(glyphs[at]);
      if (at + 1 === cursor) drawCursor(glyphs[at], x, top, width);
      sprites.draw(glyphs[at], x, top, canvas.lit(ink));
      x += width + gap;
      if (!gap) ink = ink === hue ? Hue.White : hue;
    }
    drawn = end;
  }

  return { clear, add, arrange, widthOnOneLine: () => widthOf(0, 1), drawNextLine };
}
