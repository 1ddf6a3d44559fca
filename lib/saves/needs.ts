import {
  arrangeModernState,
  arrangePausedGame,
  ROWS_KEPT_ABOVE_PIT,
} from "../../src/formats/paused-game.ts";
import { recordJson } from "../../src/formats/records.ts";
import { PLACES, type Result, type Scores } from "../../src/formats/scores.ts";
import { HASH_BITS, VALUE_BITS } from "../../src/formats/settings.ts";
import type { Config } from "../config/schema.ts";
import { fingerprintOf } from "../tables/fingerprint.ts";
import { slotsOf } from "../tables/settings.ts";
import { MOST_TABLES, SCORE_TABLES } from "./score-tables.ts";

/** What a config asks of a board's saves, as plain JSON. */
export interface SaveNeeds {
  fingerprint: string;
  /** By slot: its key in the config, and the hash that a saved value needs in order to count. */
  settings: { key: string; configHash: number }[];
  /** The most that the settings, and this config's scores and paused game, can take. */
  mostBytes: number;
  /** The keys of `features` that are off. */
  featuresOff: string[];
}

/** Ten digits are more points than anyone scores, and 115 days in milliseconds. */
const HUGE = 9_999_999_999;
const CHECKSUM_DIGITS = 10;

function longestScores(): Scores {
  const tables = Array.from({ length: MOST_TABLES }, (): Result[] => []);
  for (const { number } of SCORE_TABLES) tables[number] = Array(PLACES).fill([HUGE, "AAA"]);
  return ["AAA", tables];
}

function longestPausedGame({ game }: Config): unknown[] {
  return arrangePausedGame({
    rulesId: 1,
    modeId: 3,
    rowsLeft: HUGE,
    randomState: -HUGE,
    pieceAndTurns: 999,
    centre: 999,
    startLevel: 30,
    score: HUGE,
    lines: 9_999_999,
    nextPiece: 999,
    clockMs: HUGE,
    dueIn64ths: -999_999,
    cells: btoa("x".repeat((game.width + 1) * (game.height + ROWS_KEPT_ABOVE_PIT))),
    modernState: arrangeModernState({
      heldPiece: 99,
      hasHeld: false,
      piecesInBag: Array(7).fill(6),
      combo: 999,
      wasDifficult: false,
      turnedAt: 999,
      tookLastKick: false,
      belowLowestRow: 9999,
      restarts: 15,
    }),
  });
}

export function saveNeeds(config: Config): SaveNeeds {
  const settings = slotsOf(config).map(({ key, configHash }) => ({ key, configHash }));
  const longestRecords = [
    Array(settings.length).fill(2 ** (HASH_BITS + VALUE_BITS) - 1),
    longestScores(),
    longestPausedGame(config),
  ];
  return {
    fingerprint: fingerprintOf(config.game),
    settings,
    featuresOff: Object.entries(config.features).flatMap(([key, isOn]) => (isOn ? [] : key)),
    mostBytes: longestRecords.reduce(
      (sum, value) => sum + CHECKSUM_DIGITS + recordJson(value).length,
      0,
    ),
  };
}
