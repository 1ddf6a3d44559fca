/** Lines of text on the canvas. */
import { max } from "../../engine/maths.ts";
import type { PictureTables } from "../base/tables.ts";
import type { Canvas } from "./canvas.ts";
import { GLYPH_HEIGHT } from "./font.ts";

/** The character code before "-", which is the font's first after the space. */
const FONT_START = 44;

/**
 * Turns text into columns of pixels, with the top pixel in the lowest bit.
 * @hot 1
 */
export function layOut(tables: PictureTables, text: string): number[] {
  const columns: number[] = [];
  for (let i = 0; i < text.length; i++) {
    if (i) columns.push(0);
    let glyph = tables.FONT[max(text.charCodeAt(i) - FONT_START, 0)];
    for (; glyph > 1; glyph >>= GLYPH_HEIGHT) columns.push(glyph & 31);
  }
  return columns;
}

export interface Text {
  /** Draws a line across the whole matrix, with column `first` at its left edge. */
  drawLine(columns: number[], first: number, top: number, colour: number): void;
  /** Draws short text in the middle of a line, behind whatever is lit there. */
  drawBeneath(text: string, top: number, colour: number): void;
}

export function createText(tables: PictureTables, canvas: Canvas): Text {
  const { LED_OF_PIXEL, MATRIX_HEIGHT, MATRIX_WIDTH } = tables;

  function drawLine(columns: number[], first: number, top: number, colour: number): void {
    for (let x = 0; x < MATRIX_WIDTH; x++) {
      const column = columns[first + x];
      const pixel = x * MATRIX_HEIGHT + top;
      for (let y = 0; y < GLYPH_HEIGHT; y++) {
        canvas.colours[LED_OF_PIXEL[pixel + y]] = ((column >> y) & 1) * colour;
      }
    }
  }

  /** @hot 1 */
  function drawBeneath(text: string, top: number, colour: number): void {
    const columns = layOut(tables, text);
    const left = max((MATRIX_WIDTH - columns.length) >> 1, 0);
    let led: number;
    for (let x = left; x < MATRIX_WIDTH; x++) {
      let pixel = x * MATRIX_HEIGHT + top;
      for (let column = columns[x - left]; column; column >>= 1, pixel++) {
        if (column & 1) {
          led = LED_OF_PIXEL[pixel];
          canvas.paintBeneath(led, colour);
        }
      }
    }
  }

  return { drawLine, drawBeneath };
}
