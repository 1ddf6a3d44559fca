/** A game as a board keeps it in RAM, and hands it to the desktop: its opening and timed actions. */
import type { Action } from "../engine/actions.ts";

export const RECORDING_VERSION = 1;

export type Opening = [rulesId: number, modeId: number, seed: number, level: number];

/** The desktop asks a board for these fields by name. */
export interface Recording {
  version: number;
  /** The game options that are not at their defaults, as JSON. */
  options: string;
  opening: Opening;
  /** Each word has the milliseconds since the word before, above an action. */
  words: Uint16Array;
  /** This is more than `words` holds, if the game was cut short. */
  count: number;
}

export const ACTION_BITS = 3;
/** A word with this wait has no action: it only lets the time pass. */
export const LONGEST_WAIT_MS = 0x1fff;

/**
 * @native
 * @inline
 */
export function wordOf(waitMs: number, action: Action): number {
  return (waitMs << ACTION_BITS) | action;
}

export function readWord(word: number): { waitMs: number; action?: Action } {
  const waitMs = word >> ACTION_BITS;
  return { waitMs, action: waitMs === LONGEST_WAIT_MS ? undefined : word % (1 << ACTION_BITS) };
}
