/**
 * Marsaglia's xorshift32: only shifts and xors, which Espruino and Node agree on.
 * @native
 */
import type { Game } from "./game.ts";

/**
 * Draws 28 bits.
 * @inline
 */
export function randomBits(game: Game): number {
  game.randomState ^= game.randomState << 13;
  game.randomState ^= game.randomState >>> 17;
  game.randomState ^= game.randomState << 5;
  return game.randomState >>> 4;
}

/**
 * Draws a whole number from 0 to `bound` − 1.
 * @hot 2
 */
export function randomBelow(game: Game, bound: number): number {
  return randomBits(game) % bound;
}

export function seedRandom(game: Game, seed: number): void {
  game.randomState = seed ^ 0x2545f491 || 1;
  // Seeds that differ in one bit need a few rounds to part ways.
  for (let rounds = 8; rounds; rounds--) randomBits(game);
}
