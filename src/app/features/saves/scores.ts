/** The best results. They are read afresh each time: forty would take some 200 variables of RAM. */
import { hasWon } from "../../../engine/course.ts";
import { SCORES_PREFIX } from "../../../formats/records.ts";
import {
  noScores,
  PLACES,
  type Result,
  ResultField,
  type Scores,
  ScoresField,
  staysAhead,
  tableNumber,
} from "../../../formats/scores.ts";
import type { Parts } from "../../screens/parts.ts";
import type { Records } from "./records.ts";

export interface BestResults {
  resultsOf(rulesId: number, modeId: number): Result[];
  prepare(): void;
  /** Saves the game's result under the initials last used. Returns its place from 1, or 0 for none. */
  rank(): number;
  lastInitials(): string;
  /** Puts these initials to the game's result. */
  sign(place: number, initials: string): void;
  erase(): void;
}

function tableIn(scores: Scores, rulesId: number, modeId: number): Result[] {
  const tables = scores[ScoresField.Tables];
  const number = tableNumber(rulesId, modeId);
  while (!tables[number]) tables.push([]);
  return tables[number];
}

export function createScores({ tables, game }: Parts, records: Records): BestResults {
  const record = SCORES_PREFIX + tables.FINGERPRINT;

  function load(): Scores {
    return records.load<Scores>(record) || noScores();
  }

  function resultsOf(rulesId: number, modeId: number): Result[] {
    return tableIn(load(), rulesId, modeId);
  }

  function rank(): number {
    const value = game.mode.isRace ? +hasWon(game) * game.clockMs : game.score;
    if (!value) return 0;
    const scores = load();
    const results = tableIn(scores, game.rules.id, game.mode.id);
    const ahead = results.filter((other) => staysAhead(game.mode, other, value)).length;
    if (ahead >= PLACES) return 0;
    results.splice(ahead, 0, [value, scores[ScoresField.LastInitials]]);
    if (results.length > PLACES) results.pop();
    records.save(record, scores);
    // A full Storage keeps nothing, and there is then nothing to sign.
    const keptResults = resultsOf(game.rules.id, game.mode.id);
    const kept = keptResults[ahead];
    return kept && kept[ResultField.Value] === value ? ahead + 1 : 0;
  }

  function sign(place: number, initials: string): void {
    const scores = load();
    scores[ScoresField.LastInitials] = initials;
    tableIn(scores, game.rules.id, game.mode.id)[place - 1][ResultField.Initials] = initials;
    records.save(record, scores);
  }

  return {
    resultsOf,
    prepare: () => records.prepare(record, tables.SCORES_BYTES),
    rank,
    lastInitials: () => load()[ScoresField.LastInitials],
    sign,
    erase: () => records.erase(record),
  };
}
