/** @native */
import type { Game } from "./game.ts";

/** Fills `pieces` with those that follow the next one. */
export function peekAhead(game: Game, pieces: Uint8Array): void {
  const { randomState, bag, bagSize, scriptedCount } = game;
  for (let i = 0; i < pieces.length; i++) pieces[i] = game.rules.deal(game);
  game.bag = bag;
  game.randomState = randomState;
  game.bagSize = bagSize;
  game.scriptedCount = scriptedCount;
}
