/**
 * Lines of text on the canvas. Each is laid out once, as columns of pixels, and then drawn from them.
 * @native
 */
import { max } from "../../engine/maths.ts";
import type { PictureTables } from "../base/tables.ts";
import type { Canvas } from "./canvas.ts";
import { GLYPH_HEIGHT } from "./font.ts";

/** The character code before "-", which is the font's first after the space. */
const FONT_START = 44;
const CODE_OF_ZERO = 48;
/** A line is cut off here, after some forty characters. */
const MOST_COLUMNS = 160;

export interface Text {
  /** By line: how many columns it has. Setting that to 0 empties the line. */
  widths: Uint8Array;
  addCharacter(line: number, code: number): void;
  /** Draws a line across the whole matrix, with column `first` at its left edge. */
  drawLine(line: number, first: number, top: number, colour: number): void;
  /** Draws a number in the middle of a line, behind whatever is lit there. This uses line 0. */
  drawNumberBeneath(number: number, top: number, colour: number): void;
}

export function createText(tables: PictureTables, canvas: Canvas): Text {
  const { FONT, LED_OF_PIXEL, MATRIX_HEIGHT, MATRIX_WIDTH, PACKED_LINES } = tables;
  /** Each line's columns in turn, with the top pixel in the lowest bit. */
  const columns = new Uint8Array(PACKED_LINES * MOST_COLUMNS);
  const widths = new Uint8Array(PACKED_LINES);

  /** @hot 1 */
  function addCharacter(line: number, code: number): void {
    const start = line * MOST_COLUMNS;
    let width = widths[line];
    if (width && width < MOST_COLUMNS) columns[start + width++] = 0;
    let glyph = FONT[max(code - FONT_START, 0)] | 0;
    for (; glyph > 1 && width < MOST_COLUMNS; glyph >>= GLYPH_HEIGHT) {
      columns[start + width++] = glyph & 31;
    }
    widths[line] = width;
  }

  function addDigits(number: number): void {
    if (number >= 10) addDigits((number / 10) | 0);
    addCharacter(0, CODE_OF_ZERO + (number % 10));
  }

  function drawLine(line: number, first: number, top: number, colour: number): void {
    for (let x = 0; x < MATRIX_WIDTH; x++, first++) {
      const column = first >= 0 && first < widths[line] ? columns[line * MOST_COLUMNS + first] : 0;
      const pixel = x * MATRIX_HEIGHT + top;
      for (let y = 0; y < GLYPH_HEIGHT; y++) {
        canvas.colours[LED_OF_PIXEL[pixel + y]] = ((column >> y) & 1) * colour;
      }
    }
  }

  /** @hot 1 */
  function drawNumberBeneath(number: number, top: number, colour: number): void {
    widths[0] = 0;
    addDigits(number);
    const left = max((MATRIX_WIDTH - widths[0]) >> 1, 0);
    for (let x = left; x < MATRIX_WIDTH && x < left + widths[0]; x++) {
      let pixel = x * MATRIX_HEIGHT + top;
      for (let column = columns[x - left]; column; column >>= 1, pixel++) {
        const led = LED_OF_PIXEL[pixel];
        if (column & 1) canvas.paintBeneath(led, colour);
      }
    }
  }

  return { widths, addCharacter, drawLine, drawNumberBeneath };
}
