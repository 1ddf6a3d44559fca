/** A player for the demo. It thinks about a few places at a time, so a button is never kept waiting. */
import { Action } from "../../../engine/actions.ts";
import { cloneGame } from "../../../engine/clone.ts";
import type { Game } from "../../../engine/game.ts";
import { NEVER } from "../../../engine/maths.ts";
import { tryPlace, turnedBy } from "../../../engine/piece.ts";
import type { Play } from "../../play/play.ts";
import type { Parts } from "../../screens/parts.ts";
import { rateDrop } from "./judge.ts";

const THOUGHT_MS = 15;
const MOVE_MS = 50;

export interface Demo {
  /** Plays the game that has just begun, for as long as the console is in its demo. */
  start(): void;
}

export function createDemo({ hal, tables, game, state, ticker }: Parts, play: Play): Demo {
  const { PIT_WIDTH, STRIDE } = tables;
  /** The places are each of four turns, with the piece's centre in each column. */
  const placeCount = 4 * PIT_WIDTH;
  /** The copy of the game in which places are tried. */
  let trial: Game | undefined;
  let place: number;
  let bestRating: number;
  let turnsToMake = 0;
  /** These are to the right, or to the left if negative. */
  let shiftsToMake = 0;

  function startThinking(): void {
    place = 0;
    bestRating = -NEVER;
  }

  function considerNextPlace(copy: Game): void {
    const turns = (place / PIT_WIDTH) | 0;
    const shifts = (place++ % PIT_WIDTH) + 1 - (game.centre % STRIDE);
    if (!tryPlace(copy, turnedBy(game, turns), game.centre + shifts)) return;
    const rating = rateDrop(copy);
    if (rating > bestRating) {
      bestRating = rating;
      turnsToMake = turns;
      shiftsToMake = shifts;
    }
  }

  function nextAction(): Action {
    if (turnsToMake) {
      turnsToMake--;
      return Action.TurnRight;
    }
    if (shiftsToMake) {
      const isLeft = shiftsToMake < 0;
      shiftsToMake += isLeft ? 1 : -1;
      return isLeft ? Action.Left : Action.Right;
    }
    startThinking();
    return Action.HardDrop;
  }

  function step(): void {
    if (!state.isDemo) {
      trial = undefined;
      return;
    }
    const isThinking = place < placeCount;
    hal.startTimer(step, isThinking ? THOUGHT_MS : MOVE_MS);
    if (state.screen !== play.screen) return;
    if (isThinking) {
      // Copying is slow, and the pit only changes when a piece is dealt, which draws a random number.
      if (!trial || trial.randomState !== game.randomState) trial = cloneGame(game);
      considerNextPlace(trial);
      considerNextPlace(trial);
    } else {
      ticker.readClock();
      play.makeMove(nextAction());
    }
  }

  function start(): void {
    startThinking();
    hal.startTimer(step, MOVE_MS);
  }

  return { start };
}
