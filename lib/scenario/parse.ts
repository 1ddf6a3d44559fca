/** Reads a scenario file. Uses nothing of Node's, so the simulator opens the same files. */

import { z } from "zod";
import { Action } from "../../src/engine/action.ts";
import type { Scenario, Step } from "../../src/engine/scenario.ts";
import { UserError } from "../common/user-error.ts";
import { parseOrExplain } from "../config/explain.ts";
import { type GameOptions, gameSchema, MODES, RULES } from "../config/game.ts";
import { modernPieces } from "../tables/modern.ts";
import { classicPieces } from "../tables/pieces.ts";

const LARGEST_SCENARIO_BYTES = 1024 * 1024;

const ACTIONS = {
  left: Action.Left,
  right: Action.Right,
  down: Action.SoftDrop,
  drop: Action.HardDrop,
  rotateLeft: Action.TurnLeft,
  rotateRight: Action.TurnRight,
  flip: Action.Swap,
  hold: Action.Swap,
};
type ActionName = keyof typeof ACTIONS;

const scenarioSchema = z.strictObject({
  game: gameSchema.prefault({}),
  seed: z.int().min(0).max(0xffffffff).default(1),
  rows: z.array(z.string()).default([]),
  pieces: z.string().default(""),
  actions: z
    .array(
      z.union([
        z.enum(Object.keys(ACTIONS) as ActionName[]),
        z.number().min(0, "a wait cannot be negative; use 0 or more milliseconds"),
      ]),
    )
    .default([]),
});

export interface ParsedScenario {
  game: GameOptions;
  scenario: Scenario;
}

/** Call before reading the file. */
export function checkScenarioSize(bytes: number, source: string): void {
  if (bytes > LARGEST_SCENARIO_BYTES) {
    throw new UserError(`${source} is over 1 MB (${bytes} bytes). Shorten its actions.`);
  }
}

function rowsFault(rows: string[], game: GameOptions): string | undefined {
  if (rows.length > game.height) {
    return `rows: there are ${rows.length}, but the pit is ${game.height} high. Remove some.`;
  }
  for (const [index, row] of rows.entries()) {
    const place = `rows[${index}] is ${JSON.stringify(row.slice(0, 40))}`;
    if (/[^#.]/.test(row)) return `${place}. Use "#" for a cell and "." for a gap.`;
    if (row.length !== game.width) {
      return `${place}, ${row.length} wide. Give it the pit's width, ${game.width}.`;
    }
    if (!row.includes(".")) return `${place}, which would have been cleared. Leave a gap in it.`;
  }
  return undefined;
}

function pieceNumbers(names: string, game: GameOptions, source: string): number[] {
  const classic = classicPieces(game);
  const [first, pieces] =
    game.rules === "modern" ? [classic.length, modernPieces(game.width)] : [0, classic];
  const known = pieces.filter(({ isDealt }) => isDealt).map(({ name }) => name);
  return [...names].map((name) => {
    if (known.includes(name)) return first + known.indexOf(name);
    const unknown = JSON.stringify(name);
    throw new UserError(`${source}: pieces: there is no piece ${unknown}. Use ${known.join(" ")}.`);
  });
}

/** Flip and hold share a button, but a scenario that names one does not get the other. */
function stepsOf(action: ActionName | number, game: GameOptions): Step[] {
  if (typeof action === "number") return [{ waitMs: action }];
  return action === (game.rules === "modern" ? "flip" : "hold")
    ? []
    : [{ action: ACTIONS[action] }];
}

/** How a game with these options starts. */
export function openingOf(game: GameOptions): Pick<Scenario, "rules" | "mode" | "level"> {
  const level = game.mode === "marathon" ? game.startLevel : 1;
  return { rules: RULES.indexOf(game.rules), mode: MODES.indexOf(game.mode), level };
}

function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new UserError(
      `${source} is not JSON: ${(error as Error).message}. Save it as UTF-8, with double quotes, ` +
        "no comments and no trailing commas.",
    );
  }
}

export function parseScenario(text: string, source: string): ParsedScenario {
  const file = parseOrExplain(scenarioSchema, parseJson(text, source), source);
  const { game, seed, rows } = file;
  const fault = rowsFault(rows, game);
  if (fault) throw new UserError(`${source}: ${fault}`);
  const pieces = pieceNumbers(file.pieces, game, source);
  const steps = file.actions.flatMap((action) => stepsOf(action, game));
  return { game, scenario: { ...openingOf(game), seed, rows, pieces, steps } };
}
