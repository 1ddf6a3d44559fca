/** The records as text. Only what has passed a shape is printed, so a board cannot work the terminal. */
import { isRace } from "../../src/engine/mode.ts";
import { capitalised, clockText } from "../common/words.ts";
import { MODES, RULES } from "../config/game.ts";
import { otherFingerprints, withFingerprint } from "./archive.ts";
import type { Records } from "./records.ts";
import { MODE_COUNT, pausedGameShape, scoresShape } from "./shapes.ts";

function grouped(value: number): string {
  return value.toLocaleString("en-GB");
}

function titleOf(rules: number, mode: number): string {
  return [MODES[mode], RULES[rules]].map(capitalised).join(", ");
}

function resultLines(record: unknown): string[] {
  const tables = scoresShape.safeParse(record).data?.[1] ?? [];
  return tables.flatMap((results, table) => {
    const mode = table % MODE_COUNT;
    const asText = isRace(mode) ? clockText : grouped;
    const lines = results.map(
      ([value, initials], place) => `  ${place + 1}  ${initials}  ${asText(value).padStart(10)}`,
    );
    return lines.length ? [titleOf(Math.floor(table / MODE_COUNT), mode), ...lines] : [];
  });
}

function pausedGameLines(record: unknown): string[] {
  const game = pausedGameShape.safeParse(record).data;
  if (!game) return [];
  const [, score, rows, , clockMs] = game[6];
  const progress = `score ${grouped(score)}, rows ${grouped(rows)}, time ${clockText(clockMs)}`;
  return [`Paused game: ${titleOf(game[0], game[1])}; ${progress}`];
}

/** `onBoard` tells those on the board from those on its archive. */
export function reportOn(all: Records, onBoard: Records, own: string): string {
  const headingOf = (fingerprint: string): string => {
    const whose = fingerprint === own ? "This config's game options" : "Other game options";
    const isArchived =
      withFingerprint(all, fingerprint).size > 0 && !withFingerprint(onBoard, fingerprint).size;
    const where = isArchived ? ", kept on this computer until they are flashed" : "";
    const use = fingerprint === own ? "" : ", neither ranked nor resumed with this config";
    return `${whose} (${fingerprint})${where || use}:`;
  };
  const sections = [own, ...otherFingerprints(all, own)].map((fingerprint) => {
    const results = resultLines(all.get(`best.${fingerprint}`));
    const lines = [
      ...(results.length ? results : ["No results yet."]),
      ...pausedGameLines(all.get(`game.${fingerprint}`)),
    ];
    return [headingOf(fingerprint), ...lines.map((line) => `  ${line}`)].join("\n");
  });
  return sections.join("\n\n");
}
