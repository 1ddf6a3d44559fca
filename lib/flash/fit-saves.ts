/** Fits a board's saves to the config of its new game, in a way that can be undone. */
import { adaptSaves } from "../saves/adapt.ts";
import type { Archive, Arrangement } from "../saves/archive.ts";
import type { BoardBackup } from "../saves/backups.ts";
import type { Saves } from "../saves/files.ts";
import type { SaveNeeds } from "../saves/needs.ts";
import { recordsIn } from "../saves/records.ts";
import type { BoardStorage } from "./board-storage.ts";
import { readSaves } from "./saves.ts";
import { writeRecords } from "./write-records.ts";

/** Both methods return the saves that the board then holds, which they have backed up. */
export class SaveFitter {
  private before?: Arrangement;

  constructor(
    private readonly storage: BoardStorage,
    private readonly archive: Archive,
    private readonly note: (message: string) => void,
  ) {}

  async fit(needs: SaveNeeds | undefined, backup: BoardBackup): Promise<Saves> {
    if (!needs) return this.backUp(backup);
    const { storage, archive } = this;
    const onBoard = await readSaves(storage);
    this.before ??= { board: recordsIn(onBoard), archive: archive.records };
    const { wanted, notes } = adaptSaves(onBoard, archive, needs);
    await writeRecords(storage, onBoard, archive, wanted);
    for (const note of notes) this.note(note);
    const saves = await this.backUp(backup);
    archive.replace(wanted.archive);
    return saves;
  }

  async undo(backup: BoardBackup): Promise<Saves> {
    const { storage, archive, before } = this;
    if (!before) return this.backUp(backup);
    // What the archive took from the board stays in it until the board has that again.
    const meanwhile = new Map([...before.archive, ...archive.records]);
    const onBoard = await readSaves(storage);
    await writeRecords(storage, onBoard, archive, { board: before.board, archive: meanwhile });
    const saves = await this.backUp(backup);
    archive.replace(before.archive);
    return saves;
  }

  private async backUp(backup: BoardBackup): Promise<Saves> {
    const saves = await readSaves(this.storage);
    backup.save({ state: "unfinished", saves });
    return saves;
  }
}
