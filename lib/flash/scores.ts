/** What `tetruino scores` does on the board. */

import { UserError } from "../common/user-error.ts";
import { describeOthers } from "../saves/adapt.ts";
import { Archive, type Arrangement, arrange, combine } from "../saves/archive.ts";
import { type BackupStore, formatBackup } from "../saves/backups.ts";
import type { Saves } from "../saves/files.ts";
import type { SaveNeeds } from "../saves/needs.ts";
import { filesOf, type Records, recordIn, recordsIn } from "../saves/records.ts";
import { fitsItsSchema } from "../saves/schemas.ts";
import { type BoardInfo, inspectBoard } from "./board-info.ts";
import { BoardStorage, quote } from "./board-storage.ts";
import type { FlashHost } from "./flash.ts";
import { type Link, LinkLost } from "./link.ts";
import { Repl } from "./repl.ts";
import { readSaves } from "./saves.ts";
import { takeOver } from "./take-over.ts";
import { writeRecords } from "./write-records.ts";

type Host = Pick<FlashHost, "backups" | "note">;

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
    const saves = await readSaves(storage);
    const listed = (await storage.list()).filter(({ name, size }) => size > 0 && recordIn(name));
    if (listed.every(({ name }) => saves.has(name))) return saves;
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
  host: Host,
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

  try {
    const { backup, lost } = await takeOver(storage, info, host.backups);
    const onBoard = await readSaves(storage);
    const { before, wanted } = plan(onBoard);
    keepCopy(wellFormed(before), host);
    await writeRecords(storage, onBoard, archive, wanted);
    // Saves that an interrupted flash has lost stay in the backup, for the next flash to restore.
    const saves = new Map([...lost, ...(await readSaves(storage))]);
    backup.save({ state: lost.size > 0 ? "unfinished" : "finished", saves });
    archive.replace(wanted.archive);
    await storage.repl.restart("load");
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

/** Backs the records up under a new name, so that a second restore cannot overwrite the copy. */
function keepCopy(records: Records, host: Host): void {
  if (records.size === 0) return;
  const { backups } = host;
  let number = 1;
  while (backups.get(`before-restore-${number}`) !== undefined) number++;
  const name = `before-restore-${number}`;
  backups.set(name, formatBackup({ state: "finished", saves: filesOf(records) }));
  host.note(`Copied the earlier saves to ${backups.locate(name)}. Restore that to undo this.`);
}
