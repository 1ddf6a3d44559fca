/** A game as its opening and its timed actions, and how to get one from the device's buffer. */
import type { Recorded } from "../../src/app/recorder.ts";
import type { Action } from "../../src/engine/action.ts";
import type { Mode } from "../../src/engine/mode.ts";
import type { Rules } from "../../src/engine/ruleset.ts";
import type { GameOptions } from "../config/game.ts";

export interface TimedAction {
  /** By the game's clock, which stands still during a pause or a clear. */
  atMs: number;
  action: Action;
}

export interface Replay {
  /** As `fixedOptions` gives them. The menu can choose any rules and mode on top of these. */
  options: Partial<GameOptions>;
  rules: Rules;
  mode: Mode;
  level: number;
  seed: number;
  actions: TimedAction[];
  /** The game went on, but the recorder was full. */
  isCutShort: boolean;
}

/** The layout of src/app/recorder.ts that `replayOf` reads. */
export const RECORDER_VERSION = 1;
const ACTION_BITS = 3;
const WAIT_ONLY_MS = 0x1fff;

export function replayOf({ options, opening, words, count }: Recorded): Replay {
  const [rules, mode, seed, level] = opening;
  const actions: TimedAction[] = [];
  let atMs = 0;
  for (const word of words.subarray(0, count)) {
    const waitMs = word >> ACTION_BITS;
    atMs += waitMs;
    if (waitMs !== WAIT_ONLY_MS) actions.push({ atMs, action: word % (1 << ACTION_BITS) });
  }
  const isCutShort = count > words.length;
  // A board's seed is signed.
  return {
    options: JSON.parse(options),
    rules,
    mode,
    level,
    seed: seed >>> 0,
    actions,
    isCutShort,
  };
}

export function lengthMs({ actions }: Replay): number {
  return actions.at(-1)?.atMs ?? 0;
}
