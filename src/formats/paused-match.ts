/**
 * What a paused game of versus has besides the player's pit, as a list of whole numbers. One function
 * goes through them in their order, for writing and for reading alike.
 * @native
 */
import { ATTACK_ENTRIES, AttackField, type Game } from "../engine/game.ts";
import { max } from "../engine/maths.ts";
import { pieceInBag, putInBag } from "../engine/rules/modern/bag.ts";

/** The fields are those of the app's `Match`. */
interface Standing {
  opponent: number;
  wins: number;
  losses: number;
  outcome: number;
}

/** Stores a value and gives it back, or else gives the stored one in its place. */
type Pass = (value: number) => number;

/** This is room for the longest, in a pit of 16 columns. */
export const MOST_MATCH_NUMBERS = 48 + 2 * ATTACK_ENTRIES;

export function passStanding(match: Standing, pass: Pass): void {
  match.opponent = pass(match.opponent);
  match.wins = pass(match.wins);
  match.losses = pass(match.losses);
  match.outcome = pass(match.outcome);
}

/** This comes next for the player, and then for the bot. An attack's time is how long it has yet to wait. */
export function passGarbage(game: Game, pass: Pass): void {
  game.holeState = pass(game.holeState);
  game.lastHole = pass(game.lastHole);
  game.sentRows = pass(game.sentRows);
  game.waitingRows = pass(game.waitingRows);
  game.attackEntries = pass(game.attackEntries);
  for (let at = 0; at < game.attackEntries; at++) {
    const fromMs = at % AttackField.Count === AttackField.ReadyMs ? game.clockMs : 0;
    game.attacks[at] = fromMs + pass(max(game.attacks[at] - fromMs, 0));
  }
}

/** The bot's cells are kept without their colours, and its piece without its place. */
export function passRival(rival: Game, pass: Pass): void {
  rival.randomState = pass(rival.randomState);
  rival.orientation = pass(rival.orientation);
  rival.nextPiece = pass(rival.nextPiece);
  rival.heldPiece = pass(rival.heldPiece);
  rival.combo = pass(rival.combo);
  rival.wasDifficult = pass(rival.wasDifficult);
  rival.bagSize = pass(rival.bagSize);
  if (rival.tables.HAS_MODERN) {
    for (let at = 0; at < rival.bagSize; at++) putInBag(rival, at, pass(pieceInBag(rival, at)));
  }
  for (let x = 1; x <= rival.tables.PIT_WIDTH; x++)
    rival.columnMasks[x] = pass(rival.columnMasks[x]);
}
