/** Creates and inspects games. No other file of the simulator imports from src/. */
import program from "tetruino:game";
import type { Hal } from "../../hal/hal.ts";
import { UserError } from "../../lib/common/user-error.ts";
import type { GameOptions } from "../../lib/config/game.ts";
import type { Config } from "../../lib/config/schema.ts";
import { type Game, linkGame } from "../../lib/hosted.ts";
import { rehearse } from "../../lib/replay/playback.ts";
import type { Replay } from "../../lib/replay/replay.ts";
import { parseScenario } from "../../lib/scenario/parse.ts";
import { bakeEngine } from "../../lib/tables/engine.ts";
import { bakeConstants } from "../../lib/tables/index.ts";
import type { Piece } from "../../lib/tables/pieces.ts";
import { isRace, Mode } from "../../src/engine/mode.ts";
import { Rules } from "../../src/engine/ruleset.ts";
import type { Scenario } from "../../src/engine/scenario.ts";
import type { ScreenName, Status } from "../../src/hosted.ts";

export type { Game, Scenario, ScreenName };

/** What the readout shows. A figure that the game has no use for is left out. */
export interface Figures extends Omit<Status, "level"> {
  rules: Rules;
  level?: number;
  isTimed: boolean;
  canHold: boolean;
}

/** These screens show the game that start would begin. The others show the latest game. */
const BEFORE_A_GAME: ScreenName[] = ["title", "menu", "button mapping", "self-test", "fault"];

export function createGame(config: Config, hal: Hal): Game {
  return linkGame(program, bakeConstants(config), hal);
}

/** The pieces, indexed by the numbers in `Figures`. */
export function piecesOf(config: Config): Piece[] {
  return bakeEngine(config.game).pieces;
}

export function figuresOf(game: Game): Figures {
  const status = game.status();
  const { screen, rules } = status;
  const isBeforeAGame = BEFORE_A_GAME.includes(screen);
  const shown =
    rules === undefined || isBeforeAGame
      ? { screen, ...game.chosenGame(), score: 0, lines: 0, clockMs: 0 }
      : { ...status, rules };
  return {
    ...shown,
    level: isRace(shown.mode) ? undefined : shown.level,
    isTimed: shown.mode !== Mode.Marathon && !isBeforeAGame,
    canHold: shown.rules === Rules.Modern,
  };
}

/** Reads a scenario and plays it unseen, so that a refusal leaves the game in progress alone. */
export function checkedScenario(
  text: string,
  source: string,
): { game: GameOptions; scenario: Scenario } {
  const { game, scenario } = parseScenario(text, source);
  if (!linkGame(program, bakeEngine(game).constants).playScenario(scenario)) {
    throw new UserError(`${source}: actions: the game outlasts 24 hours. Shorten the waits.`);
  }
  return { game, scenario };
}

/** Plays a replay unseen, and throws a `UserError` if it is too long to watch. */
export function checkReplay(replay: Replay, source: string): void {
  rehearse(program, replay, source);
}
