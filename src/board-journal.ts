/** Opens a board's journal, wherever the board keeps it. */
import { board, type StorageModule } from "../hal/espruino/board.ts";
import {
  createFileAreas,
  createRawAreas,
  LAYOUT_BYTES,
  LAYOUT_FILE,
} from "../hal/espruino/save-areas.ts";
import type { WiringTables } from "../hal/espruino/tables.ts";
import { type Journal, openJournal } from "./formats/journal.ts";
import { jsonInFile, RECORD_PREFIX, recordOfFile } from "./formats/record-files.ts";

/** A game that is sent from the Web IDE meets no flasher, so it takes in earlier saves itself. */
function adoptRecordFiles(storage: StorageModule, journal: Journal): void {
  storage
    .list(RECORD_PREFIX)
    .sort()
    .forEach((file) => {
      const record = recordOfFile(file);
      const json = jsonInFile(storage.read(file) || "", board.E.CRC32);
      if (!json || journal.textOf(record) || journal.keep(record, json)) storage.erase(file);
    });
}

/** A game that the flasher is trying out changes no save, and sees none. */
const NO_JOURNAL: Journal = { names: () => [], textOf: () => "", keep: () => true };

export function openBoardJournal(tables: WiringTables): Journal {
  if (board.global.flashing) return NO_JOURNAL;
  const storage = board.require("Storage");
  const layout = storage.read(LAYOUT_FILE, 0, LAYOUT_BYTES);
  const areas = layout ? createRawAreas(tables, layout) : createFileAreas(storage);
  const journal = openJournal(areas, board.E.CRC32);
  if (!layout) adoptRecordFiles(storage, journal);
  return journal;
}
