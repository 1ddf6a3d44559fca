/** The pieces of a game, in the order in which the engine numbers them. */
import type { Rgb } from "../../hal/colour.ts";
import type { GameOptions } from "../config/game.ts";
import { PIECE_COLOURS, rgbOf } from "./colours.ts";
import { boundsOf, type Cell, cellsOfDrawing, fourTurns, isSquare, mirrored } from "./polyomino.ts";
import { SHAPE_SETS, type ShapeDrawing } from "./shapes.ts";

export interface Piece {
  name: string;
  colour: Rgb;
  /** As it appears, then after each turn to the right. */
  turns: Cell[][];
  /** Where its centre appears. */
  spawn: Cell;
  /** False for a mirror image that only flipping can reach. */
  isDealt: boolean;
}

export function drawingsOf(shapes: GameOptions["shapes"]): ShapeDrawing[] {
  return shapes.flatMap((entry) => (typeof entry === "string" ? SHAPE_SETS[entry] : [entry]));
}

/** The number of the turn, counting four to a piece, that has these cells; `piece`'s own first. */
function findTurn(pieces: Piece[], piece: Piece, cells: Cell[]): number | undefined {
  for (const candidate of [piece, ...pieces]) {
    const turn = candidate.turns.findIndex((other) => String(other) === String(cells));
    if (turn >= 0) return pieces.indexOf(candidate) * 4 + turn;
  }
  return undefined;
}

/** The number of the turn that flipping leads to, if the game has that piece. */
export function flippedTurn(pieces: Piece[], piece: Piece, turn: number): number | undefined {
  const cells = piece.turns[turn];
  return findTurn(pieces, piece, isSquare(cells) ? cells : mirrored(cells));
}

export function classicPieces(game: GameOptions): Piece[] {
  const pieces = drawingsOf(game.shapes).map(({ name, rows, colour }, index): Piece => {
    const cells = cellsOfDrawing(rows);
    return {
      name,
      colour: colour ? rgbOf(colour) : PIECE_COLOURS[index % PIECE_COLOURS.length],
      turns: fourTurns(cells),
      spawn: [Math.floor(game.width / 2), game.spawnRow ?? 0 - boundsOf(cells).top],
      isDealt: true,
    };
  });
  for (const piece of game.flip ? [...pieces] : []) {
    if (flippedTurn(pieces, piece, 0) === undefined) {
      pieces.push({ ...piece, turns: fourTurns(mirrored(piece.turns[0])), isDealt: false });
    }
  }
  return pieces;
}
