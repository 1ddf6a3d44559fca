/** Opens a board's journal, wherever the board keeps it. */
import { board } from "../hal/espruino/board.ts";
import {
  createFileAreas,
  createRawAreas,
  LAYOUT_BYTES,
  LAYOUT_FILE,
} from "../hal/espruino/save-areas.ts";
import type { WiringTables } from "../hal/espruino/tables.ts";
import { type Journal, openJournal } from "./formats/journal.ts";
import { jsonInFile, recordOfFile, SAVE_PREFIX } from "./formats/record-files.ts";

/** A game that is sent from the Web IDE meets no flasher, so it takes in earlier saves itself. */
function adoptRecordFiles(journal: Journal): void {
  const storage = board.require("Storage");
  storage
    .list(`${SAVE_PREFIX}.`)
    .sort()
    .forEach((file) => {
      const record = recordOfFile(file);
      const json = jsonInFile(storage.read(file) || "", board.E.CRC32);
      if (!json || journal.read(record) || journal.write(record, json)) storage.erase(file);
    });
}

/** A game that the flasher is trying out changes no save, and sees none. */
const NO_JOURNAL: Journal = { names: () => [], read: () => "", write: () => true };

export interface JournalTables extends WiringTables {
  /** A game that is too large for the Web IDE reaches a board only by the flasher. */
  MAY_BE_SENT_AS_FILE: boolean;
}

export function openBoardJournal(tables: JournalTables): Journal {
  if (board.global.flashing) return NO_JOURNAL;
  const layout = board.require("Storage").read(LAYOUT_FILE, 0, LAYOUT_BYTES);
  const areas = layout ? createRawAreas(tables, layout) : createFileAreas();
  const journal = openJournal(areas, board.E.CRC32);
  if (!layout && tables.MAY_BE_SENT_AS_FILE) adoptRecordFiles(journal);
  return journal;
}
