/** Modern's pieces and kicks. */
import { rgbOf } from "./colours.ts";
import type { Piece } from "./pieces.ts";
import { boundsOf, type Cell, cellsOfDrawing, fourTurns } from "./polyomino.ts";
import { TETROMINOES } from "./shapes.ts";

/** As they appear. The centre is in row −1. */
const DRAWINGS: Record<string, string[]> = {
  I: ["#@##"],
  J: ["#..", "#@#"],
  L: ["..#", "#@#"],
  O: ["##", "@#"],
  S: [".##", "#@."],
  T: [".#.", "#@#"],
  Z: ["##.", ".@#"],
};

/** The I turns inside a box of four, about the corner below and right of its centre cell. */
const I_PIVOT: Cell = [0.5, 0.5];

/** What is tried after (0,0), with y downwards. From each state: turning right, then left. */
const COMMON_KICKS = {
  "0→R": "-1,0 -1,-1 0,2 -1,2",
  "0→L": "1,0 1,-1 0,2 1,2",
  "R→2": "1,0 1,1 0,-2 1,-2",
  "R→0": "1,0 1,1 0,-2 1,-2",
  "2→L": "1,0 1,-1 0,2 1,2",
  "2→R": "-1,0 -1,-1 0,2 -1,2",
  "L→0": "-1,0 -1,1 0,-2 -1,-2",
  "L→2": "-1,0 -1,1 0,-2 -1,-2",
};
const I_KICKS = {
  "0→R": "-2,0 1,0 -2,1 1,-2",
  "0→L": "-1,0 2,0 -1,-2 2,1",
  "R→2": "-1,0 2,0 -1,-2 2,1",
  "R→0": "2,0 -1,0 2,-1 -1,2",
  "2→L": "2,0 -1,0 2,-1 -1,2",
  "2→R": "1,0 -2,0 1,2 -2,-1",
  "L→0": "1,0 -2,0 1,2 -2,-1",
  "L→2": "-2,0 1,0 -2,1 1,-2",
};

/** As KICKS in src/engine/constants.ts describes them. */
export const KICKS: Cell[] = [COMMON_KICKS, I_KICKS]
  .flatMap((table) => Object.values(table))
  .flatMap((kicks) => `0,0 ${kicks}`.split(" "))
  .map((kick) => kick.split(",").map(Number) as Cell);

export function modernPieces(pitWidth: number): Piece[] {
  return TETROMINOES.map(({ name, colour }) => {
    const cells = cellsOfDrawing(DRAWINGS[name]);
    const { left, width } = boundsOf(cells);
    return {
      name,
      colour: rgbOf(colour as string),
      turns: fourTurns(cells, name === "I" ? I_PIVOT : [0, 0]),
      spawn: [Math.floor((pitWidth - width) / 2) - left, -1],
      isDealt: true,
    };
  });
}
