/**
 * A record is a value that survives a power cut. Rewriting a file deletes it first, so each record
 * has two files, its slots: the new text goes into the free one, and only then is the old one
 * erased. A file holds a CRC-32 in decimal, and then the JSON that was summed.
 */

export const RECORD_VERSION = 1;

export const SAVE_PREFIX = "tetruino.save";

export const SETTINGS_RECORD = "options";
/** The names of these two end in a fingerprint, so that other game options have their own. */
export const SCORES_PREFIX = "best.";
export const PAUSED_GAME_PREFIX = "game.";

export function recordFile(record: string, slot: number): string {
  return `${SAVE_PREFIX}.${record}.${slot}`;
}

export function recordJson(value: unknown): string {
  return JSON.stringify([RECORD_VERSION, value]);
}

export function valueInJson(json: string): unknown {
  return JSON.parse(json)[1];
}
