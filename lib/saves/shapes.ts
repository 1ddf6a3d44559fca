/** What each record holds. Anything read from a board or a file passes through here before use. */

import { z } from "zod";
import { isRace } from "../../src/engine/mode.ts";
import { RULES } from "../config/game.ts";
import { OPTIONS_RECORD } from "./records.ts";

export const PLACES = 5;
export const MODE_COUNT = 4;
/** One for each mode of Classic and Modern. A further ruleset's are added when it is first played. */
export const TABLE_COUNT = 2 * MODE_COUNT;

const count = z.int().min(0);
const initials = z.string().regex(/^[A-Z]{3}$/);
const result = z.tuple([z.number().min(0), initials]);
const numbers = z.array(z.union([z.number(), z.boolean()])).max(16);

export const settingsShape = z.array(count).max(64);

export const scoresShape = z.tuple([
  initials,
  z
    .array(z.array(result).max(PLACES))
    .min(TABLE_COUNT)
    .max(RULES.length * MODE_COUNT),
]);

/** See src/engine/snapshot.ts. */
export const pausedGameShape = z.tuple([
  count.max(RULES.length - 1),
  count.max(MODE_COUNT - 1),
  z.number(),
  z.int(),
  count,
  count,
  z.tuple([count.min(1), count, count, count, z.number(), z.number()]),
  z.base64().max(1000),
  z.union([z.literal(0), z.array(numbers).length(5)]),
]);

export type Scores = z.output<typeof scoresShape>;
type Result = z.output<typeof result>;

export function hasItsShape(record: string, value: unknown): boolean {
  if (record === OPTIONS_RECORD) return settingsShape.safeParse(value).success;
  return (record.startsWith("best.") ? scoresShape : pausedGameShape).safeParse(value).success;
}

/** The best of two sets of scores. A result that is in both counts once. */
export function mergeScores([lastInitials, tables]: Scores, [, otherTables]: Scores): Scores {
  const merged = tables.map((results, table): Result[] => {
    const unmatched = results.map(String);
    const extra = (otherTables[table] ?? []).filter((other) => {
      const match = unmatched.indexOf(String(other));
      if (match >= 0) unmatched.splice(match, 1);
      return match < 0;
    });
    const order = isRace(table % MODE_COUNT) ? 1 : -1;
    return [...results, ...extra].sort((a, b) => order * (a[0] - b[0])).slice(0, PLACES);
  });
  return [lastInitials, merged];
}
