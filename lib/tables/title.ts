/** The pile of pieces at the foot of the title screen. */

import type { Rgb } from "../../hal/colour.ts";
import { TITLE_DRAWING } from "../../src/app/screens/title.ts";
import type { MatrixOptions } from "../config/matrix.ts";
import { rgbOf } from "../pieces/colours.ts";
import type { Cell } from "../pieces/polyomino.ts";
import { TETROMINOES } from "../pieces/shapes.ts";

export function titlePicture(matrix: MatrixOptions): { pixel: Cell; colour: Rgb }[] {
  // Three lines of text fit, and only the first is used.
  if (matrix.height < 17) return [];
  const left = (matrix.width - TITLE_DRAWING[0].length) >> 1;
  const top = matrix.height - TITLE_DRAWING.length;
  return TITLE_DRAWING.flatMap((row, y) =>
    [...row].flatMap((name, x) => {
      const colour = TETROMINOES.find((piece) => piece.name === name)?.colour;
      const isOnMatrix = left + x >= 0 && left + x < matrix.width;
      return colour && isOnMatrix ? [{ pixel: [left + x, top + y], colour: rgbOf(colour) }] : [];
    }),
  );
}
