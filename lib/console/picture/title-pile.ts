/** The pile that builds itself at the foot of the title screen. */
import type { Rgb } from "../../../hal/colour.ts";
import type { Size } from "../../../hal/led-map.ts";
import { modernPieces } from "../pieces/pieces.ts";
import { boundsOf, type Cell } from "../pieces/polyomino.ts";

export interface PiledPiece {
  colour: Rgb;
  pixels: Cell[];
}

const ORDER = "JOLSITZ";

/** Each piece in turn takes the lowest place where it leaves no hole, for as long as one has any. */
export function titlePile({ width, height }: Size, rows: number): PiledPiece[] {
  const pieces = modernPieces(width).sort((a, b) => ORDER.indexOf(a.name) - ORDER.indexOf(b.name));
  const tops: number[] = Array(width).fill(height);
  const pile: PiledPiece[] = [];

  function placesOf(cells: Cell[]): Cell[][] {
    const { left, width: span } = boundsOf(cells);
    return Array.from({ length: width - span + 1 }, (_, column) => {
      const shift = column - left;
      let fall = height;
      for (const cell of cells) fall = Math.min(fall, tops[cell[0] + shift] - 1 - cell[1]);
      return cells.map((cell): Cell => [cell[0] + shift, cell[1] + fall]);
    });
  }
  const isSnug = (pixels: Cell[]): boolean =>
    pixels.every(
      ([x, y]) =>
        y >= height - rows &&
        (y + 1 === tops[x] || pixels.some((p) => p[0] === x && p[1] === y + 1)),
    );
  const depth = (pixels: Cell[]): number => pixels.reduce((sum, [, y]) => sum + y, 0);

  for (let turn = 0, misses = 0; misses < pieces.length; turn++) {
    const { turns, colour } = pieces[turn % pieces.length];
    const places = turns.flatMap(placesOf);
    const [pixels] = places.filter(isSnug).sort((a, b) => depth(b) - depth(a));
    misses = pixels ? 0 : misses + 1;
    if (pixels) pile.push({ colour, pixels });
    for (const [x, y] of pixels ?? []) tops[x] = Math.min(tops[x], y);
  }
  return pile;
}
