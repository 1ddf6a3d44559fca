/** Keeps the player's latest game in RAM, as its opening and its timed actions. */
import { Action } from "../../engine/actions.ts";
import {
  LONGEST_WAIT_MS,
  type Opening,
  RECORDING_VERSION,
  type Recording,
  wordOf,
} from "../../formats/recording.ts";
import type { Parts } from "../screens/parts.ts";

const CAPACITY = 2048;

export interface Recorder {
  /** With no opening there is no replay, as for a game that was begun before power-on. */
  start(opening?: Opening): void;
  /** Notes an action that the engine has just made. */
  record(action: Action): void;
  lastRecording(): Recording | undefined;
}

export function createRecorder({ tables, game }: Parts): Recorder {
  const words = new Uint16Array(CAPACITY);
  /** This goes on counting past the end, where writes are lost. */
  let count: number;
  let recordedMs: number;
  let opening: Opening | undefined;

  function start(newOpening?: Opening): void {
    opening = newOpening;
    count = recordedMs = 0;
  }

  function recordLongWait(): void {
    // A game that was taken up has no replay, and may be hours old.
    if (!opening) recordedMs = game.clockMs;
    for (; game.clockMs - recordedMs >= LONGEST_WAIT_MS; recordedMs += LONGEST_WAIT_MS) {
      words[count++] = wordOf(LONGEST_WAIT_MS, Action.Left);
    }
  }

  /** @hot 1 */
  function record(action: Action): void {
    if (game.clockMs - recordedMs >= LONGEST_WAIT_MS) recordLongWait();
    words[count++] = wordOf(game.clockMs - recordedMs, action);
    recordedMs = game.clockMs;
  }

  function lastRecording(): Recording | undefined {
    const options = tables.GAME_OPTIONS;
    return opening && { version: RECORDING_VERSION, options, opening, words, count };
  }

  return { start, record, lastRecording };
}
