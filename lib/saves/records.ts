/** The computer's side of src/app/saves/records.ts. */

import { crc32, fromLatin1, toLatin1 } from "../common/bytes.ts";
import { SAVE_PREFIX, type Saves } from "./files.ts";

const FORMAT_VERSION = 1;
const RECORD_FILE = /^tetruino\.save\.(options|(?:best|game)\.[0-9a-f]{6})\.[01]$/;

export const OPTIONS_RECORD = "options";

/** Each record's value, by its name. A checksum vouches for these, but not yet for their shapes. */
export type Records = Map<string, unknown>;

export type Opened = { value: unknown; fault?: undefined } | { fault: "damaged" | "newer" };

export function fileOf(record: string, slot: number): string {
  return `${SAVE_PREFIX}.${record}.${slot}`;
}

/** The record that a file is a slot of, if any. */
export function recordIn(file: string): string | undefined {
  return RECORD_FILE.exec(file)?.[1];
}

/** The settings have none. */
export function fingerprintIn(record: string): string | undefined {
  return record.split(".")[1];
}

export function sealRecord(value: unknown): Uint8Array {
  const json = JSON.stringify([FORMAT_VERSION, value]);
  return fromLatin1(crc32(fromLatin1(json)) + json);
}

export function openRecord(bytes: Uint8Array): Opened {
  const [, crc, json, version] = /^(\d+)(\[(\d+),.*)$/s.exec(toLatin1(bytes)) ?? [];
  if (!json || crc !== String(crc32(fromLatin1(json)))) return { fault: "damaged" };
  if (version !== String(FORMAT_VERSION)) return { fault: "newer" };
  try {
    return { value: JSON.parse(json)[1] };
  } catch {
    return { fault: "damaged" };
  }
}

/** The slot that the game reads a record from, if either holds. */
export function slotInUse(saves: Saves, record: string): number | undefined {
  return [0, 1].find((slot) => {
    const bytes = saves.get(fileOf(record, slot));
    return bytes && !openRecord(bytes).fault;
  });
}

/** What the game would read from these files. */
export function recordsIn(saves: Saves): Records {
  const records: Records = new Map();
  for (const [file, bytes] of saves) {
    const record = recordIn(file);
    if (!record || file !== fileOf(record, slotInUse(saves, record) ?? -1)) continue;
    const opened = openRecord(bytes);
    if (!opened.fault) records.set(record, opened.value);
  }
  return records;
}

export function filesOf(records: Records): Saves {
  return new Map([...records].map(([record, value]) => [fileOf(record, 0), sealRecord(value)]));
}
