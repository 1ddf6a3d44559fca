/**
 * Modern's bag: the pieces yet to be dealt, counted from Modern's first. Each is an octal digit of one
 * number, since Espruino takes far longer to close a gap in an array.
 * @native
 */
import type { Game } from "../../game.ts";
import { randomBits } from "../../random.ts";

const FULL_BAG = 0o6543210;
const FULL_SIZE = 7;
const DIGIT_BITS = 3;

export function pieceInBag(game: Game, place: number): number {
  return (game.bag >> (DIGIT_BITS * place)) & 7;
}

export function putInBag(game: Game, place: number, piece: number): void {
  game.bag ^= (pieceInBag(game, place) ^ piece) << (DIGIT_BITS * place);
}

/**
 * Any piece left in the bag is as likely as another, and so is every order.
 * @hot 4
 */
export function drawFromBag(game: Game): number {
  if (!game.bagSize) {
    game.bag = FULL_BAG;
    game.bagSize = FULL_SIZE;
  }
  const shift = DIGIT_BITS * (randomBits(game) % game.bagSize--);
  const rest = game.bag >> shift;
  // Each later digit moves down a place.
  game.bag ^= (rest ^ (rest >> DIGIT_BITS)) << shift;
  return game.tables.FIRST_MODERN_PIECE + (rest & 7);
}
