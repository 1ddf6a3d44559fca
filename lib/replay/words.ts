/** Games, as the command and the simulator name them. */
import { capitalised } from "../common/words.ts";
import { MODES, RULES } from "../config/game.ts";
import type { Replay } from "./replay.ts";

export const CUT_SHORT = "It is cut short: the recorder filled up, and kept the game's start.";

/** Such as "Modern Sprint". */
export function gameName({ rules, mode }: Pick<Replay, "rules" | "mode">): string {
  return `${capitalised(RULES[rules])} ${capitalised(MODES[mode])}`;
}
