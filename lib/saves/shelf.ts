/** Shares records out between a board and its shelf: the place on the computer for those that do not fit. */
import { type BackupStore, BoardBackup } from "../flash/backups.ts";
import { type BoardStorage, footprint } from "../flash/board-storage.ts";
import type { Saves } from "../flash/saves.ts";
import type { SaveNeeds } from "./needs.ts";
import {
  fileOf,
  filesOf,
  fingerprintIn,
  openRecord,
  type Records,
  recordIn,
  recordsIn,
  sealRecord,
  slotInUse,
  writeRecord,
} from "./records.ts";
import { mergeScores, scoresShape } from "./shapes.ts";

/** A board's saves stay under this, so that a new game fits beside the old one and them. */
export const SAVES_LIMIT_BYTES = 2000;

export class Shelf {
  private readonly file: BoardBackup;
  records: Records;

  /** Reads it at once, so that a damaged one is refused before the board is touched. */
  constructor(store: BackupStore, serialNumber: string) {
    this.file = new BoardBackup(store, serialNumber, "shelf");
    this.records = recordsIn(this.file.load()?.saves ?? new Map());
  }

  get location(): string {
    return this.file.location;
  }

  replace(records: Records): void {
    if (records.size + this.records.size === 0) return;
    this.file.save({ state: "finished", saves: filesOf(records) });
    this.records = records;
  }
}

/** The board's records win, but scores are merged: another computer may have flashed it since. */
export function combine(onBoard: Records, shelved: Records): Records {
  const all = new Map([...shelved, ...onBoard]);
  for (const [record, value] of shelved) {
    const [ours, theirs] = [onBoard.get(record), value].map((v) => scoresShape.safeParse(v).data);
    if (ours && theirs) all.set(record, mergeScores(ours, theirs));
  }
  return all;
}

export function withFingerprint(records: Records, fingerprint: string): Records {
  return new Map([...records].filter(([record]) => fingerprintIn(record) === fingerprint));
}

/** The fingerprints among these records, but for one, in order. */
export function otherFingerprints(records: Records, own: string): string[] {
  const found = [...records.keys()].flatMap((record) => fingerprintIn(record) ?? []);
  return [...new Set(found)].filter((fingerprint) => fingerprint !== own).sort();
}

function totalBytes(files: Iterable<Uint8Array>): number {
  return [...files].reduce((sum, bytes) => sum + bytes.length, 0);
}

/** A save that this version does not understand. It is left where it is. */
function isForeign([file, bytes]: [string, Uint8Array]): boolean {
  return !recordIn(file) || openRecord(bytes).fault === "newer";
}

export interface Arrangement {
  board: Records;
  shelf: Records;
}

/**
 * The board gets the config's own records, room for them to grow, and as many others as still fit.
 * Those already on it come first, so that nothing moves without need.
 */
export function arrange(all: Records, onBoard: Saves, needs: SaveNeeds): Arrangement {
  const foreignBytes = totalBytes([...onBoard].filter(isForeign).map(([, bytes]) => bytes));
  let room = SAVES_LIMIT_BYTES - needs.mostBytes - foreignBytes;
  const present = otherFingerprints(recordsIn(onBoard), needs.fingerprint);
  const { board, shelf }: Arrangement = { board: new Map(all), shelf: new Map() };
  for (const other of new Set([...present, ...otherFingerprints(all, needs.fingerprint)])) {
    const group = withFingerprint(all, other);
    const bytes = totalBytes(filesOf(group).values());
    if (bytes < room) {
      room -= bytes;
      continue;
    }
    for (const [record, value] of group) {
      board.delete(record);
      shelf.set(record, value);
    }
  }
  return { board, shelf };
}

/**
 * Makes the board hold these records and no others. Wherever this is cut, each record is whole, on
 * the board or on the shelf. So the shelf only grows here: trim it once the board is backed up.
 */
export async function rearrange(
  storage: BoardStorage,
  onBoard: Saves,
  shelf: Shelf,
  wanted: Arrangement,
): Promise<void> {
  shelf.replace(new Map([...shelf.records, ...wanted.shelf]));
  const isInUse = (file: string, record = recordIn(file) ?? ""): boolean =>
    wanted.board.has(record) && file === fileOf(record, slotInUse(onBoard, record) ?? -1);
  const unwanted = [...onBoard].filter((save) => !isForeign(save) && !isInUse(save[0]));
  // Slot 1 goes first, or a cut could uncover an older copy in it.
  const files = unwanted.map(([file]) => file).sort();
  await storage.erase(files.reverse());

  const held = recordsIn(onBoard);
  for (const [record, value] of wanted.board) {
    if (JSON.stringify(value) === JSON.stringify(held.get(record))) continue;
    await storage.makeRoom(footprint(sealRecord(value).length));
    await writeRecord(storage, onBoard, record, value);
  }
}
