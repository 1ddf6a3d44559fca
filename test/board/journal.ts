/** Looks into a board's journal from outside, without running the board. */
import {
  AREA_FILE,
  LAYOUT_BYTES,
  LAYOUT_FILE,
  LEAST_AREA_BYTES,
} from "../../hal/espruino/save-areas.ts";
import { textChecksum } from "../../lib/common/bytes.ts";
import { type Areas, openJournal } from "../../src/formats/journal.ts";
import { ERROR_RECORD, recordJson, valueInJson } from "../../src/formats/records.ts";
import { toText } from "./arrays.ts";
import { FLASH_CHIPS, FlashMap } from "./flash-map.ts";
import { Storage } from "./storage.ts";

export interface BoardFlash {
  storage: Storage;
  flashMap: FlashMap;
}

/** A copy of what an emulated Pico's `getStorage` gave. */
export function picoFlash(bytes: Uint8Array): BoardFlash {
  const flashMap = new FlashMap(FLASH_CHIPS.pico);
  flashMap.memory.bytes.set(bytes);
  return { flashMap, storage: new Storage(flashMap.memory) };
}

function areasOf({ storage, flashMap }: BoardFlash): Areas {
  const head = storage.read(LAYOUT_FILE, 0, LAYOUT_BYTES);
  if (head && /^\[[\d,]+\] *$/.test(head)) {
    const [, first, second, bytes] = JSON.parse(head);
    const startOf = (area) => flashMap.offsetOf(area ? second : first);
    return {
      bytes,
      textAt: (area, at, length) => toText(flashMap.read((area ? second : first) + at, length)),
      program: (area, at, text) =>
        flashMap.memory.program(startOf(area) + at, Buffer.from(text, "latin1")),
      wipe: (area) => flashMap.memory.erasePage(startOf(area), bytes),
    };
  }
  const sizes = [0, 1].map((area) => storage.read(AREA_FILE + area)?.length ?? 0);
  const bytes = Math.max(LEAST_AREA_BYTES, ...sizes);
  return {
    bytes,
    textAt: (area, at, length) => storage.read(AREA_FILE + area, at, length) ?? "",
    program(area, at, text) {
      const size = storage.read(AREA_FILE + area).length;
      if (at + text.length <= size) storage.write(AREA_FILE + area, text, at);
    },
    wipe: (area) => storage.write(AREA_FILE + area, "\xff", 0, bytes),
  };
}

export const journalOn = (board: BoardFlash) => openJournal(areasOf(board), textChecksum);

/** Each text in the journal, the last error's included, by name. */
export function textsOn(board: BoardFlash): Record<string, string> {
  const journal = journalOn(board);
  const names = journal.names().sort();
  return Object.fromEntries(names.map((name) => [name, journal.textOf(name)]));
}

export const errorOn = (board: BoardFlash): string | undefined => textsOn(board)[ERROR_RECORD];

// biome-ignore lint/suspicious/noExplicitAny: a record's value is whatever was saved
export function recordsOn(board: BoardFlash): Record<string, any> {
  const texts = Object.entries(textsOn(board)).filter(([name]) => name !== ERROR_RECORD);
  return Object.fromEntries(texts.map(([name, json]) => [name, valueInJson(json)]));
}

/** A game that is running does not learn of these until it starts again. */
export function putRecords(board: BoardFlash, records: Record<string, unknown>): void {
  const journal = journalOn(board);
  for (const [name, value] of Object.entries(records)) {
    const text = value === undefined ? "" : recordJson(value);
    if (!journal.keep(name, text)) throw new Error(`There is no room for ${name}`);
  }
}
