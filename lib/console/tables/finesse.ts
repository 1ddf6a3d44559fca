/** The fewest presses that bring each piece to each place in an empty pit, by the engine's own moves. */
import { createGame, type Game } from "../../../src/engine/game.ts";
import { placePiece, tryPlace, tryShift } from "../../../src/engine/piece.ts";
import { emptyPit } from "../../../src/engine/pit.ts";
import { classic } from "../../../src/engine/rules/classic.ts";
import { modern } from "../../../src/engine/rules/modern/rules.ts";
import type { EngineTables } from "../../../src/engine/tables.ts";

/** A place that the search never reaches is no fault, however it was got to. */
const ANY_NUMBER = 255;

function toWall(game: Game, step: number): void {
  while (tryShift(game, game.centre + step));
}

/** The half turn is left out, since most consoles have no button for it. */
const PRESSES: ((game: Game) => unknown)[] = [
  (game) => tryShift(game, game.centre - 1),
  (game) => tryShift(game, game.centre + 1),
  (game) => toWall(game, -1),
  (game) => toWall(game, 1),
  (game) => game.rules.turn(game, 1),
  (game) => game.rules.turn(game, 3),
];

/** Two ways to turn a piece may cover the same cells. This is the same for both, at any height. */
function footprint({ tables, offsets, centre }: Game): string {
  const first = (centre + offsets[0]) % tables.STRIDE;
  return String(offsets.map((offset) => offset - offsets[0] + first));
}

function fillIn(fewest: Int32Array, game: Game): void {
  const { PIECE_SIZE, STRIDE } = game.tables;
  const byFootprint = new Map<string, number>();
  const queue = [[game.orientation, game.centre, 0]];
  for (const [orientation, centre, presses] of queue) {
    const place = (orientation / PIECE_SIZE) * STRIDE + (centre % STRIDE);
    if (fewest[place] !== ANY_NUMBER) continue;
    placePiece(game, orientation, centre);
    const cells = footprint(game);
    fewest[place] = byFootprint.get(cells) ?? presses;
    byFootprint.set(cells, fewest[place]);
    for (const press of PRESSES) {
      placePiece(game, orientation, centre);
      press(game);
      queue.push([game.orientation, game.centre, presses + 1]);
    }
  }
}

export function fewestPresses(tables: EngineTables): Int32Array {
  const pieceCount = tables.SPAWN_CELLS.length;
  const fewest = new Int32Array(pieceCount * 4 * tables.STRIDE).fill(ANY_NUMBER);
  const game = createGame(tables, classic);
  emptyPit(game);
  for (let piece = 0; piece < pieceCount; piece++) {
    game.rules = piece < tables.FIRST_MODERN_PIECE ? classic : modern;
    if (tryPlace(game, piece * 4 * tables.PIECE_SIZE, tables.SPAWN_CELLS[piece]))
      fillIn(fewest, game);
  }
  return fewest;
}
