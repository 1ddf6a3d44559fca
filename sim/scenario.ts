/** Makes a scenario file ready to play on the handheld. */
import program from "tetruino:game";
import { UserError } from "../lib/common/user-error.ts";
import type { Config, ConfigFile } from "../lib/config/schema.ts";
import { linkGame } from "../lib/hosted.ts";
import { parseScenario } from "../lib/scenario/parse.ts";
import { bakeEngine } from "../lib/tables/engine.ts";
import type { Scenario } from "../src/engine/scenario.ts";
import { configWith } from "./config-with.ts";

export function prepareScenario(
  text: string,
  source: string,
  file: ConfigFile,
): { config: Config; scenario: Scenario } {
  const { game, scenario } = parseScenario(text, source);
  // A rehearsal, so that a refusal leaves the game in progress alone.
  if (!linkGame(program, bakeEngine(game).constants).playScenario(scenario)) {
    throw new UserError(`${source}: actions: the game outlasts 24 hours. Shorten the waits.`);
  }
  return { config: configWith(game, file, source), scenario };
}
