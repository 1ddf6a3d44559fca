import type { Ruleset } from "../game.ts";
import type { EngineTables } from "../tables.ts";
import { classic } from "./classic.ts";
import { modern } from "./modern/rules.ts";

export const RULESETS = [classic, modern];

/** The result is undefined for a ruleset that this build leaves out. */
export function rulesetOf(tables: EngineTables, id: number): Ruleset {
  return (tables.HAS_MODERN ? RULESETS : [classic]).find((rules) => rules.id === id) as Ruleset;
}
