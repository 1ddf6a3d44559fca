import { Archive } from "../saves/archive.ts";
import { type BackupStore, BoardBackup, keepCopy } from "../saves/backups.ts";
import type { Saves } from "../saves/files.ts";
import { findLosses } from "../saves/losses.ts";
import { damagedRecords, nameRecords, recordIn } from "../saves/records.ts";
import type { BoardInfo } from "./board-info.ts";
import { type BoardStorage, footprint, quote } from "./board-storage.ts";
import { GAME_FILES } from "./files.ts";
import { TRAILER_BYTES } from "./loader.ts";
import { readSaveFiles, runRecoveryScript, withoutBlanks } from "./saves.ts";

export interface SavesHost {
  backups: BackupStore;
  note(message: string): void;
}

export interface TakenOver {
  backup: BoardBackup;
  /** The board's saves, with those it has lost put back from the last backup. */
  saves: Saves;
  /** The saves that the board has lost, and that only the backup holds. */
  lost: Saves;
  /** Whether the last command that changed this board was cut short. */
  wasInterrupted: boolean;
  /** Writes these saves, which must include the lost ones, back to the board. */
  restore(files: Saves): Promise<void>;
  /** Records that the command has ended well, and left a game and these saves on the board. */
  finish(saves: Saves): Promise<void>;
}

/** Stops the board's program and backs its saves up. Every change to a board starts with this. */
export async function takeOver(
  storage: BoardStorage,
  info: BoardInfo,
  host: SavesHost,
): Promise<TakenOver> {
  const backup = new BoardBackup(host.backups, info.serialNumber);
  const earlier = backup.loadMended();
  const archived = new Archive(host.backups, info.serialNumber).records;
  // A running program's functions point into its file, and it may save at any moment.
  await storage.repl.restart("reset");
  const { gameMark, hasErasedFiles } = await readTraces(storage);
  const hasTornFiles = (await storage.eraseTornFiles()) > 0;
  await runRecoveryScript(storage);
  const files = await readSaveFiles(storage);
  const onBoard = withoutBlanks(files);
  await storage.erase([...files.keys()].filter((name) => !onBoard.has(name)));
  const hasGame = info.game !== undefined;
  const found = { saves: onBoard, hasGame, gameMark, hasErasedFiles, hasTornFiles };
  const { lost, doubtful } = findLosses(earlier, found);

  const damaged = damagedRecords(onBoard);
  if (damaged.length > 0) host.note(`Damaged on the board: ${nameRecords(damaged)}.`);
  const missed = new Map([...doubtful].filter(([record]) => !archived.has(record)));
  if (missed.size > 0) {
    const location = keepCopy(host.backups, "set-aside", missed);
    host.note(
      `The board no longer has ${nameRecords([...missed.keys()])} as last copied. If nobody ` +
        `erased that on purpose, restore the copy in ${location}.`,
    );
  }

  const saves = new Map([...onBoard, ...lost]);
  const owed = [...lost.keys()].flatMap((file) => recordIn(file) ?? []);
  backup.save({ state: "unfinished", saves, owed });
  return {
    backup,
    saves,
    lost,
    wasInterrupted: earlier?.state === "unfinished",
    async restore(files) {
      if (files.size === 0) return;
      for (const [name, bytes] of files) {
        await storage.makeRoom(footprint(bytes.length));
        await storage.write(name, bytes);
      }
      backup.save({ state: "unfinished", saves });
      const which = owed.length > 0 ? `: ${nameRecords(owed)}` : "";
      host.note(`Restored the saves that the board had lost${which}.`);
    },
    async finish(left) {
      const { gameMark } = await readTraces(storage);
      backup.save({ state: "finished", saves: left, gameMark });
    },
  };
}

/** The games' checksum trailers, and whether Storage still holds any file that was erased. */
async function readTraces(
  storage: BoardStorage,
): Promise<{ gameMark: string; hasErasedFiles: boolean }> {
  const trailers = GAME_FILES.map(
    (file) => `(Storage.read(${quote(file)})||"").slice(-${TRAILER_BYTES})`,
  );
  return storage.repl.evaluate(
    `{gameMark:btoa(${trailers.join("+")}),hasErasedFiles:Storage.getStats().trashCount>0}`,
  );
}
