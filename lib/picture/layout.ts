/** Where on the matrix the pit, its border, the next and held pieces and text go. */
import { BUTTON_COUNT } from "../../hal/button.ts";
import type { Size } from "../../hal/led-map.ts";
import { isMonochrome } from "../../hal/leds/entries.ts";
import { GLYPH_HEIGHT } from "../../src/app/picture/font.ts";
import type { Piece } from "../pieces/pieces.ts";
import { boundsOf, type Cell } from "../pieces/polyomino.ts";
import type { Matrix } from "./matrix.ts";
import { DIM_SHARE, type Load } from "./palette.ts";
import { selfTestMarks } from "./self-test.ts";

/** Eight digits can be stacked; no page has more than three lines of anything else. */
const STACKED_DIGITS = 8;

export interface Layout extends Load {
  /** The pixel of the pit's top left cell. */
  pit: Cell;
  /** Pixels round the pit, where the matrix has room. */
  border: Cell[];
  /** By piece: its pixels as the next piece. A monochrome matrix may have no room for it. */
  previews?: Cell[][];
  /** The same for the held piece. */
  holds?: Cell[][];
  spacedLines: number;
  packedLines: number;
}

/** The top left pixels of the pit, and of the boxes for the next and the held piece. */
interface Places {
  pit: Cell;
  next?: Cell;
  held?: Cell;
}

/** Puts the boxes beside the pit or else above it, wherever a box fits `margin` pixels away. */
function placesAround(matrix: Size, game: Size, pit: Cell, box: Size, margin: number): Places {
  const right = pit[0] + game.width + margin;
  const left = pit[0] - margin - box.width;
  const above = pit[1] - margin - box.height;
  if (right + box.width <= matrix.width) {
    const below = pit[1] + box.height + 1;
    const fitsBelow = below + box.height <= matrix.height;
    const held: Cell | undefined = fitsBelow ? [right, below] : undefined;
    return { pit, next: [right, pit[1]], held: left >= 0 ? [left, pit[1]] : held };
  }
  if (above < 0) return { pit };
  const fitsBoth = game.width >= 2 * box.width + margin - 1;
  const next: Cell = [pit[0] + game.width - box.width, above];
  return { pit, next, held: fitsBoth ? [pit[0], above] : undefined };
}

/** Keeps the boxes clear of the border, or else in the matrix's corners, under the pit's cells. */
function placeInColour(matrix: Size, game: Size, centre: Cell, box: Size): Places {
  const { next, held } = placesAround(matrix, game, centre, box, 1);
  return { pit: centre, next: next ?? [matrix.width - box.width, 0], held: held ?? [0, 0] };
}

/** Every LED looks alike, so a piece needs a gap from the border. The pit moves over to make one. */
function placeInMonochrome(matrix: Size, game: Size, centre: Cell, box: Size): Places {
  const [x, y] = centre;
  const leftwards = Array.from({ length: x + 1 }, (_, shift): Cell => [x - shift, y]);
  const downwards = Array.from(
    { length: matrix.height - game.height - y },
    (_, shift): Cell => [x, y + shift + 1],
  );
  const options = [...leftwards, ...downwards].map((pit) =>
    placesAround(matrix, game, pit, box, 2),
  );
  return options.find(({ next }) => next) ?? { pit: centre };
}

/** Puts each piece at the top of a box, against its left or its right side. */
function shapesInBox(pieces: Piece[], [x, y]: Cell, box: Size, side: "left" | "right"): Cell[][] {
  return pieces.map(({ turns: [cells] }) => {
    const { left, top, width } = boundsOf(cells);
    const indent = side === "right" ? box.width - width : 0;
    return cells.map(([cellX, cellY]): Cell => [x + indent + cellX - left, y + cellY - top]);
  });
}

export function pixelsOf({ width, height }: Size): Cell[] {
  return Array.from({ length: width * height }, (_, i) => [Math.floor(i / height), i % height]);
}

/** Lines that touch are told apart by colour, so a monochrome matrix never packs them. */
function countLines(matrix: Matrix): Pick<Layout, "spacedLines" | "packedLines"> {
  const digitLines = Math.ceil(STACKED_DIGITS / ((matrix.width + 1) >> 2));
  const mostLines = Math.max(3, Math.min(digitLines, 4));
  const spacedLines = Math.min(mostLines, Math.floor((matrix.height + 1) / (GLYPH_HEIGHT + 1)));
  const packedLines = Math.min(mostLines, Math.floor(matrix.height / GLYPH_HEIGHT));
  return { spacedLines, packedLines: isMonochrome(matrix) ? spacedLines : packedLines };
}

export function planLayout(
  matrix: Matrix,
  game: Size & { preview: boolean },
  pieces: Piece[],
): Layout {
  const bounds = pieces.map(({ turns }) => boundsOf(turns[0]));
  const box = {
    width: Math.max(...bounds.map(({ width }) => width)),
    height: Math.max(...bounds.map(({ height }) => height)),
  };
  const centre: Cell = [(matrix.width - game.width) >> 1, (matrix.height - game.height) >> 1];
  const place = isMonochrome(matrix) ? placeInMonochrome : placeInColour;
  const { pit, next, held } = place(matrix, game, centre, box);
  const previews = next && shapesInBox(pieces, next, box, "right");
  const holds = held && shapesInBox(pieces, held, box, "left");
  const shownShapes = [...((game.preview && previews) || []), ...(holds ?? [])];
  const shapePixels = new Set(shownShapes.flat().map(String));

  const distanceFromPit = ([x, y]: Cell): number =>
    Math.max(pit[0] - x, x - pit[0] - game.width + 1, pit[1] - y, y - pit[1] - game.height + 1, 0);
  const outside = pixelsOf(matrix).filter((pixel) => distanceFromPit(pixel) > 0);
  const border = outside.filter(
    (pixel) => distanceFromPit(pixel) === 1 && !shapePixels.has(String(pixel)),
  );

  // The level's number is dim too, and may stand outside a small pit.
  const mostDim = Math.min(outside.length, border.length + shapePixels.size + 7 * GLYPH_HEIGHT);
  const lines = countLines(matrix);
  const mostLit = Math.max(
    game.width * game.height + mostDim * (isMonochrome(matrix) ? 1 : DIM_SHARE),
    lines.packedLines * GLYPH_HEIGHT * matrix.width,
    selfTestMarks(matrix).filter((mark) => mark !== "dark").length + BUTTON_COUNT,
  );
  return { pit, border, previews, holds, ...lines, mostLit };
}
