/**
 * Records as files, which is how a browser and a backup hold them, and how a board did before it had
 * a journal. A record has two files, its slots, and slot 0 counts if both are whole. A file holds a
 * CRC-32 in decimal, and then the JSON that was summed.
 */
import type { Checksum } from "./journal.ts";

export const SAVE_PREFIX = "tetruino.save";
export const RECORD_PREFIX = `${SAVE_PREFIX}.`;

export function recordFile(record: string, slot: number): string {
  return `${RECORD_PREFIX}${record}.${slot}`;
}

/** Undoes `recordFile`, for a name that it gave. */
export function recordOfFile(file: string): string {
  return file.slice(RECORD_PREFIX.length, -2);
}

/** Gives "" for a damaged file. One that a board made in advance ends in unwritten flash. */
export function jsonInFile(text: string, sum: Checksum): string {
  const start = text.indexOf("[");
  const end = text.indexOf("\xff");
  const json = text.slice(start, end < 0 ? text.length : end);
  return start > 0 && text.slice(0, start) === `${sum(json)}` ? json : "";
}
