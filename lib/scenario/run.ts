import type { Outcome } from "../../src/engine/scenario.ts";
import { hostedProgram } from "../../tools/node/hosted-source.ts";
import { UserError } from "../common/user-error.ts";
import { linkGame } from "../hosted.ts";
import { bakeEngine } from "../tables/engine.ts";
import { parseScenario } from "./parse.ts";

/** Feeds a scenario file's text straight to the engine. */
export function runScenario(text: string, source: string): Outcome {
  const { game: options, scenario } = parseScenario(text, source);
  const game = linkGame(hostedProgram(), bakeEngine(options).constants);
  if (!game.playScenario(scenario)) {
    throw new UserError(`${source}: actions: the game outlasts 24 hours. Shorten the waits.`);
  }
  return game.outcome();
}
