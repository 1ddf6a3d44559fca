/** Turns a match against the bot into the numbers that its paused game keeps, and back. */
import { spawn } from "../../../engine/course.ts";
import type { Game } from "../../../engine/game.ts";
import { fallingPiece } from "../../../engine/piece.ts";
import { fillFromMasks } from "../../../engine/pit.ts";
import { restartGame } from "../../../engine/start.ts";
import {
  MOST_MATCH_NUMBERS,
  passGarbage,
  passRival,
  passStanding,
} from "../../../formats/paused-match.ts";
import { listOf } from "../../../formats/records.ts";
import type { Match } from "../../base/match.ts";

export interface MatchKeeper {
  describe(): number[];
  /** The player's game has been restored already. */
  restore(stored: number[]): void;
}

export function createMatchKeeper(game: Game, match: Match): MatchKeeper {
  const { rival } = match;
  const numbers = new Int32Array(MOST_MATCH_NUMBERS);
  let count = 0;
  let isWriting = false;

  /** @native */
  function pass(value: number): number {
    if (isWriting) numbers[count] = value;
    return numbers[count++];
  }

  /** @native */
  function passAll(writes: boolean): number {
    isWriting = writes;
    count = 0;
    passStanding(match, pass);
    passGarbage(game, pass);
    passGarbage(rival, pass);
    passRival(rival, pass);
    return count;
  }

  function describe(): number[] {
    return listOf(numbers, passAll(true));
  }

  /** @native */
  function takeUp(): void {
    rival.rules = game.rules;
    rival.mode = game.mode;
    restartGame(rival, 0, 1, 0);
    rival.clockMs = game.clockMs;
    passAll(false);
    fillFromMasks(rival);
    spawn(rival, fallingPiece(rival));
    match.hasResigned = false;
  }

  function restore(stored: number[]): void {
    numbers.set(stored);
    takeUp();
  }

  return { describe, restore };
}
