import type { Game } from "./game.ts";

/** Makes a game that goes on from the same point, and shares nothing that can change. */
export function cloneGame(game: Game): Game {
  return {
    ...game,
    pit: new Uint8Array(game.pit),
    columnMasks: new Int32Array(game.columnMasks),
    fullRows: new Int16Array(game.fullRows),
    offsets: new Int32Array(game.offsets),
    attacks: new Int32Array(game.attacks),
  };
}
