import type { Game } from "./game.ts";
import { placePiece } from "./piece.ts";

/** Makes a game that goes on from the same point, and shares nothing that can change. */
export function cloneGame(game: Game): Game {
  const copy: Game = Object.assign({}, game);
  copy.pit = new Uint8Array(game.pit);
  copy.columnMasks = new Int32Array(game.columnMasks);
  copy.fullRows = new Int16Array(game.fullRows);
  copy.bag = new Uint8Array(game.bag);
  copy.offsets = [];
  placePiece(copy, game.orientation, game.centre);
  copy.landing = game.landing;
  return copy;
}
