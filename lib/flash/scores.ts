/** What `tetruino scores` does on the board. */

import { Stopped, UserError } from "../common/user-error.ts";
import { describeOthers } from "../saves/adapt.ts";
import { Archive, type Arrangement, arrange, combine } from "../saves/archive.ts";
import { type BackupStore, keepCopy } from "../saves/backups.ts";
import type { Saves } from "../saves/files.ts";
import type { SaveNeeds } from "../saves/needs.ts";
import { notesOnPausedGames } from "../saves/playable.ts";
import { type Records, recordIn, recordsIn } from "../saves/records.ts";
import { fitsItsSchema } from "../saves/schemas.ts";
import { type BoardInfo, inspectBoard } from "./board-info.ts";
import { BoardStorage, quote } from "./board-storage.ts";
import { type Link, LinkLost } from "./link.ts";
import { Repl } from "./repl.ts";
import { readSaveFiles, readSaves, withoutBlanks } from "./saves.ts";
import { type SavesHost, takeOver } from "./take-over.ts";
import { writeRecords } from "./write-records.ts";

export interface FoundRecords {
  onBoard: Records;
  /** The board's records together with those in its archive on the computer. */
  all: Records;
  /** The names of records that are damaged, or from a newer Tetruino. */
  unreadable: string[];
}

function wellFormed(records: Records): Records {
  return new Map([...records].filter(([record, value]) => fitsItsSchema(record, value)));
}

/** A running game may move a record to its other slot between the listing and the reading. */
async function readSettledSaves(storage: BoardStorage): Promise<Saves> {
  for (let attempt = 0; attempt < 3; attempt++) {
    const files = await readSaveFiles(storage);
    const listed = (await storage.list()).filter(({ name, size }) => size > 0 && recordIn(name));
    if (listed.every(({ name }) => files.has(name))) return withoutBlanks(files);
  }
  throw new UserError(
    "The saves keep changing as they are read. Leave the board alone, and retry.",
  );
}

/** Reads the board's records, and leaves its game running. */
export async function findRecords(link: Link, store: BackupStore): Promise<FoundRecords> {
  const storage = new BoardStorage(await Repl.connect(link));
  const serialNumber = String((await storage.repl.evaluate("(process.env||{}).SERIAL")) ?? "");
  const archived: Records = serialNumber ? new Archive(store, serialNumber).records : new Map();
  const saves = await readSettledSaves(storage);
  const onBoard = wellFormed(recordsIn(saves));
  const names = new Set([...saves.keys()].flatMap((file) => recordIn(file) ?? []));
  const unreadable = [...names].filter((record) => !onBoard.has(record));
  return { onBoard, all: combine(onBoard, wellFormed(archived)), unreadable };
}

/** Refuses to archive records unless the board's game is this config's, which can spare them. */
async function checkGameMatches(
  storage: BoardStorage,
  { game }: BoardInfo,
  { fingerprint }: SaveNeeds,
): Promise<void> {
  const search = game && `Storage.read(${quote(game.file)}).indexOf(${quote(fingerprint)})<0`;
  if (search && (await storage.repl.evaluate(search, { limitMs: 20_000 }))) {
    throw new UserError(
      "The saves will not all fit on the board, and its game does not save under this config's " +
        "game options. Flash this config, with features.saves on, and restore again. " +
        "Nothing was restored.",
    );
  }
}

/** Replaces the records that the backup has, leaves the rest, and restarts the game. */
export async function restoreRecords(
  link: Link,
  restored: Records,
  needs: SaveNeeds,
  host: SavesHost & { signal?: AbortSignal },
): Promise<void> {
  const storage = new BoardStorage(await Repl.connect(link));
  const info = await inspectBoard(storage);
  const archive = new Archive(host.backups, info.serialNumber);
  const plan = (onBoard: Saves): { before: Records; wanted: Arrangement } => {
    const before = combine(recordsIn(onBoard), archive.records);
    return { before, wanted: arrange(new Map([...before, ...restored]), onBoard, needs, archive) };
  };
  const found = await readSettledSaves(storage);
  const mustBeOnBoard = (record: string): boolean =>
    restored.has(record) || recordsIn(found).has(record);
  if ([...plan(found).wanted.archive.keys()].some(mustBeOnBoard)) {
    await checkGameMatches(storage, info, needs);
  }
  if (host.signal?.aborted) throw new Stopped("Nothing was restored.");

  try {
    const taken = await takeOver(storage, info, host);
    await taken.restore(taken.lost);
    const onBoard = await readSaves(storage);
    const { before, wanted } = plan(onBoard);
    if (wellFormed(before).size > 0) {
      const location = keepCopy(host.backups, "before-restore", wellFormed(before));
      host.note(`Copied the earlier saves to ${location}. Restore that to undo this.`);
    }
    for (const note of archive.setAsideDisplaced(wanted)) host.note(note);
    await writeRecords(storage, onBoard, archive, wanted);
    const saves = await readSaves(storage);
    // A flash that was cut may have damaged Storage, which the next flash then has to check.
    if (taken.wasInterrupted && taken.lost.size > 0)
      taken.backup.save({ state: "unfinished", saves });
    else await taken.finish(saves);
    archive.replace(wanted.archive);
    await storage.repl.restart("load");
    for (const note of notesOnPausedGames(wanted, needs, archive.location)) host.note(note);
    const archived = describeOthers(wanted.archive, needs.fingerprint);
    if (archived) host.note(`For lack of room, ${archive.location} keeps ${archived}.`);
  } catch (error) {
    await storage.repl.evaluate("load()", { limitMs: 1 }).catch(() => undefined);
    if (error instanceof LinkLost) error.message += " Some records may not be restored yet.";
    throw error;
  }
  const next = info.game ? "The game has restarted with them." : "Flash the game to use them.";
  host.note(`Restored the saves. ${next}`);
}
