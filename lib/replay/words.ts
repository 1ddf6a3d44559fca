/** Games and times, as the command and the simulator name them. */
import { MODES, RULES } from "../config/game.ts";
import type { Replay } from "./replay.ts";

export const CUT_SHORT = "It is cut short: the recorder filled up, and kept the game's start.";

export function capitalised(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}

/** Such as "Modern Sprint". */
export function gameName({ rules, mode }: Pick<Replay, "rules" | "mode">): string {
  return `${capitalised(RULES[rules])} ${capitalised(MODES[mode])}`;
}

/** Such as "1:07.25". It rounds down, as the matrix does. */
export function clockText(ms: number, decimals = 2): string {
  const seconds = ((Math.floor(ms) % 60_000) / 1000).toFixed(3).padStart(6, "0");
  return `${Math.floor(ms / 60_000)}:${seconds.slice(0, decimals ? 3 + decimals : 2)}`;
}
