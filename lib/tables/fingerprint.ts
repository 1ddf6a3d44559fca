/** What a score, a paused game or a replay depends on. */

import { crc32 } from "../common/bytes.ts";
import { type GameOptions, gameSchema } from "../config/game.ts";

/** The rest of `game` is chosen in the menu, and is kept with each result. In this order for ever. */
const FIXED_KEYS = [
  "width",
  "height",
  "spawnRow",
  "preview",
  "shapes",
  "startRows",
  "flip",
] as const;

/** Only those that are not at their defaults, so that an option added later changes nothing. */
export function fixedOptions(game: GameOptions): Partial<GameOptions> {
  const defaults = gameSchema.parse({});
  const differs = (key: keyof GameOptions): boolean =>
    JSON.stringify(game[key] ?? null) !== JSON.stringify(defaults[key] ?? null);
  return Object.fromEntries(FIXED_KEYS.filter(differs).map((key) => [key, game[key]]));
}

/** The low bits of a value's CRC-32. */
export function hashOf(value: unknown, bits: number): number {
  return crc32(new TextEncoder().encode(JSON.stringify(value))) % 2 ** bits;
}

/** Six hexadecimal digits. */
export function fingerprintOf(game: GameOptions): string {
  return hashOf(fixedOptions(game), 24).toString(16).padStart(6, "0");
}
